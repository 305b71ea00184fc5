"""Calling a kernel without Numba's dispatch, which takes longer than a step of one game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numba


@cache
def direct(kernel: Any) -> Callable[..., Any]:
    """Nothing checks the arguments after the first call, so their types must never change."""
    if numba.config.DISABLE_JIT:
        return kernel  # type: ignore[no-any-return]

    def first_call(arguments: tuple[Any, ...]) -> Any:
        nonlocal entry
        entry = kernel._compile_for_args(arguments)
        return entry(arguments)

    entry = first_call
    return lambda *arguments: entry(arguments)


@cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads)


def run_together(work: Callable[[int, int], None], shares: Sequence[tuple[int, int]]) -> None:
    """Call `work(first, end)` for every share, each on its own thread."""
    pool = _pool(len(shares) - 1)
    jobs = [pool.submit(work, *share) for share in shares[1:]]
    work(*shares[0])
    for job in jobs:
        job.result()
