"""The shared reward, and the end of the storm."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY
from naval_env.storm.events import EventKind
from naval_env.storm.harm import component_points, fate_of, is_lost
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.terms import STATIONS, Fate, Stage
from naval_env.table import note

LOST_REWARD = -1.0


@rule
def share(now: int, at_start: int) -> float:
    """Capped at 1. Who began with none has lost none."""
    return 1.0 if now >= at_start else now / at_start


@rule
def distance_worth(storm: Storm, distance: int) -> float:
    return storm.urgency * distance / (WHOLE * WHOLE * storm.outset.segments)


@rule
def worth(storm: Storm) -> float:
    """The reward, were the storm to end now."""
    if is_lost(storm):
        return LOST_REWARD
    weights, outset, vessel = storm.rules.reward, storm.outset, storm.ship.vessel
    kept = (
        weights.hull * share(vessel.parts[PartSlot.HULL].hp, outset.hull)
        + weights.components * share(component_points(vessel), outset.components)
        + weights.crew * share(storm.ship.crew, outset.crew)
        + weights.cargo * share(storm.passage.cargo, WHOLE)
    )
    return kept / WHOLE + distance_worth(storm, max(storm.passage.distance, 0))


@rule
def finish(storm: Storm) -> None:
    result, passage, fate = storm.result, storm.passage, fate_of(storm)
    passage.fate, storm.stage = fate, Stage.DONE
    result.over, result.reward = True, worth(storm)
    result.winner = Side.RED if fate == Fate.AFLOAT else NOBODY
    for station in range(STATIONS):
        if fate == Fate.AFLOAT and storm.officers[station].overboard:  # STORM-42
            storm.officers[station].overboard = False
            note(storm.table, EventKind.RESCUED, station)
    hull = storm.ship.vessel.parts[PartSlot.HULL].hp
    note(storm.table, EventKind.ENDED, NOBODY, 0, fate, hull, storm.ship.crew, passage.cargo)
