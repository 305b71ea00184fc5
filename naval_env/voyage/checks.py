"""VOYAGE-3, VOYAGE-4, VOYAGE-27, VOYAGE-28: who rolls for a station, and with what."""

from __future__ import annotations

from naval_env.battle.terms import has
from naval_env.compiler import rule
from naval_env.events import MAX_AMOUNT
from naval_env.records import NOBODY
from naval_env.table import check, note, roll, roll_formula, throw_for
from naval_env.voyage.events import EventKind, Purpose
from naval_env.voyage.state import Officer, Voyage
from naval_env.voyage.terms import CAPTAIN, Station

EASY, HARD, GREAT = 12, 17, 22
"""The text's three bands of results."""


@rule
def skill_at(officer: Officer, station: int) -> int:
    if station == Station.CAPTAIN:
        return max(officer.lore, officer.naturecraft)
    if station == Station.BOSUN:
        return officer.influence
    if station == Station.PILOT:
        return max(officer.might, officer.finesse)
    if station == Station.LOOKOUT:
        return max(officer.perception, officer.naturecraft)
    if station == Station.RIGGER:
        return max(officer.influence, officer.finesse)
    return max(officer.examination, officer.might)


@rule
def is_manned(voyage: Voyage, station: int) -> bool:
    return voyage.watch.hands[station] > 0


@rule
def can_take(voyage: Voyage, station: int) -> bool:
    return station >= Station.RIGGER or not is_manned(voyage, station)


@rule
def rolls(voyage: Voyage, station: int) -> bool:
    """A deckhand covers the rigging and the helm."""
    return is_manned(voyage, station) or station == Station.RIGGER or station == Station.PILOT


@rule
def bonus_at(voyage: Voyage, station: int) -> int:
    if not is_manned(voyage, station):
        return voyage.rules.deckhand
    return skill_at(voyage.setup.officers[voyage.watch.holders[station]], station)


@rule
def take_station(voyage: Voyage, seat: int, station: int) -> None:
    watch, skill = voyage.watch, skill_at(voyage.setup.officers[seat], station)
    if not is_manned(voyage, station) or skill > bonus_at(voyage, station):
        watch.holders[station] = seat
    watch.hands[station] += 1
    note(voyage.table, EventKind.STATION, seat, 0, station)


@rule
def is_stressed(voyage: Voyage) -> bool:
    return voyage.condition.stressed and not voyage.watch.calmed


@rule
def known_storm_hour(voyage: Voyage) -> int:
    """0 unless the crew knows of a storm this watch."""
    return voyage.sky.storm_hour if voyage.watch.foreseen else 0


@rule
def advantage_at(voyage: Voyage, station: int) -> int:
    """VOYAGE-15, VOYAGE-38."""
    helpers = max(voyage.watch.hands[station] - 1, 0)
    if known_storm_hour(voyage) > 0:
        helpers = min(helpers, 1)
    return helpers - is_stressed(voyage)


@rule
def station_check(voyage: Voyage, station: int, purpose: int, dc: int, hindrance: int = 0) -> int:
    """The total. The captain's seat throws a deckhand's dice."""
    watch, bonus = voyage.watch, bonus_at(voyage, station)
    seat = watch.holders[station]
    if has(watch.boosts, station):  # VOYAGE-32
        watch.boosts &= ~(1 << station)
        bonus += roll(voyage.table, watch.holders[Station.BOSUN], Purpose.BOOST, 1, 4)
    return check(voyage.table, seat, purpose, bonus, dc, advantage_at(voyage, station) - hindrance)


@rule
def band(total: int) -> int:
    """0 for 11 or less, 1 for 12-16, 2 for 17-21 and 3 for 22 or more."""
    return int(total >= EASY) + int(total >= HARD) + int(total >= GREAT)


@rule
def secret_seat(voyage: Voyage) -> int:
    """Even being asked for a die would give a secret away, so by default nobody is."""
    return CAPTAIN if voyage.rules.secret_dice_at_table else NOBODY


@rule
def secret_die(voyage: Voyage, purpose: int, sides: int) -> int:
    return throw_for(voyage.table, secret_seat(voyage), purpose, 1, sides)


@rule
def primary_damage(voyage: Voyage, purpose: int, percent: int) -> int:
    """VOYAGE-5: a share of D, rounded down."""
    if percent == 0:
        return 0
    rolled = roll_formula(voyage.table, CAPTAIN, purpose, voyage.setup.hold.damage)
    return min(rolled * percent // 100, MAX_AMOUNT)
