"""What a course costs in distance and in hazards."""

from __future__ import annotations

from naval_agents.scripted.odds import POINT
from naval_env.battle.grid import (
    Box,
    Pose,
    footprint,
    rotated,
    seen_from,
    square,
    squares_to_edge,
)
from naval_env.battle.navigation import legs
from naval_env.battle.state import Battle
from naval_env.battle.terms import HAZARDS, Terrain
from naval_env.battle.terrain import terrain_in
from naval_env.compiler import rule

COMING_ABOUT = 2
"""Squares that facing the wrong way costs."""


@rule
def passage(pose: Pose, goal: Box) -> int:
    """Squares to sail to `goal` over open water, since a vessel cannot move diagonally."""
    squares = legs(footprint(pose), goal)
    return squares + COMING_ABOUT * (squares > 0 and seen_from(pose, goal).north < 0)


@rule
def flight(battle: Battle, pose: Pose, edge: int) -> int:
    """Squares to an edge, counting each turn still to make, or backing off would look as good."""
    turns = min(rotated(edge, -pose.facing), rotated(pose.facing, -edge))
    return squares_to_edge(battle, square(pose.x, pose.y), edge) + 2 * COMING_ABOUT * turns


@rule
def hazard_cost(battle: Battle, swept: Box) -> int:
    hazards = terrain_in(battle, swept) & HAZARDS
    if hazards == 0:
        return 0
    return POINT * (1 if hazards == 1 << Terrain.DEBRIS else 10)
