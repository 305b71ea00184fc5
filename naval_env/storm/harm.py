"""What a storm does to the ship and her crew."""

from __future__ import annotations

from naval_env.battle.morale import change_quality
from naval_env.battle.state import Vessel
from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.dice import Formula
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.state import Storm
from naval_env.storm.stations import is_aboard
from naval_env.storm.terms import SHIP, Fate, Station, Task
from naval_env.table import note, roll, roll_formula

HOURS_A_DAY = 24


@rule
def sails_of(vessel: Vessel) -> int:
    """STORM-4: oars stand in where there are no sails."""
    return PartSlot.SAILS if vessel.parts[PartSlot.SAILS].max_hp > 0 else PartSlot.OARS


@rule
def is_crippled(vessel: Vessel) -> bool:
    """STORM-25."""
    return vessel.parts[sails_of(vessel)].hp == 0 or vessel.parts[vessel.steering].hp == 0


@rule
def component_points(vessel: Vessel) -> int:
    points = 0
    for slot in range(PartSlot.HELM, vessel.part_count):
        points += vessel.parts[slot].hp
    return points


@rule
def fate_of(storm: Storm) -> int:
    """STORM-15."""
    if storm.request.lost:
        return Fate.BEATEN
    if storm.ship.vessel.parts[PartSlot.HULL].hp == 0:
        return Fate.SUNK
    return Fate.CREWLESS if storm.ship.crew == 0 else Fate.AFLOAT


@rule
def is_lost(storm: Storm) -> bool:
    return fate_of(storm) != Fate.AFLOAT


@rule
def is_secured(storm: Storm, slot: int) -> bool:
    """STORM-23."""
    vessel, done = storm.ship.vessel, storm.readiness.done
    if done[Task.STRIKE_SAILS] and slot == sails_of(vessel):
        return True
    return done[Task.SECURE_HELM] > 0 and slot == vessel.steering


@rule
def batter(storm: Storm, slot: int, dice: Formula) -> None:
    """STORM-14: no threshold applies. Nothing is rolled for a part that is gone, or a lost ship."""
    part = storm.ship.vessel.parts[slot]
    if part.hp == 0 or is_lost(storm):
        return
    damage = roll_formula(storm.table, SHIP, Purpose.DAMAGE, dice)
    halved = 1 if is_secured(storm, slot) else 0
    damage >>= halved
    part.hp = max(part.hp - damage, 0)
    note(storm.table, EventKind.DAMAGED, SHIP, slot, halved, damage, part.hp)


@rule
def batter_all(storm: Storm, dice: Formula) -> None:
    for slot in range(storm.ship.vessel.part_count):
        batter(storm, slot, dice)


@rule
def random_component(storm: Storm) -> int:
    """STORM-43."""
    vessel, whole = storm.ship.vessel, 0
    for slot in range(PartSlot.HELM, vessel.part_count):
        if vessel.parts[slot].hp > 0:
            whole += 1
    pick = roll(storm.table, SHIP, Purpose.COMPONENT, 1, whole) if whole > 1 else 1
    for slot in range(PartSlot.HELM, vessel.part_count):
        if vessel.parts[slot].hp > 0:
            pick -= 1
            if pick == 0:
                return slot
    return PartSlot.HULL


@rule
def shift_quality(storm: Storm, change: int) -> int:
    """STORM-15: the change that the clamp allows."""
    vessel = storm.ship.vessel
    before = vessel.crew_quality
    change_quality(vessel, change)
    moved = vessel.crew_quality - before
    note(storm.table, EventKind.QUALITY, amount=moved, against=vessel.crew_quality)
    return moved


@rule
def reduce_crew(storm: Storm, crew: int) -> None:
    """STORM-44: the wounded are some of those who are left."""
    storm.ship.crew = crew
    storm.passage.wounded.count = min(storm.passage.wounded.count, crew)


@rule
def wound(storm: Storm) -> None:
    """STORM-39, STORM-44."""
    table, wounded = storm.table, storm.passage.wounded
    hurt = roll_formula(table, SHIP, Purpose.WOUNDED, storm.rules.wounded_crew)
    hurt = min(hurt, storm.ship.crew - wounded.count)
    days = roll_formula(table, SHIP, Purpose.DAYS, storm.rules.wounded_days)
    note(table, EventKind.WOUNDED, amount=hurt, against=days)
    if hurt > 0:
        wounded.count += hurt
        wounded.hours = max(wounded.hours, days * HOURS_A_DAY)
        wounded.quality -= shift_quality(storm, -hurt)


@rule
def tend_wounded(storm: Storm, hours: int) -> None:
    """STORM-44: time heals only with a Surgeon aboard."""
    wounded = storm.passage.wounded
    if wounded.count == 0 or not is_aboard(storm, Station.SURGEON):
        return
    wounded.hours = max(wounded.hours - hours, 0)
    if wounded.hours == 0:
        note(storm.table, EventKind.HEALED, Station.SURGEON, amount=wounded.count)
        shift_quality(storm, wounded.quality)
        wounded.count = wounded.quality = 0
