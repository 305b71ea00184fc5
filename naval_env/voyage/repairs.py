"""Damage to the ship, and VOYAGE-36 to VOYAGE-39: the carpenter's work."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.voyage.checks import EASY, GREAT, known_storm_hour, primary_damage, station_check
from naval_env.voyage.events import EventKind, Purpose, tell
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import HOURS, Station

HALF, WHOLE = 50, 100
"""Per cent."""


@rule
def missing(voyage: Voyage, part: int) -> int:
    return voyage.ship.vessel.parts[part].max_hp - voyage.ship.vessel.parts[part].hp


@rule
def is_sunk(voyage: Voyage) -> bool:
    return voyage.ship.vessel.parts[PartSlot.HULL].hp <= 0


@rule
def worst_fitting(voyage: Voyage) -> int:
    """The ram or the weapon that lacks most."""
    worst = int(PartSlot.RAM)
    for part in range(PartSlot.FIRST_MOUNT, voyage.ship.vessel.part_count):
        if missing(voyage, part) > missing(voyage, worst):
            worst = part
    return worst


@rule
def harm(voyage: Voyage, part: int, amount: int) -> None:
    """VOYAGE-5: no threshold. VOYAGE-39: the hull's temporary HP go first."""
    condition, hit = voyage.condition, voyage.ship.vessel.parts[part]
    absorbed = min(amount, condition.temporary_hp) if part == PartSlot.HULL else 0
    if absorbed > 0:
        condition.temporary_hp -= absorbed
        tell(voyage, EventKind.ABSORBED, 0, absorbed, part, condition.temporary_hp)
    if amount > absorbed:
        hit.hp = max(hit.hp - amount + absorbed, 0)
        tell(voyage, EventKind.DAMAGED, 0, amount - absorbed, part, hit.hp)


@rule
def batter(voyage: Voyage, percent: int) -> None:
    harm(voyage, PartSlot.HULL, primary_damage(voyage, Purpose.DAMAGE, percent))


@rule
def mend(voyage: Voyage, part: int, amount: int) -> None:
    condition, mended = voyage.condition, voyage.ship.vessel.parts[part]
    amount = min(amount, missing(voyage, part))
    mended.hp += amount
    condition.temporary_hp = min(condition.temporary_hp, missing(voyage, PartSlot.HULL))
    if amount > 0:
        tell(voyage, EventKind.REPAIRED, 0, amount, part, mended.hp)


@rule
def repair_share(voyage: Voyage, stormy: bool) -> int:
    """VOYAGE-36, VOYAGE-37."""
    total = station_check(voyage, Station.CARPENTER, Purpose.REPAIR, EASY, int(stormy))
    return WHOLE if total >= GREAT else HALF if total >= EASY else 0


@rule
def repair(voyage: Voyage) -> None:
    share = repair_share(voyage, known_storm_hour(voyage) > 0)
    mend(voyage, voyage.watch.part, primary_damage(voyage, Purpose.MENDED, share))


@rule
def convert(voyage: Voyage) -> None:
    amount = voyage.condition.temporary_hp * repair_share(voyage, voyage.watch.hour > 0) // WHOLE
    voyage.condition.temporary_hp -= amount
    mend(voyage, PartSlot.HULL, amount)


@rule
def clock(voyage: Voyage, hours: int) -> int:
    """The hour of the voyage, that many into this watch."""
    return (voyage.round - 1) * HOURS + hours


@rule
def patch(voyage: Voyage) -> None:
    """VOYAGE-37, VOYAGE-39: the hourly repair."""
    condition = voyage.condition
    amount = primary_damage(voyage, Purpose.MENDED, repair_share(voyage, True))
    amount = min(amount, missing(voyage, PartSlot.HULL) - condition.temporary_hp)
    if amount > 0:
        if condition.temporary_hp == 0:
            condition.temporary_until = clock(voyage, voyage.watch.hour) + HOURS
        condition.temporary_hp += amount
        tell(voyage, EventKind.PATCHED, 0, amount, 0, condition.temporary_hp)


@rule
def lapse(voyage: Voyage, hours: int) -> None:
    condition = voyage.condition
    if condition.temporary_hp > 0 and clock(voyage, hours) >= condition.temporary_until:
        tell(voyage, EventKind.LAPSED, 0, condition.temporary_hp)
        condition.temporary_hp = 0
