"""The three tables of complications (STORM-16, 27 to 44).

Each check is a stop in play, so that its officer can spend an effort on it.
"""

from __future__ import annotations

from naval_env.battle.terms import PartSlot, has
from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.harm import (
    batter,
    is_lost,
    random_component,
    sails_of,
    shift_quality,
    wound,
)
from naval_env.storm.monster import meet_monster
from naval_env.storm.state import Storm
from naval_env.storm.stations import ELIGIBLE, best_for, is_aboard, passes
from naval_env.storm.terms import SHIP, STATIONS, Complication, Spoilage, Stage, Task
from naval_env.table import note, roll, roll_formula

TABLE_STARTS = (
    *map(int, (Complication.RIGGING, Complication.MAST, Complication.DEBRIS)),
    len(Complication),
)
FIRST_CHECKS = tuple(
    int(Purpose.__members__.get({"SQUALL": "SQUALL_COMMAND"}.get(name, name), NOBODY))
    for name in Complication.__members__
)
"""For the complications that open with one officer's check, its Purpose."""
SPOILAGES = len(Spoilage)
DISCOVERIES = 3
MILES = 100


@rule
def call_on(storm: Storm, station: int, purpose: int) -> None:
    storm.stage, storm.station, storm.trouble.check = Stage.CHECK, station, purpose


@rule
def call_for(storm: Storm, purpose: int) -> None:
    call_on(storm, best_for(storm, purpose), purpose)


@rule
def sweep_deck(storm: Storm, first: int) -> None:
    """STORM-28: the wave reaches the next officer on deck."""
    for station in range(first, STATIONS):
        if has(ELIGIBLE[Purpose.WAVE], station) and is_aboard(storm, station):
            call_on(storm, station, Purpose.WAVE)
            return


@rule
def spoil_stores(storm: Storm) -> None:
    """STORM-38, STORM-44."""
    table, rules, passage = storm.table, storm.rules, storm.passage
    if storm.readiness.done[Task.CHECK_STORES]:  # STORM-23
        note(table, EventKind.STORES_SAFE)
        return
    loss = roll(table, SHIP, Purpose.SPOILAGE, 1, SPOILAGES) - 1
    if loss == Spoilage.PROVISIONS:
        passage.provisions //= 2
        note(table, EventKind.SPOILED, detail=loss, amount=passage.provisions)
    else:
        lost = rules.spoiled_cargo if loss == Spoilage.CARGO else rules.lost_item
        passage.cargo = max(passage.cargo - lost, 0)
        note(table, EventKind.SPOILED, detail=loss, amount=passage.cargo)


@rule
def draw_complication(storm: Storm) -> None:
    table, phase = storm.table, storm.segment.phase
    first = TABLE_STARTS[phase]
    drawn = first + roll(table, SHIP, Purpose.COMPLICATION, 1, TABLE_STARTS[phase + 1] - first) - 1
    storm.segment.complications -= 1
    storm.trouble.failed, storm.trouble.fire_round = False, 0
    note(table, EventKind.COMPLICATION, detail=drawn)
    if drawn == Complication.WAVE:
        sweep_deck(storm, 0)
    elif drawn == Complication.MONSTER:
        meet_monster(storm)
    elif drawn == Complication.STORES:
        spoil_stores(storm)
    elif drawn == Complication.WOUNDED:
        wound(storm)
    elif drawn == Complication.DISCOVERY:  # STORM-40
        found = roll(table, SHIP, Purpose.DISCOVERY, 1, DISCOVERIES) - 1
        note(table, EventKind.DISCOVERED, detail=found)
    else:
        call_for(storm, FIRST_CHECKS[drawn])


@rule
def after_wave(storm: Storm, purpose: int, passed: bool) -> None:
    """STORM-28, STORM-42."""
    table, station = storm.table, storm.station
    if not passed and purpose == Purpose.RAIL:
        storm.officers[station].overboard = True
        note(table, EventKind.OVERBOARD, station)
    elif not passed and roll(table, station, Purpose.SLIDE, 1, storm.rules.rail_die) == 1:
        note(table, EventKind.AT_THE_RAIL, station)
        call_on(storm, station, Purpose.RAIL)
        return
    sweep_deck(storm, station + 1)


@rule
def burn(storm: Storm) -> None:
    """STORM-33, STORM-43: one round of the fire."""
    rules, trouble = storm.rules, storm.trouble
    if trouble.fire_round == 0:
        trouble.burning = random_component(storm)
    trouble.fire_round += 1
    batter(storm, trouble.burning, rules.fire_damage)
    if trouble.fire_round >= rules.fire_spreads:
        batter(storm, PartSlot.HULL, rules.fire_damage)
    if trouble.fire_round < rules.fire_rounds:
        call_for(storm, Purpose.FIRE)
    elif not is_lost(storm):
        note(storm.table, EventKind.BURNT_OUT)


@rule
def suffer(storm: Storm, purpose: int) -> None:
    """What a failed check costs."""
    table, rules = storm.table, storm.rules
    if purpose == Purpose.RIGGING:  # STORM-27
        batter(storm, sails_of(storm.ship.vessel), rules.rigging_damage)
    elif purpose == Purpose.WATER:  # STORM-29
        batter(storm, PartSlot.HULL, rules.water_damage)
    elif purpose == Purpose.FLOTSAM:  # STORM-30
        batter(storm, PartSlot.HULL, rules.flotsam_damage)
    elif purpose == Purpose.MAST:  # STORM-31, STORM-41
        batter(storm, sails_of(storm.ship.vessel), rules.mast_damage)
    elif purpose == Purpose.SQUALL_HELM:  # STORM-32
        batter(storm, PartSlot.HULL, rules.squall_damage)
    elif purpose == Purpose.FIRE:
        burn(storm)
    elif purpose == Purpose.PANIC:  # STORM-34, STORM-41
        shift_quality(storm, -roll_formula(table, SHIP, Purpose.QUALITY, rules.panic_quality))
        storm.segment.disarray = True
    elif purpose == Purpose.LOST:  # STORM-36, STORM-44
        hundreds = roll_formula(table, SHIP, Purpose.MILES, rules.lost_miles)
        storm.passage.miles_off_course += hundreds * MILES
        storm.passage.distance -= hundreds * rules.lost_distance
        note(table, EventKind.OFF_COURSE, amount=hundreds)
    else:  # STORM-37
        batter(storm, PartSlot.HULL, rules.debris_hull_damage)
        if not is_lost(storm):
            batter(storm, random_component(storm), rules.debris_component_damage)


@rule
def make_check(storm: Storm, effort: bool) -> None:
    station, trouble = storm.station, storm.trouble
    purpose = trouble.check
    if effort:  # STORM-26
        storm.officers[station].efforts -= 1
        note(storm.table, EventKind.STRAINED, station)
    passed = passes(storm, station, purpose, effort)
    storm.stage = Stage.LULL
    if purpose == Purpose.WAVE or purpose == Purpose.RAIL:
        after_wave(storm, purpose, passed)
    elif purpose == Purpose.SQUALL_COMMAND:
        trouble.failed = not passed
        call_for(storm, Purpose.SQUALL_HELM)
    elif trouble.failed or not passed:
        suffer(storm, purpose)
