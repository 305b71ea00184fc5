"""The units that an observation gives its figures in."""

from __future__ import annotations

from naval_env.battle.grid import (
    Pose,
    bearing,
    rotated,
    step_x,
    step_y,
)
from naval_env.battle.scene import Offset
from naval_env.battle.state import Battle
from naval_env.compiler import rule
from naval_env.game import OBSERVATION_BOUND

PER_FOOT = 1 / 300
PER_POINT = 1 / 300
PER_DAMAGE = 1 / 100
PER_DC = 1 / 20
PER_TEN = 1 / 10
PER_FOUR = 1 / 4


@rule
def per_square(battle: Battle) -> float:
    return battle.sea.scale * PER_FOOT


@rule
def capped(amount: float) -> float:
    return min(amount, OBSERVATION_BOUND)


@rule
def show_offset(view: Offset, eye: Pose, x: int, y: int, unit: float) -> None:
    ahead, starboard = bearing(eye, x, y)
    view.ahead, view.starboard = ahead * unit, starboard * unit


@rule
def show_direction(view: Offset, eye: Pose, facing: int, length: float) -> None:
    relative = rotated(facing, -eye.facing)
    view.ahead, view.starboard = step_y(relative) * length, step_x(relative) * length
