"""The hours before the storm: signs, preparation and running for it (STORM-18 to 24)."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.state import Opening, Storm
from naval_env.storm.stations import best_for, is_aboard, passes
from naval_env.storm.terms import SHIP, SIGNS, Action, Phase, Sign, Stage, Station
from naval_env.table import note, roll, roll_formula


@rule
def hours_of_warning(storm: Storm, sign: int) -> int:
    """STORM-18, STORM-19."""
    table = storm.table
    if sign == NOBODY:
        sign = roll(table, SHIP, Purpose.SIGN, 1, SIGNS) - 1
    note(table, EventKind.SIGN, detail=sign)
    if sign != Sign.PASSING_SHIP:
        purpose = Purpose.SKIES + sign
        if not passes(storm, best_for(storm, purpose), purpose, False):
            return 0
    return roll_formula(table, SHIP, Purpose.WARNING, storm.rules.warning_hours)


@rule
def await_storm(storm: Storm, hours: int) -> None:
    storm.readiness.hours_left = hours
    storm.stage, storm.station = Stage.WARNING if hours > 0 else Stage.LULL, Station.CAPTAIN


@rule
def give_warning(storm: Storm, opening: Opening) -> None:
    hours = opening.warning if opening.warning != NOBODY else hours_of_warning(storm, opening.sign)
    note(storm.table, EventKind.WARNED, amount=hours)
    await_storm(storm, hours)


@rule
def can_try(storm: Storm, task: int) -> bool:
    officer = best_for(storm, Purpose.BATTEN_DOWN + task)
    return not storm.readiness.done[task] and is_aboard(storm, officer)


@rule
def can_run(storm: Storm) -> bool:
    """STORM-24: once, and never from the last of the tempest."""
    return (
        storm.rules.running
        and storm.readiness.runs < storm.rules.runs_needed
        and storm.remaining[Phase.TEMPEST] > 1
        and is_aboard(storm, Station.HELMSMAN)
    )


@rule
def run_for_it(storm: Storm) -> None:
    """STORM-24."""
    if passes(storm, Station.HELMSMAN, Purpose.RUN, False):
        storm.readiness.runs += 1
        if storm.readiness.runs == storm.rules.runs_needed:
            storm.remaining[Phase.TEMPEST] -= 1
            storm.passage.distance += storm.rules.run_distance
            note(storm.table, EventKind.OUTRAN)


@rule
def spend_hour(storm: Storm, action: int) -> None:
    readiness = storm.readiness
    note(storm.table, EventKind.HOUR, detail=action)
    if action == Action.RUN:
        run_for_it(storm)
    else:
        # STORM-20, STORM-22: the hour counts, however the task goes.
        readiness.bonus = min(readiness.bonus + 1, storm.rules.most_preparation)
        if action != Action.PREPARE:
            task = action - Action.BATTEN_DOWN
            purpose = Purpose.BATTEN_DOWN + task
            readiness.done[task] = passes(storm, best_for(storm, purpose), purpose, False)
    await_storm(storm, readiness.hours_left - 1)
