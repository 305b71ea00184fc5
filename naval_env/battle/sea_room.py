"""Which of a policy's courses need no checking, because nothing at all lies in their way.

A set of courses is kept as bits, counted from the first.
"""

from __future__ import annotations

import numpy as np

from naval_env.battle.actions import MOVE_STEPS, VERBS, Action, Verb
from naval_env.battle.grid import (
    FAR,
    Box,
    aft,
    box_of,
    ceil_div,
    fore,
    grown,
    margin,
    new_box,
    overlap,
    pose_of,
    rotated,
    seen_from,
    square,
)
from naval_env.battle.movement import is_affordable
from naval_env.battle.roster import piece_at, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import DIFFICULT, LAND, Turn, bits, has
from naval_env.compiler import rule

FIRST_COURSE = int(Action.ASTERN)
_COURSES: list[Verb] = list(VERBS[FIRST_COURSE : Action.FLEE])


def _beginning_with(turn: int, ahead: int, onward: int) -> int:
    def begins(course: Verb) -> bool:
        if turn == Turn.NONE and ahead >= 0:
            return course.ahead >= ahead
        return (course.turn, course.ahead) == (turn, ahead) and course.onward >= onward

    return bits(*(number for number, course in enumerate(_COURSES) if begins(course)))


_STEPS = range(MOVE_STEPS + 2)
BACKING = _beginning_with(Turn.NONE, -1, 0)
EVERY_COURSE = BACKING | _beginning_with(Turn.NONE, 0, 0)
TURNING = bits(*(number for number, course in enumerate(_COURSES) if course.turn != Turn.NONE))
AS_FAR_AHEAD = np.array([_beginning_with(Turn.NONE, ahead, 0) for ahead in _STEPS])
AS_FAR_ONWARD = np.array(
    [
        [[_beginning_with(turn, ahead, onward) for onward in _STEPS] for ahead in _STEPS]
        for turn in (Turn.PORT, Turn.STARBOARD)
    ]
)
"""By whether the turn is to starboard, the steps before it, and the least steps after it."""
SAME_OR_LONGER = np.array([_beginning_with(c.turn, c.ahead, c.onward) for c in _COURSES])


@rule
def spread(steps: int, speed: int) -> int:
    """The squares that so many steps come to."""
    return steps * max(speed, MOVE_STEPS) // MOVE_STEPS


@rule
def steps_to_cover(squares: int, speed: int) -> int:
    """The fewest that `spread` to that many squares, or one more than a course can have."""
    if speed > MOVE_STEPS:
        squares = ceil_div(max(squares, 0) * MOVE_STEPS, speed)
    return min(max(squares, 0), MOVE_STEPS + 1)


@rule
def courses_too_long(battle: Battle, ship: Agent) -> int:
    """Even over open water."""
    speeds = vessel_of(battle, ship).speeds
    speed = speeds[ship.facing]
    courses = int(AS_FAR_AHEAD[min(speed, MOVE_STEPS) + 1])
    for to_starboard in range(2):
        then = speeds[rotated(ship.facing, 2 * to_starboard - 1)]
        for before in range(min(speed, MOVE_STEPS) + 1):
            ahead, after = spread(before, speed), 0
            for steps in range(MOVE_STEPS + 1):
                after += is_affordable(ahead, speed, spread(steps, then), then)
            courses |= int(AS_FAR_ONWARD[to_starboard, before, after])
    return courses


@rule
def courses_meeting(battle: Battle, ship: Agent, box: Box) -> int:
    """Those that bring any of the hull into `box`."""
    seen, speeds = seen_from(pose_of(ship), box), vessel_of(battle, ship).speeds
    bow, stern, speed = fore(ship.length), aft(ship.length), speeds[ship.facing]
    courses = 0
    if seen.west <= 0 <= seen.east:
        courses |= BACKING * ((seen.south < bow) & (seen.north >= -stern - 1))
        if seen.north > bow:
            courses |= int(AS_FAR_AHEAD[steps_to_cover(max(seen.south - bow, 1), speed)])
    to_port = steps_to_cover(-seen.east - bow, speeds[rotated(ship.facing, Turn.PORT)])
    to_starboard = steps_to_cover(seen.west - bow, speeds[rotated(ship.facing, Turn.STARBOARD)])
    for abreast in range(steps_to_cover(seen.south, speed), steps_to_cover(seen.north + 1, speed)):
        courses |= int(AS_FAR_ONWARD[0, abreast, to_port]) * (seen.west <= stern)
        courses |= int(AS_FAR_ONWARD[1, abreast, to_starboard]) * (seen.east >= -stern)
    return courses


@rule
def doubtful_courses(battle: Battle, ship: Agent) -> int:
    """Those that meet anything afloat, land, difficult water or the map's edge."""
    speeds, sea, courses = vessel_of(battle, ship).speeds, battle.sea, 0
    fastest = max(max(speeds[0], speeds[1]), max(speeds[2], speeds[3]))
    reach = grown(square(ship.x, ship.y), fastest + aft(ship.length))
    for index in range(battle.count.afloat):
        other = piece_at(battle, index)
        if overlap(reach, other.area) and other.id != ship.id:
            courses |= courses_meeting(battle, ship, box_of(other.area))
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        if overlap(reach, patch.area) and has(LAND | DIFFICULT, patch.kind):
            courses |= courses_meeting(battle, ship, box_of(patch.area))
    if margin(battle, reach) < 0:
        for off_the_map in (
            new_box(-FAR, -FAR, -1, FAR),
            new_box(-FAR, -FAR, FAR, -1),
            new_box(sea.width, -FAR, FAR, FAR),
            new_box(-FAR, sea.height, FAR, FAR),
        ):
            courses |= courses_meeting(battle, ship, off_the_map)
    return courses
