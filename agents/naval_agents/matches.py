"""Playing a fixed list of seeds to the end, as evaluations and forecasts both do."""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_agents.catalogue import PolicySource, load
from naval_agents.policy import Policy
from naval_agents.scripted import ScriptedPolicy
from naval_agents.search.planner import Planner
from naval_env.adapters.batch import Batch, checked_seed, whole_numbers
from naval_env.adapters.kernels import FIRST_DRAWN_SEED
from naval_env.errors import NavalError
from naval_env.game import Scenario, Side
from naval_env.handovers import hands_over

HEAT, SEARCH_HEAT = 128, 2
"""The games of a heat are played together, by one worker, with policies seeded for that heat. So
results do not depend on the number of workers. A search is slow, so its heats are small."""
MAX_GAMES = 10_000_000
MAX_WORKERS = 256

Columns = dict[str, NDArray[Any]]
Progress = Callable[[int], object]


class Steward:
    """Starts a heat, watches it and says what came of it."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def start(self, seeds: NDArray[np.int64]) -> None:
        self.batch.reset(seeds)

    def watch(self) -> None:
        """Called after every step."""

    def results(self) -> Columns:
        """A value for each game under each name."""
        step, results = self.batch.last, self.batch.states["result"]
        found = {name: results[name].copy() for name in ("winner", "reward", "timed_out")}
        return found | {"rounds": step.rounds_played, "illegal_actions": step.illegal_actions}


def quietly(_games: int) -> None:
    """Progress that nobody is told of."""


def all_cores() -> int:
    return min(os.cpu_count() or 1, MAX_WORKERS)


def first_seed(seed: int | None, games: int) -> int:
    """Of a run of seeds that all lie below those that training draws. A fresh one for None."""
    if not isinstance(games, int | np.integer) or not 1 <= games <= MAX_GAMES:
        raise NavalError(f"games must be from 1 to {MAX_GAMES:,}.")
    first, most = checked_seed(seed), FIRST_DRAWN_SEED - int(games)
    if seed is not None and first > most:
        raise NavalError(f"the first seed is at most {most}: higher seeds are kept for training.")
    return first % (most + 1)


def load_player(source: PolicySource, scenario: Scenario) -> Policy:
    policy = load(source)
    if not policy.plays(scenario.game.name):
        raise NavalError(f"{policy.name} does not play a {scenario.game.name}.")
    return policy


def handover_player(scenario: Scenario) -> Policy | None:
    """Who plays the games that a scenario hands over to, if it does: the same for every policy."""
    return ScriptedPolicy() if hands_over(scenario) else None


def heat_size(*policies: Policy) -> int:
    return SEARCH_HEAT if any(isinstance(policy, Planner) for policy in policies) else HEAT


def _play_heat(
    a: Policy,
    b: Policy,
    steward: Steward,
    seeds: NDArray[np.int64],
    sides: NDArray[np.int64],
    progress: Progress,
) -> Columns:
    batch, monsters, step = steward.batch, ScriptedPolicy(), steward.batch.last
    for offset, policy in enumerate((a, b)):
        policy.seed(2 * int(seeds[0]) + offset)
    steward.start(seeds)
    ended = 0
    while True:
        live = ~step.done
        before, ended = ended, batch.size - int(np.count_nonzero(live))
        progress(ended - before)
        if ended == batch.size:
            return steward.results()
        neutral = step.side == Side.NEUTRAL
        ours = ~neutral if a is b else step.side == sides
        actions = np.zeros(batch.size, np.int64)
        for policy, rows in ((a, ours), (b, ~ours & ~neutral), (monsters, neutral)):
            if (rows := rows & live).any():
                chosen = policy.act_batch(batch, rows)
                actions[rows] = whole_numbers(chosen, batch.size, f"{policy.name}'s actions")[rows]
        batch.step(actions, where=live)
        steward.watch()


def play_games(
    a: Policy,
    b: Policy,
    scenario: Scenario,
    seeds: NDArray[np.int64],
    sides: NDArray[np.int64],
    progress: Progress = quietly,
    workers: int = 1,
    steward: Callable[[Batch], Steward] = Steward,
) -> Columns:
    """A value for each seed under each name, with `a` on the given side and `b` on the other.

    `scripted` plays any neutrals that take orders. Several workers are threads, which play with
    copies of the policies.
    """
    if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
        raise NavalError(f"workers must be from 1 to {MAX_WORKERS}.")
    size, telling, abandoned = heat_size(a, b), threading.Lock(), threading.Event()
    heats = [slice(first, first + size) for first in range(0, len(seeds), size)]
    observing = any(policy.observes for policy in (a, b))
    alone = min(workers, len(heats)) == 1

    def tell(games: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        if games:
            with telling:
                progress(games)

    def play(heat: slice) -> Columns:
        with telling:  # The first batch makes the game's kernels, which must happen once.
            pair = (a, b) if alone else copy.deepcopy((a, b))
            batch = Batch(
                scenario,
                len(seeds[heat]),
                restart=False,
                handovers=handover_player(scenario),
                observing=observing,
            )
        return _play_heat(*pair, steward(batch), seeds[heat], sides[heat], tell)

    if alone:
        played = [play(heat) for heat in heats]
    else:
        pool = ThreadPoolExecutor(workers)
        try:
            jobs = [pool.submit(play, heat) for heat in heats]
            for job in as_completed(jobs):
                job.result()
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)
        played = [job.result() for job in jobs]
    return {name: np.concatenate([heat[name] for heat in played]) for name in played[0]}
