"""The rewards that an environment can pay."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from naval_env.errors import NavalError, suggestion
from naval_env.files.document import as_word


def finite(value: Any, what: str) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise NavalError(f"{what} must be a finite number, not {value!r}.")
    return float(value)


@dataclass(frozen=True)
class Shaped:
    """The result, plus `scale` times each change in what the position is worth.

    That potential is zero at the end, so a game's rewards add up to its result less the potential
    that it began with. `draw_penalty` keeps a beginner from learning to run away, which is the
    first thing that stops it losing.
    """

    scale: float = 1.0
    draw_penalty: float = 0.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            finite(value, name)


RewardFunction = Callable[[Any, int, Any, int], float]
"""(state before, action, state after, side) to that side's reward for the step."""
Reward = str | Shaped | RewardFunction

_NAMED = {"sparse": Shaped(0.0), "shaped": Shaped()}


def split_reward(reward: Reward) -> tuple[Shaped, RewardFunction | None]:
    """What compiled code pays, and the function that replaces it if there is one."""
    if isinstance(reward, Shaped):
        return reward, None
    if callable(reward):
        return _NAMED["sparse"], reward
    if as_word(reward) not in _NAMED:
        hint = suggestion(str(reward), _NAMED)
        raise NavalError(f"reward {reward!r} is not a name, a Shaped or a function. {hint}")
    return _NAMED[as_word(reward)], None
