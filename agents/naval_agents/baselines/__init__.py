"""The scripts for games other than the battle. Each has a module of its name, with `choose`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from numpy.typing import NDArray

from naval_env.compiler import rule


@cache
def baseline_for(game: str) -> Callable[..., None]:
    choose = import_module(f"{__name__}.{game}").choose

    @rule
    def follow(
        index: int, states: NDArray[Any], where: NDArray[Any], actions: NDArray[Any]
    ) -> None:
        if where[index] and not states[index].result.over:
            actions[index] = choose(states[index])

    return follow
