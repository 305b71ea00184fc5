"""How a voyage ends, and what it is worth."""

from __future__ import annotations

from naval_env.battle.morale import QUALITY_LIMIT
from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY
from naval_env.voyage.chart import distance_left
from naval_env.voyage.events import EventKind, tell
from naval_env.voyage.repairs import is_sunk, missing
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import Ending, Stage


@rule
def loss(voyage: Voyage) -> int:
    """How the ship has been lost, if it has."""
    if is_sunk(voyage):
        return Ending.SUNK
    if voyage.ship.crew <= 0:
        return Ending.NO_CREW
    if voyage.request.lost:
        return Ending.TAKEN
    return Ending.NONE


@rule
def has_starved(voyage: Voyage) -> bool:
    return voyage.ship.vessel.crew_quality <= -QUALITY_LIMIT


@rule
def arrival_reward(voyage: Voyage, watches: float) -> float:
    rules, setup = voyage.rules, voyage.setup
    hull = missing(voyage, PartSlot.HULL) / voyage.ship.vessel.parts[PartSlot.HULL].max_hp
    crew = max(setup.crew - voyage.ship.crew, 0) / setup.crew
    gold = max(setup.gold - voyage.stores.gold, 0) / max(setup.gold, 1)
    cost = rules.time_cost * watches / rules.watch_limit + rules.hull_cost * hull
    return 1 - (cost + rules.crew_cost * crew + rules.gold_cost * gold) / 100


@rule
def standing(voyage: Voyage) -> float:
    """The reward for arriving as the ship is, at three quarters of its speed rating a watch."""
    watches = voyage.round + distance_left(voyage) / (0.75 * voyage.speed)
    return max(arrival_reward(voyage, watches), -1.0)


@rule
def finish(voyage: Voyage, ending: int) -> None:
    result = voyage.result
    voyage.ending, voyage.stage = ending, Stage.OVER
    result.over, result.timed_out = True, ending == Ending.OUT_OF_TIME
    result.winner = Side.RED if ending == Ending.ARRIVED else NOBODY
    if ending == Ending.ARRIVED:
        result.reward = arrival_reward(voyage, float(voyage.round))
    elif ending == Ending.OUT_OF_TIME:
        share = min(distance_left(voyage) / voyage.places.start_distance, 1.0)
        result.reward = -voyage.rules.time_out_cost * share / 100
    else:
        result.reward = -1.0
    tell(voyage, EventKind.ENDED, ending, voyage.round, 0, distance_left(voyage))
