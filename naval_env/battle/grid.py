"""GRID: squares, footprints, distances and arcs of fire."""

from __future__ import annotations

from typing import NamedTuple

from naval_env.battle.state import Agent, Area, Battle
from naval_env.battle.terms import Arc, Facing
from naval_env.compiler import rule
from naval_env.intrinsics import pick

FAR = 10_000
"""More squares than any map has."""


class Box(NamedTuple):
    """An Area as a value."""

    west: int
    south: int
    east: int
    north: int


class Pose(NamedTuple):
    """Where a piece is, or might be: its pivot, facing and length."""

    x: int
    y: int
    facing: int
    length: int


@rule
def new_box(west: int, south: int, east: int, north: int) -> Box:
    return Box(west, south, east, north)


@rule
def new_pose(x: int, y: int, facing: int, length: int) -> Pose:
    return Pose(x, y, facing, length)


@rule
def box_of(area: Area) -> Box:
    return new_box(area.west, area.south, area.east, area.north)


@rule
def pose_of(piece: Agent) -> Pose:
    return new_pose(piece.x, piece.y, piece.facing, piece.length)


@rule
def square(x: int, y: int) -> Box:
    return Box(x, y, x, y)


@rule
def spanning(x0: int, y0: int, x1: int, y1: int) -> Box:
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


@rule
def grown(box: Box, squares: int) -> Box:
    return Box(box.west - squares, box.south - squares, box.east + squares, box.north + squares)


@rule
def around(one: Area, other: Area) -> Box:
    """The least box that holds both."""
    west, south = min(one.west, other.west), min(one.south, other.south)
    return new_box(west, south, max(one.east, other.east), max(one.north, other.north))


@rule
def store_box(area: Area, box: Box) -> None:
    area.west, area.south, area.east, area.north = box


@rule
def ceil_div(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor


@rule
def in_squares(battle: Battle, feet: int) -> int:
    """GRID-3."""
    return ceil_div(feet, battle.sea.scale)


@rule
def step_x(facing: int) -> int:
    return (facing == Facing.EAST) - (facing == Facing.WEST)


@rule
def step_y(facing: int) -> int:
    return (facing == Facing.NORTH) - (facing == Facing.SOUTH)


@rule
def rotated(facing: int, quarter_turns: int) -> int:
    """Clockwise, which is to starboard."""
    return (facing + quarter_turns) & 3


@rule
def fore(length: int) -> int:
    """GRID-5: squares from the pivot to the bow."""
    return (length - 1) >> 1


@rule
def aft(length: int) -> int:
    return length >> 1


@rule
def square_ahead(pose: Pose, squares: int) -> tuple[int, int]:
    """The square that far ahead of the pivot."""
    return pose.x + squares * step_x(pose.facing), pose.y + squares * step_y(pose.facing)


@rule
def advanced(pose: Pose, squares: int) -> Pose:
    x, y = square_ahead(pose, squares)
    return Pose(x, y, pose.facing, pose.length)


@rule
def turned(pose: Pose, turn: int) -> Pose:
    return Pose(pose.x, pose.y, rotated(pose.facing, turn), pose.length)


@rule
def bow_of(piece: Agent) -> tuple[int, int]:
    return square_ahead(pose_of(piece), fore(piece.length))


@rule
def footprint(pose: Pose) -> Box:
    bow_x, bow_y = square_ahead(pose, fore(pose.length))
    stern_x, stern_y = square_ahead(pose, -aft(pose.length))
    return spanning(bow_x, bow_y, stern_x, stern_y)


@rule
def place(piece: Agent, pose: Pose) -> None:
    piece.x, piece.y, piece.facing = pose.x, pose.y, pose.facing
    store_box(piece.area, footprint(pose))


@rule
def gaps(one: Box, other: Box) -> tuple[int, int]:
    across = max(max(one.west - other.east, other.west - one.east), 0)
    along = max(max(one.south - other.north, other.south - one.north), 0)
    return across, along


@rule
def squares_apart(one: Box, other: Box) -> int:
    """GRID-6."""
    across, along = gaps(one, other)
    return max(across, along)


@rule
def overlap(one: Box, area: Area) -> bool:
    """None of the four differences is negative, which one test of their sign bits tells."""
    across = area.east - one.west | one.east - area.west
    along = area.north - one.south | one.north - area.south
    return across | along >= 0


@rule
def adjacent(one: Agent, other: Agent) -> bool:
    """GRID-6: two of their squares share an edge."""
    across, along = gaps(box_of(one.area), box_of(other.area))
    return across + along == 1


@rule
def squares_between(battle: Battle, one: Agent, other: Agent) -> int:
    """GRID-6: anyone aboard uses the carrier's squares."""
    return squares_apart(
        box_of(battle.agents[one.deck].area), box_of(battle.agents[other.deck].area)
    )


@rule
def feet_between(battle: Battle, one: Agent, other: Agent) -> int:
    return squares_between(battle, one, other) * battle.sea.scale


@rule
def squares_to_edge(battle: Battle, box: Box, edge: int) -> int:
    """Squares of map beyond `box` that way, which is negative once it is over the edge."""
    north, east = battle.sea.height - 1 - box.north, battle.sea.width - 1 - box.east
    return (
        north * (edge == Facing.NORTH)
        + east * (edge == Facing.EAST)
        + box.south * (edge == Facing.SOUTH)
        + box.west * (edge == Facing.WEST)
    )


@rule
def margin(battle: Battle, box: Box) -> int:
    """Squares to the nearest edge."""
    sea = battle.sea
    return min(min(box.west, box.south), min(sea.width - 1 - box.east, sea.height - 1 - box.north))


@rule
def after_starboard_turn(seen: Box) -> Box:
    """Where a box that is seen from a pivot is seen after a quarter turn."""
    return Box(-seen.north, seen.west, -seen.south, seen.east)


@rule
def seen_from(pose: Pose, box: Box) -> Box:
    """`box` as it would lie if the pivot were at (0, 0) with the bow to the north."""
    x, y = pose.x, pose.y
    seen = new_box(box.west - x, box.south - y, box.east - x, box.north - y)
    seen = pick(pose.facing & 1 != 0, after_starboard_turn(seen), seen)
    return pick(pose.facing & 2 != 0, after_starboard_turn(after_starboard_turn(seen)), seen)


@rule
def bearing(pose: Pose, x: int, y: int) -> tuple[int, int]:
    """How far a square lies ahead of the pivot, and to starboard of it."""
    seen = seen_from(pose, square(x, y))
    return seen.north, seen.east


@rule
def beyond_ends(length: int, target: Box) -> int:
    """Squares past the bow or the stern, for a box from `seen_from`."""
    return max(max(target.south - fore(length), -aft(length) - target.north), 0)


@rule
def is_in_arc(length: int, arc: int, target: Box) -> bool:
    """GUN-4: whether any square of a box from `seen_from` is."""
    if arc == Arc.PORT or arc == Arc.STARBOARD:
        farthest = target.east if arc == Arc.STARBOARD else -target.west
        return farthest >= max(beyond_ends(length, target), 1)
    return arc != Arc.WIDE or -aft(length) - target.north <= max(-target.west, target.east)


@rule
def range_as_seen(length: int, arc: int, target: Box) -> int:
    """GUN-4: squares to the nearest square in the arc, or FAR, for a box from `seen_from`."""
    abeam = max(target.west, -target.east)
    if arc == Arc.PORT or arc == Arc.STARBOARD:
        abeam = max(target.west if arc == Arc.STARBOARD else -target.east, 1)
    return max(abeam, beyond_ends(length, target)) if is_in_arc(length, arc, target) else FAR


@rule
def range_in_arc(pose: Pose, arc: int, target: Box) -> int:
    return range_as_seen(pose.length, arc, seen_from(pose, target))


@rule
def rakes(firer: Box, target: Pose) -> bool:
    """GUN-15: no square of the firer lies in either of the target's broadside arcs."""
    seen = seen_from(target, firer)
    port = is_in_arc(target.length, Arc.PORT, seen)
    return not (port | is_in_arc(target.length, Arc.STARBOARD, seen))
