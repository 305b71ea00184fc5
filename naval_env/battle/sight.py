"""GRID-9, GRID-10 and WEATHER-6: lines of fire, cover and fog."""

from __future__ import annotations

from naval_env.battle.grid import (
    around,
    overlap,
    pose_of,
    range_in_arc,
    spanning,
    square,
    squares_between,
)
from naval_env.battle.state import Agent, Area, Battle
from naval_env.battle.terms import Arc, Cover, Depth, Kind, Terrain, bits, has
from naval_env.compiler import rule

OPAQUE = bits(Terrain.ISLAND, Terrain.FOG)


@rule
def crosses(x0: int, y0: int, x1: int, y1: int, area: Area) -> bool:
    """GRID-9: the segment between two squares' centres passes through the interior of `area`."""
    if not overlap(spanning(x0, y0, x1, y1), area):
        return False
    dx, dy = x1 - x0, y1 - y0
    # In half squares: how far the line is from the area's centre, and how far its corners reach.
    offset = dx * (area.south + area.north - 2 * y0) - dy * (area.west + area.east - 2 * x0)
    reach = abs(dx) * (area.north - area.south + 1) + abs(dy) * (area.east - area.west + 1)
    return abs(offset) < reach or reach == 0


@rule
def cover_on_line(
    battle: Battle,
    firer: Agent,
    target: Agent,
    x0: int,
    y0: int,
    x1: int,
    y1: int,
    at_least: int = Cover.NONE,
) -> int:
    aloft = firer.depth == Depth.AIR or target.depth == Depth.AIR
    feet = max(abs(x1 - x0), abs(y1 - y0)) * battle.sea.scale
    best = at_least
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        cover = Cover.NONE
        if patch.kind == Terrain.FOG:
            cover = Cover.TOTAL if feet > battle.rules.fog_sight else Cover.HALF
        elif patch.kind == Terrain.ISLAND and not aloft:
            cover = Cover.TOTAL
        elif patch.kind == Terrain.ISLET and not aloft:
            cover = Cover.THREE_QUARTERS
        elif patch.kind == Terrain.ROCKS and not aloft:
            cover = Cover.HALF
        if cover > best and crosses(x0, y0, x1, y1, patch.area):
            best = cover
    most = Cover.TOTAL if battle.count.forts > 0 else Cover.HALF
    for index in range(0 if aloft or best >= most else battle.count.pieces):
        other = battle.agents[battle.afloat[index]]
        third = (other.kind == Kind.VESSEL) & (other.id != firer.id) & (other.id != target.id)
        if third & overlap(spanning(x0, y0, x1, y1), other.area) and crosses(
            x0, y0, x1, y1, other.area
        ):
            best = max(best, Cover.TOTAL if battle.vessels[other.vessel].fort else Cover.HALF)
            if best >= most:
                break
    return best


@rule
def cover_in_arc(
    battle: Battle, firer: Agent, target: Agent, arc: int, squares: int, at_least: int = Cover.NONE
) -> int:
    """The least cover among the pairs of squares of two pieces that are `squares` apart."""
    least: int = Cover.TOTAL
    own, theirs = firer.area, target.area
    for x1 in range(theirs.west, theirs.east + 1):
        for y1 in range(theirs.south, theirs.north + 1):
            if range_in_arc(pose_of(firer), arc, square(x1, y1)) != squares:
                continue
            for x0 in range(own.west, own.east + 1):
                for y0 in range(own.south, own.north + 1):
                    if max(abs(x1 - x0), abs(y1 - y0)) == squares:
                        cover = cover_on_line(battle, firer, target, x0, y0, x1, y1, at_least)
                        least = min(least, cover)
                        if least == at_least:
                            return least
    return least


@rule
def cover_between(battle: Battle, viewer: Agent, target: Agent) -> int:
    """Cover for any two combatants. There is none within a deck."""
    if viewer.deck == target.deck:
        return Cover.NONE
    squares = squares_between(battle, viewer, target)
    pieces = battle.agents
    return cover_in_arc(battle, pieces[viewer.deck], pieces[target.deck], Arc.ALL_ROUND, squares)


@rule
def may_be_hidden(battle: Battle, one: Agent, other: Agent) -> bool:
    """Something that can give total cover lies about two pieces."""
    between, found = around(one.area, other.area), False
    for index in range(battle.count.patches):
        patch = battle.patches[index]
        found |= has(OPAQUE, patch.kind) & overlap(between, patch.area)
    for index in range(battle.count.pieces if battle.count.forts > 0 else 0):
        piece = battle.agents[battle.afloat[index]]
        fort = piece.kind == Kind.VESSEL and battle.vessels[piece.vessel].fort
        found |= fort & overlap(between, piece.area) & (piece.id != one.id) & (piece.id != other.id)
    return found


@rule
def is_hidden_in_arc(battle: Battle, firer: Agent, target: Agent, arc: int, squares: int) -> bool:
    """Whether `cover_in_arc` is total, which is far quicker to tell than how much it is."""
    return (
        may_be_hidden(battle, firer, target)
        and cover_in_arc(battle, firer, target, arc, squares, Cover.THREE_QUARTERS) == Cover.TOTAL
    )


@rule
def is_hidden_from(battle: Battle, viewer: Agent, target: Agent) -> bool:
    """Whether `cover_between` is total."""
    own, theirs = battle.agents[viewer.deck], battle.agents[target.deck]
    squares = squares_between(battle, viewer, target)
    return own.id != theirs.id and is_hidden_in_arc(battle, own, theirs, Arc.ALL_ROUND, squares)


@rule
def is_in_sight(battle: Battle, deck: Agent, other: Agent) -> bool:
    """With `limited_sight`, distance, islands, fog and deep water hide whoever is not alongside."""
    if not battle.rules.limited_sight:
        return True
    squares = squares_between(battle, deck, other)
    if squares <= 1:
        return True
    if other.depth == Depth.SUBMERGED or squares * battle.sea.scale > battle.rules.sight_range:
        return False
    return not is_hidden_from(battle, deck, other)


@rule
def cover_bonus(battle: Battle, cover: int) -> int:
    if cover == Cover.NONE:
        return 0
    return battle.rules.half_cover if cover == Cover.HALF else battle.rules.three_quarters_cover
