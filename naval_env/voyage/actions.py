"""A voyage's actions. Policies choose among ranked moves; people may also name any exact one."""

from __future__ import annotations

from enum import IntEnum

from naval_env.compiler import rule
from naval_env.voyage.numbers import MAX_MOVE, MAX_ROW
from naval_env.voyage.terms import FACES

SAILS, ROWS, RIDES = 5, 3, 3
"""How many ranked courses of each sort there are."""
LEAST_TURN, LEAST_STEP, CAST_STEPS = -2, -2, 5
CASTS = FACES * CAST_STEPS


class Action(IntEnum):
    PASS = 0
    CAST_BEST = 1
    # In the order of Station, as the boosts are.
    BOSUN = 2
    PILOT = 3
    LOOKOUT = 4
    RIGGER = 5
    CARPENTER = 6
    BOOST_CAPTAIN = 7
    CALM_CREW = 8
    BOOST_PILOT = 9
    BOOST_LOOKOUT = 10
    BOOST_RIGGER = 11
    BOOST_CARPENTER = 12
    # In the order of PartSlot.
    REPAIR_HULL = 13
    REPAIR_HELM = 14
    REPAIR_SAILS = 15
    REPAIR_OARS = 16
    REPAIR_WEAPON = 17
    CONVERT = 18
    HOURLY = 19
    # In the order of the outlook's courses.
    SAIL_BEST = 20
    SAIL_SECOND = 21
    SAIL_THIRD = 22
    SAIL_FOURTH = 23
    SAIL_FIFTH = 24
    ROW_BEST = 25
    ROW_SECOND = 26
    ROW_THIRD = 27
    SAIL_TO_PORT = 28
    SAIL_TO_SHORE = 29
    # In the order of Plan.
    REST = 30
    FORAGE_FOOD = 31
    FORAGE_REPAIRS = 32
    BUY_FOOD = 33
    BUY_REPAIRS = 34
    REEF = 35
    STRIKE = 36
    SHELTER = 37
    RIDE_BEST = 38
    RIDE_SECOND = 39
    RIDE_THIRD = 40
    FIGHT = 41
    EVADE = 42


FIRST_RIDE = len(Action)
FIRST_CAST = FIRST_RIDE + FACES
FIRST_ROW = FIRST_CAST + CASTS
FIRST_SAIL = FIRST_ROW + FACES * MAX_ROW
PORT_COURSE = Action.SAIL_TO_PORT - Action.SAIL_BEST
SHORE_COURSE = Action.SAIL_TO_SHORE - Action.SAIL_BEST


@rule
def cast_changes(index: int) -> tuple[int, int]:
    """Faces clockwise, and steps stronger."""
    return LEAST_TURN + index // CAST_STEPS, LEAST_STEP + index % CAST_STEPS


def _cast_name(index: int) -> str:
    turn, step = cast_changes(index)
    turning = f"_{'clockwise' if turn > 0 else 'anticlockwise'}_{abs(turn)}" if turn else ""
    stepping = f"_{'stronger' if step > 0 else 'weaker'}_{abs(step)}" if step else ""
    return f"cast{turning}{stepping}" if turn or step else "sustain"


POINTS = ("n", "ne", "se", "s", "sw", "nw")
ACTION_NAMES = (
    *(action.name.lower() for action in Action),
    *(f"ride_{point}" for point in POINTS),
    *(_cast_name(index) for index in range(CASTS)),
    *(f"row_{point}_{hexes + 1}" for point in POINTS for hexes in range(MAX_ROW)),
    *(f"sail_{point}_{hexes + 1}" for point in POINTS for hexes in range(MAX_MOVE)),
)
