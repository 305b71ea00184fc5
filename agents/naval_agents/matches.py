"""Playing a fixed list of seeds to the end, as evaluations and forecasts both do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_agents.catalogue import PolicySource, load
from naval_agents.policy import Policy
from naval_agents.scripted import ScriptedPolicy
from naval_env.adapters.batch import Batch, checked_seed
from naval_env.dice import MAX_SEED
from naval_env.errors import NavalError
from naval_env.game import Scenario, Side
from naval_env.handovers import hands_over

BATCH_SIZE = 256
MAX_GAMES = 10_000_000
Z_95 = 1.959964

Columns = dict[str, NDArray[Any]]
Progress = Callable[[int], object]


def quietly(_games: int) -> None:
    """Progress that nobody is told of."""


def prepare_match(
    a: PolicySource, b: PolicySource, games: int, seed: int | None
) -> tuple[Policy, Policy, int]:
    """Load and seed two policies. Returns them and the first seed."""
    first, policies = checked_seed(seed), (load(a), load(b))
    if not 1 <= games <= MAX_GAMES or first > MAX_SEED - games:
        raise NavalError(f"games must be from 1 to {MAX_GAMES:,}, and seeds below {MAX_SEED}.")
    for offset, policy in enumerate(policies):
        policy.seed(first + offset)
    return *policies, first


def handover_player(scenario: Scenario) -> Policy | None:
    """Who plays the games that a scenario hands over to, if it does: the same for every policy."""
    return ScriptedPolicy() if hands_over(scenario) else None


def wilson(share: float, games: float) -> tuple[float, float]:
    """A 95% interval that holds up for few games, and for shares near 0 and 1."""
    shrink = 1 + Z_95**2 / games
    centre = (share + Z_95**2 / (2 * games)) / shrink
    margin = Z_95 * (share * (1 - share) / games + Z_95**2 / (4 * games**2)) ** 0.5 / shrink
    return max(min(centre - margin, share), 0.0), min(max(centre + margin, share), 1.0)


def play_games(
    a: Policy,
    b: Policy,
    scenario: Scenario,
    seeds: NDArray[np.int64],
    sides: NDArray[np.int64],
    progress: Progress = quietly,
    measure: bool = False,
) -> Columns:
    """A value for each seed under each name, with `a` on the given side and `b` on the other.

    `scripted` plays any neutrals that take orders.
    With `measure`, the game's own figures for a forecast are among the values.
    """
    size = min(len(seeds), BATCH_SIZE)
    batch = Batch(scenario, size, restart=False, handovers=handover_player(scenario))
    playing, started = np.arange(batch.size), batch.size
    columns: Columns = {}
    monsters = ScriptedPolicy()
    live, illegal = np.ones(batch.size, bool), np.zeros(batch.size, np.int32)
    step = batch.reset(seeds[playing])
    while live.any():
        if not (ended := live & step.done).any():
            ours, neutral = step.side == sides[playing], step.side == Side.NEUTRAL
            actions = np.zeros(batch.size, np.int64)
            for policy, rows in ((a, ours), (b, ~ours & ~neutral), (monsters, neutral)):
                if (rows := rows & live).any():
                    actions[rows] = np.asarray(policy.act_batch(batch, rows))[rows]
            batch.step(actions, where=live)
            continue
        results = batch.states["result"][ended]
        found = {name: results[name] for name in ("winner", "reward", "timed_out")}
        found |= {"rounds": step.rounds_played[ended]}
        found |= {"illegal_actions": (step.illegal_actions - illegal)[ended]}
        for name, values in (
            found | (batch.game.measures(batch.states[ended]) if measure else {})
        ).items():
            if name not in columns:
                columns[name] = np.zeros(len(seeds), values.dtype)
            columns[name][playing[ended]] = values
        illegal[ended] = step.illegal_actions[ended]
        progress(int(ended.sum()))
        refilled = np.flatnonzero(ended)[: len(seeds) - started]
        playing[refilled] = started + np.arange(len(refilled))
        started += len(refilled)
        live &= ~ended
        live[refilled] = True
        batch.reset(seeds[playing], where=live & ended)
    return columns
