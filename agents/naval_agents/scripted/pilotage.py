"""How far it is to somewhere by water, and what an objective wants of a vessel."""

from __future__ import annotations

from naval_agents.scripted.odds import POINT
from naval_env.battle.actions import Slot
from naval_env.battle.grid import (
    FAR,
    Box,
    Pose,
    box_of,
    footprint,
    gaps,
    seen_from,
    square,
    squares_between,
    squares_to_edge,
    step_x,
    step_y,
)
from naval_env.battle.roster import piece_at, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import HAZARDS, LAND, Kind, Objective, Status, Terrain, has
from naval_env.battle.terrain import terrain_in
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY

COMING_ABOUT = 2
"""Squares that facing the wrong way costs."""


@rule
def detour(here: Box, goal: Box, land: Box) -> int:
    """The extra squares to go round land that lies squarely between."""
    if min(here.east, goal.east) < land.west and max(here.west, goal.west) > land.east:
        north, south = (
            land.north + 1 - max(here.south, goal.north),
            min(here.north, goal.south) - land.south + 1,
        )
        return 2 * max(min(north, south), 0)
    if min(here.north, goal.north) < land.south and max(here.south, goal.south) > land.north:
        east, west = (
            land.east + 1 - max(here.west, goal.east),
            min(here.east, goal.west) - land.west + 1,
        )
        return 2 * max(min(east, west), 0)
    return 0


@rule
def passage(battle: Battle, pose: Pose, goal: Box) -> int:
    """Squares to sail to `goal`, since a vessel cannot move diagonally."""
    here = footprint(pose)
    across, along = gaps(here, goal)
    squares = across + along
    if squares > 0 and seen_from(pose, goal).north < 0:
        squares += COMING_ABOUT
    for index in range(battle.count.patches):
        if has(LAND, battle.patches[index].kind):
            squares += detour(here, goal, box_of(battle.patches[index].area))
    return squares


@rule
def beyond(battle: Battle, pose: Pose, edge: int) -> Box:
    """The square just off an edge of the map, abreast of `pose`."""
    squares = squares_to_edge(battle, square(pose.x, pose.y), edge) + 1
    return square(pose.x + squares * step_x(edge), pose.y + squares * step_y(edge))


@rule
def escape_edge(battle: Battle, ship: Agent) -> int:
    """The edge that the objective sends it to, or NOBODY."""
    if not ship.marked:
        return NOBODY
    if battle.sea.objective != Objective.CAPTURE:
        return battle.sea.goal_edge
    speeds, soonest, least = vessel_of(battle, ship).speeds, 0, FAR * FAR
    for edge in range(4):
        time = POINT * (squares_to_edge(battle, box_of(ship.area), edge) + 1) // speeds[edge]
        if time < least:
            soonest, least = edge, time
    return soonest


@rule
def quarry_of(battle: Battle, hunter: Agent) -> int:
    """Whom to close with: the nearest marked enemy, or else the nearest enemy that matters."""
    quarry, least = NOBODY, FAR
    for index in range(battle.count.pieces if hunter.side == Side.RED else 0):
        other = piece_at(battle, index)
        if (
            other.marked
            and other.status == Status.ACTIVE
            and squares_between(battle, hunter, other) < least
        ):
            quarry, least = other.id, squares_between(battle, hunter, other)
    for slot in range(Slot.FOES, Slot.FOE_CREATURES if quarry == NOBODY else Slot.FOES):
        if has(battle.draft.filled, slot):
            foe = battle.agents[battle.draft.targets[slot]]
            bystander = (
                foe.side == Side.NEUTRAL or foe.kind == Kind.BOOM or foe.status != Status.ACTIVE
            )
            squares = battle.draft.distances[slot] + (FAR // 2 if bystander else 0)
            if squares < least:
                quarry, least = foe.id, squares
    return quarry


@rule
def hazard_cost(battle: Battle, swept: Box) -> int:
    hazards = terrain_in(battle, swept) & HAZARDS
    if hazards == 0:
        return 0
    return POINT * (1 if hazards == 1 << Terrain.DEBRIS else 10)
