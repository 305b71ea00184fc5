"""The way round land, for whatever steers by a far-off goal."""

from __future__ import annotations

from naval_env.battle.grid import FAR, Box, box_of, gaps, margin, square, squares_apart
from naval_env.battle.sight import crosses
from naval_env.battle.state import Area, Battle
from naval_env.battle.terms import LAND, has
from naval_env.battle.terrain import terrain_in
from naval_env.compiler import rule
from naval_env.records import NOBODY

OFFING = 2
"""Squares to keep off a corner, so that a long hull has room to turn."""
CORNERS = 4


@rule
def legs(one: Box, other: Box) -> int:
    """Squares from one to the other without diagonals."""
    across, along = gaps(one, other)
    return across + along


@rule
def is_hidden(one: Box, other: Box, land: Area) -> bool:
    """Between the middles of two boxes."""
    x0, y0 = (one.west + one.east) // 2, (one.south + one.north) // 2
    return crosses(x0, y0, (other.west + other.east) // 2, (other.south + other.north) // 2, land)


@rule
def corner_of(land: Area, number: int) -> Box:
    x = land.west - OFFING if number & 1 else land.east + OFFING
    return square(x, land.south - OFFING if number & 2 else land.north + OFFING)


@rule
def is_afloat(battle: Battle, box: Box) -> bool:
    return margin(battle, box) >= 0 and terrain_in(battle, box) & LAND == 0


@rule
def legs_onward(battle: Battle, corner: Box, goal: Box, land: Area) -> int:
    """From a corner to the goal, by way of a second corner if need be."""
    if not is_hidden(corner, goal, land):
        return legs(corner, goal)
    least = FAR
    for number in range(CORNERS):
        second = corner_of(land, number)
        in_sight = not (is_hidden(corner, second, land) or is_hidden(second, goal, land))
        if in_sight and is_afloat(battle, second):
            least = min(least, legs(corner, second) + legs(second, goal))
    return least


@rule
def way_round(battle: Battle, here: Box, goal: Box) -> Box:
    """A square off the corner of the nearest land that lies between, or else `goal` itself."""
    nearest, least = NOBODY, FAR
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        if has(LAND, patch.kind) and is_hidden(here, goal, patch.area):
            if squares_apart(here, box_of(patch.area)) < least:
                nearest, least = index, squares_apart(here, box_of(patch.area))
    best, least = goal, FAR * FAR
    for number in range(0 if nearest == NOBODY else CORNERS):
        land = battle.patches[nearest].area
        corner = corner_of(land, number)
        if (
            legs(here, corner) > 1
            and is_afloat(battle, corner)
            and not is_hidden(here, corner, land)
        ):
            onward = legs_onward(battle, corner, goal, land)
            # Of two corners on one route, the later.
            length = FAR * (legs(here, corner) + onward) + onward
            if length < least:
                best, least = corner, length
    return best
