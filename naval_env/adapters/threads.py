"""Sharing a batch's games among threads, with as little delay at each step as can be."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue

Work = Callable[[int, int], None]
"""Steps the games from one row up to another."""
Job = tuple[Work, int, int, "SimpleQueue[BaseException | None]"]

_GROWTH, _SHRINKAGE = 0.012, 0.004


def _serve(jobs: SimpleQueue[Job]) -> None:
    while True:
        work, first, end, finished = jobs.get()
        failure = None
        try:
            work(first, end)
        except BaseException as error:
            failure = error
        del work  # Or an idle thread would keep a whole batch alive.
        finished.put(failure)


@cache
def _worker(_number: int, _process: int) -> SimpleQueue[Job]:
    """Each has its own queue, so that its games stay in its core's cache. A fork starts afresh."""
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_serve, args=(jobs,), name="naval", daemon=True).start()
    return jobs


class Team:
    """The calling thread and its helpers.

    Waking a thread takes as long as stepping dozens of games. So the caller, which needs no
    waking, learns to take a share that is just large enough for it to finish last.
    """

    def __init__(self, size: int, threads: int) -> None:
        self._size, self._helpers = size, threads - 1
        self._even = size / threads
        self._weight = 1.0

    def run(self, work: Work) -> None:
        mine, helpers, process = int(self._even * self._weight), self._helpers, os.getpid()
        rest = self._size - mine
        finished: SimpleQueue[BaseException | None] = SimpleQueue()
        for n in range(helpers):
            first, end = mine + rest * n // helpers, mine + rest * (n + 1) // helpers
            _worker(n, process).put((work, first, end, finished))
        try:
            work(0, mine)
            change = _GROWTH if finished.qsize() < helpers else -_SHRINKAGE
            self._weight = min(max(self._weight + change, 1.0), 1.5)
        finally:
            failures = [finished.get() for _ in range(helpers)]
        for failure in filter(None, failures):
            raise failure
