"""Calling a kernel without Numba's dispatch, which takes about as long as a step of one game."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numba


@cache
def direct(kernel: Any) -> Callable[..., Any]:
    """Nothing checks the arguments after the first call, so their types must never change."""
    if numba.config.DISABLE_JIT:
        return kernel  # type: ignore[no-any-return]

    entry: Callable[[tuple[Any, ...]], Any]

    def first_call(arguments: tuple[Any, ...]) -> Any:
        nonlocal entry
        entry = kernel._compile_for_args(arguments)
        return entry(arguments)

    entry = first_call
    return lambda *arguments: entry(arguments)
