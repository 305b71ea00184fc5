"""Comparing two policies on a fixed list of seeds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from naval_agents.catalogue import PolicySource
from naval_agents.matches import Z_95, Progress, play_games, prepare_match, quietly, wilson
from naval_env.catalogue import ScenarioSource, load_scenario
from naval_env.game import Side

ENOUGH_PAIRS = 30


@dataclass(frozen=True)
class Evaluation:
    games: int
    score: float
    """A's wins plus half the draws, over the games."""
    ci95: tuple[float, float]
    wins: int
    draws: int
    losses: int
    reward_a: float
    reward_b: float
    reward_gap_ci95: tuple[float, float] | None
    """For A's reward less B's. None with too few seeds to tell."""
    median_rounds: float
    round_limit_share: float
    illegal_actions: int


def _by_seed(values: NDArray[np.float64], games_a_seed: int) -> NDArray[np.float64]:
    whole = values[: len(values) // games_a_seed * games_a_seed]
    means: NDArray[np.float64] = whole.reshape(-1, games_a_seed).mean(axis=1)
    return means


def _score_interval(scores: NDArray[np.float64], games_a_seed: int) -> tuple[float, float]:
    """On the number of independent games that the spread between seeds is worth."""
    score, games, seeds = float(scores.mean()), float(len(scores)), _by_seed(scores, games_a_seed)
    if len(seeds) >= ENOUGH_PAIRS and seeds.var() > 0:
        games = score * (1 - score) * len(seeds) / float(seeds.var(ddof=1))
    return wilson(score, games)


def _gap_interval(gaps: NDArray[np.float64], games_a_seed: int) -> tuple[float, float] | None:
    seeds = _by_seed(gaps, games_a_seed)
    if len(seeds) < ENOUGH_PAIRS:
        return None
    margin = Z_95 * float(seeds.std(ddof=1)) / len(seeds) ** 0.5
    return float(gaps.mean()) - margin, float(gaps.mean()) + margin


def evaluate(
    a: PolicySource,
    b: PolicySource,
    scenario: ScenarioSource,
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
) -> Evaluation:
    """Each seed from `seed` up is played with A as red and then as blue.

    In a cooperative game each policy plays every seed alone, and the higher reward wins it.
    """
    loaded = load_scenario(scenario)
    a, b, seed = prepare_match(a, b, games, seed)
    games_a_seed = 1 if loaded.game.cooperative else 2
    offsets, sides = np.divmod(np.arange(games), games_a_seed)
    played = play_games(a, b, loaded, seed + offsets, sides, progress)
    reward_a = np.where(sides == Side.RED, 1.0, -1.0) * played["reward"]
    illegal = int(played["illegal_actions"].sum())
    if loaded.game.cooperative:
        rival = play_games(b, a, loaded, seed + offsets, sides, progress)
        reward_b, illegal = rival["reward"], illegal + int(rival["illegal_actions"].sum())
        won, lost = reward_a > reward_b, reward_a < reward_b
    else:
        reward_b = 0.0 - reward_a
        won, lost = played["winner"] == sides, played["winner"] == 1 - sides
    scores = 0.5 + 0.5 * won - 0.5 * lost
    return Evaluation(
        games=games,
        score=float(scores.mean()),
        ci95=_score_interval(scores, games_a_seed),
        wins=int(won.sum()),
        draws=int((~won & ~lost).sum()),
        losses=int(lost.sum()),
        reward_a=float(reward_a.mean()),
        reward_b=float(reward_b.mean()),
        reward_gap_ci95=_gap_interval(reward_a - reward_b, games_a_seed),
        median_rounds=float(np.median(played["rounds"])),
        round_limit_share=float(played["timed_out"].mean()),
        illegal_actions=illegal,
    )
