"""A careful crew: the shortest way by sea, no magic, and the sails down in every storm."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.voyage.actions import PORT_COURSE, SHORE_COURSE, Action
from naval_env.voyage.chart import distance_left
from naval_env.voyage.checks import is_manned
from naval_env.voyage.repairs import missing
from naval_env.voyage.sailing import can_sail
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import WATCHES_A_DAY, Stage, Station

LOW_MEALS = 3 * WATCHES_A_DAY


@rule
def is_legal(voyage: Voyage, action: int) -> bool:
    for index in range(voyage.decision.count):
        if voyage.decision.actions[index] == action:
            return True
    return False


@rule
def pick_station(voyage: Voyage) -> int:
    if not is_manned(voyage, Station.LOOKOUT):
        return Action.LOOKOUT
    if not is_manned(voyage, Station.RIGGER):
        return Action.RIGGER
    if is_manned(voyage, Station.CARPENTER) and not is_manned(voyage, Station.PILOT):
        return Action.PILOT
    return Action.CARPENTER


@rule
def pick_repair(voyage: Voyage) -> int:
    """Whatever stops the ship sailing comes before the hull."""
    for part in range(PartSlot.HELM, PartSlot.RAM):
        if missing(voyage, part) > 0 and voyage.ship.vessel.parts[part].hp == 0:
            return Action.REPAIR_HULL + part
    return Action.REPAIR_HULL


@rule
def is_on_the_way(voyage: Voyage, index: int) -> bool:
    course = voyage.outlook.courses[index]
    return course.open and voyage.chart.distance[course.end] < distance_left(voyage)


@rule
def pick_course(voyage: Voyage) -> int:
    """It restocks below three days' food, unless what is left will see it home."""
    meals, watches = voyage.stores.meals, 2 * distance_left(voyage) // voyage.speed
    if meals < LOW_MEALS and meals < watches:
        if is_legal(voyage, Action.BUY_FOOD):
            return Action.BUY_FOOD
        # With nothing at all to eat, and a long way to go, it may be on a bare island.
        if is_legal(voyage, Action.FORAGE_FOOD) and (meals > 0 or voyage.round % 2 == 0):
            return Action.FORAGE_FOOD
        if meals < WATCHES_A_DAY:
            if is_on_the_way(voyage, PORT_COURSE):
                return Action.SAIL_TO_PORT
            if is_on_the_way(voyage, SHORE_COURSE):
                return Action.SAIL_TO_SHORE
    if is_legal(voyage, Action.SAIL_BEST):
        return Action.SAIL_BEST
    tired = voyage.condition.stressed and meals > 0 and can_sail(voyage)
    return Action.ROW_BEST if is_legal(voyage, Action.ROW_BEST) and not tired else Action.REST


@rule
def choose(voyage: Voyage) -> int:
    stage, action = voyage.stage, int(Action.PASS)
    if stage == Stage.STATIONS:
        action = pick_station(voyage)
    elif stage == Stage.CARPENTER:
        action = pick_repair(voyage)
    elif stage == Stage.COURSE:
        action = pick_course(voyage)
    elif stage == Stage.STORM:
        action = Action.STRIKE
    elif stage == Stage.ENCOUNTER:
        action = Action.EVADE
    return action if is_legal(voyage, action) else voyage.decision.actions[0]
