"""Playing one policy against another on a fixed list of seeds, with sides swapped."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_agents.policy import Policy
from naval_env.adapters.batch import Batch, checked_seed
from naval_env.catalogue import ScenarioSource
from naval_env.dice import MAX_SEED
from naval_env.errors import NavalError
from naval_env.game import Side

BATCH_SIZE = 256
MAX_GAMES = 10_000_000
Z_95 = 1.959964

OUTCOME = np.dtype(
    [("winner", np.int8), ("reward", np.float32), ("rounds", np.int16), ("timed_out", bool)]
)


@dataclass(frozen=True)
class Evaluation:
    """`score` is A's wins plus half the draws, over the games."""

    games: int
    score: float
    ci95: tuple[float, float]
    wins: int
    draws: int
    losses: int
    red_wins: float
    blue_wins: float
    reward_a: float
    reward_b: float
    median_rounds: float
    round_limit_share: float
    illegal_actions: int

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def play_games(
    a: Policy,
    b: Policy,
    scenario: ScenarioSource,
    seeds: NDArray[np.int64],
    sides: NDArray[np.int64],
    progress: Callable[[int], object] = lambda _games: None,
) -> tuple[NDArray[Any], int]:
    """Play every seed to its end, with `a` on the given side. Returns outcomes and illegal actions.

    `b` plays any neutral monsters that a scenario hands over.
    """
    batch = Batch(scenario, min(len(seeds), BATCH_SIZE), restart=False)
    playing, started = np.arange(batch.size), batch.size
    outcomes, live = np.zeros(len(seeds), OUTCOME), np.ones(batch.size, bool)
    step = batch.reset(seeds[playing])
    while live.any():
        if (ended := live & step.done).any():
            games = playing[ended]
            outcomes["winner"][games] = step.winner[ended]
            outcomes["reward"][games] = batch.states["result"]["reward"][ended]
            outcomes["rounds"][games] = step.rounds_played[ended]
            outcomes["timed_out"][games] = batch.states["result"]["timed_out"][ended]
            progress(len(games))
            refilled = np.flatnonzero(ended)[: len(seeds) - started]
            playing[refilled] = started + np.arange(len(refilled))
            started += len(refilled)
            live &= ~ended
            live[refilled] = True
            step = batch.reset(seeds[playing], where=live & ended)
            continue
        a_acts = step.side == sides[playing]
        actions = np.where(
            a_acts, a.act_batch(batch, live & a_acts), b.act_batch(batch, live & ~a_acts)
        )
        step = batch.step(actions, where=live)
    return outcomes, int(step.illegal_actions.sum())


def interval(scores: NDArray[np.float64]) -> tuple[float, float]:
    """Wilson's interval, on the number of independent games that the pairs' spread is worth."""
    score, games = float(scores.mean()), float(len(scores))
    pairs = scores[: len(scores) // 2 * 2].reshape(-1, 2).mean(axis=1)
    if len(pairs) >= 30 and pairs.var() > 0:
        games = score * (1 - score) * len(pairs) / float(pairs.var(ddof=1))
    shrink = 1 + Z_95**2 / games
    centre = (score + Z_95**2 / (2 * games)) / shrink
    margin = Z_95 * (score * (1 - score) / games + Z_95**2 / (4 * games**2)) ** 0.5 / shrink
    return max(min(centre - margin, score), 0.0), min(max(centre + margin, score), 1.0)


def evaluate(
    a: Policy,
    b: Policy,
    scenario: ScenarioSource,
    games: int = 1000,
    seed: int = 0,
    progress: Callable[[int], object] = lambda _games: None,
) -> Evaluation:
    """Each seed from `seed` up is played with A as red and then as blue."""
    if not 1 <= games <= MAX_GAMES or checked_seed(seed) > MAX_SEED - games:
        raise NavalError(
            f"games must be from 1 to {MAX_GAMES:,}, with every seed below {MAX_SEED}."
        )
    a.seed(2 * seed % MAX_SEED)
    b.seed(2 * seed % MAX_SEED + 1)
    pairs, sides = np.divmod(np.arange(games), 2)
    outcomes, illegal = play_games(a, b, scenario, seed + pairs, sides, progress)
    won, lost = outcomes["winner"] == sides, outcomes["winner"] == 1 - sides
    scores = 0.5 + 0.5 * won - 0.5 * lost
    reward = float(np.where(sides == Side.RED, 1.0, -1.0) @ outcomes["reward"] / games)
    return Evaluation(
        games=games,
        score=float(scores.mean()),
        ci95=interval(scores),
        wins=int(won.sum()),
        draws=int((~won & ~lost).sum()),
        losses=int(lost.sum()),
        red_wins=float((outcomes["winner"] == Side.RED).mean()),
        blue_wins=float((outcomes["winner"] == Side.BLUE).mean()),
        reward_a=reward,
        reward_b=0.0 - reward,
        median_rounds=float(np.median(outcomes["rounds"])),
        round_limit_share=float(outcomes["timed_out"].mean()),
        illegal_actions=illegal,
    )
