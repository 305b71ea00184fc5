"""GRID: squares, footprints, distances and arcs of fire."""

from __future__ import annotations

from typing import NamedTuple

from naval_env.battle.state import Agent, Area, Battle
from naval_env.battle.terms import Arc, Facing
from naval_env.compiler import rule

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
    return (
        (one.west <= area.east)
        & (area.west <= one.east)
        & (one.south <= area.north)
        & (area.south <= one.north)
    )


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
    if edge == Facing.NORTH:
        return battle.sea.height - 1 - box.north
    if edge == Facing.EAST:
        return battle.sea.width - 1 - box.east
    return box.south if edge == Facing.SOUTH else box.west


@rule
def margin(battle: Battle, box: Box) -> int:
    """Squares to the nearest edge."""
    sea = battle.sea
    return min(min(box.west, box.south), min(sea.width - 1 - box.east, sea.height - 1 - box.north))


@rule
def bearing(pose: Pose, x: int, y: int) -> tuple[int, int]:
    """How far a square lies ahead of the pivot, and to starboard of it."""
    east, north = x - pose.x, y - pose.y
    bow_x, bow_y = step_x(pose.facing), step_y(pose.facing)
    return east * bow_x + north * bow_y, east * bow_y - north * bow_x


@rule
def seen_from(pose: Pose, box: Box) -> Box:
    """`box` as it would lie if the pivot were at (0, 0) with the bow to the north."""
    ahead0, starboard0 = bearing(pose, box.west, box.south)
    ahead1, starboard1 = bearing(pose, box.east, box.north)
    return spanning(starboard0, ahead0, starboard1, ahead1)


@rule
def range_as_seen(length: int, arc: int, target: Box) -> int:
    """GUN-4: squares to the nearest square in the arc, or FAR, for a box from `seen_from`."""
    behind = -aft(length) - target.north
    over = max(max(target.south - fore(length), behind), 0)
    if arc == Arc.PORT or arc == Arc.STARBOARD:
        nearest = target.west if arc == Arc.STARBOARD else -target.east
        farthest = target.east if arc == Arc.STARBOARD else -target.west
        side = max(max(nearest, over), 1)
        return side if side <= farthest else FAR
    if arc == Arc.WIDE and behind > max(-target.west, target.east):
        return FAR
    return max(max(target.west, -target.east), over)


@rule
def range_in_arc(pose: Pose, arc: int, target: Box) -> int:
    return range_as_seen(pose.length, arc, seen_from(pose, target))


@rule
def rakes(firer: Box, target: Pose) -> bool:
    """GUN-15: no square of the firer lies in either of the target's broadside arcs."""
    seen = seen_from(target, firer)
    port = range_as_seen(target.length, Arc.PORT, seen)
    return port == FAR and range_as_seen(target.length, Arc.STARBOARD, seen) == FAR
