"""A round robin: every policy against every other, and their ratings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_agents.catalogue import PolicySource, load
from naval_agents.evaluation import (
    Evaluation,
    SuiteSource,
    by_seed,
    distinct,
    load_suite,
    play_suite,
    summarise,
)
from naval_agents.intervals import TAILS, Interval, Values, resampled_means
from naval_agents.matches import Progress, first_seed, load_player, quietly
from naval_env.errors import NavalError

MAX_POLICIES = 32
MEAN_RATING = 1500
POINTS_A_LOGIT = 400 / np.log(10)
MAX_NEWTON_STEPS, SETTLED = 100, 1e-6
LEAST_SCORE = 1e-6


@dataclass(frozen=True)
class Pairing:
    a: str
    b: str
    result: Evaluation


@dataclass(frozen=True)
class Rating:
    rating: float
    ci95: Interval


@dataclass(frozen=True)
class Tournament:
    seed: int
    scenarios: list[str]
    versions: dict[str, dict[str, int]]
    """Of the rules and the observation of each game played. Scores compare only within them."""
    pairings: list[Pairing]
    ratings: dict[str, Rating]
    """Best first."""


def fit_ratings(scores: Values, policies: int) -> Values:
    """Bradley and Terry's model on Elo's scale, where 400 points more is odds of ten to one.

    The last axis of `scores` holds each pair's score, in the order of `itertools.combinations`.
    """
    seats = np.eye(policies)
    pairs = np.array([seats[a] - seats[b] for a, b in combinations(range(policies), 2)])
    scores = scores.clip(LEAST_SCORE, 1 - LEAST_SCORE)
    strengths: NDArray[Any] = np.zeros((*scores.shape[:-1], policies))
    for _ in range(MAX_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(-strengths @ pairs.T))
        # Only differences matter. Adding 1 to the curvature holds the mean at zero.
        curvature = np.tensordot(expected * (1 - expected), pairs[:, None] * pairs[..., None], 1)
        step = np.linalg.solve(curvature + 1, ((scores - expected) @ pairs)[..., None])[..., 0]
        strengths += step / np.abs(step).max(axis=-1, keepdims=True).clip(min=1)
        if np.abs(step).max() < SETTLED:
            break
    ratings: Values = MEAN_RATING + POINTS_A_LOGIT * strengths
    return ratings


def _ratings(names: list[str], pairings: list[list[Values]]) -> dict[str, Rating]:
    """Each pair is given one more seed, drawn, so that a clean sweep has a finite rating."""
    # Every scenario counts equally, although a cooperative one has twice the seeds.
    scores = np.array([np.mean([each.mean() for each in strata]) for strata in pairings])
    seeds = sum(map(len, pairings[0]))
    best = fit_ratings((seeds * scores + 0.5) / (seeds + 1), len(names))
    resampled = [resampled_means(strata, (0, 1), seed) for seed, strata in enumerate(pairings)]
    low, high = np.percentile(fit_ratings(np.stack(resampled, 1), len(names)), TAILS, axis=0)
    return {
        names[n]: Rating(float(best[n]), (float(low[n]), float(high[n])))
        for n in np.argsort(-best, kind="stable").tolist()
    }


def round_robin(
    policies: Sequence[PolicySource],
    scenario: SuiteSource,
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
    workers: int = 1,
) -> Tournament:
    """Each pair plays `games` in each scenario, just as `evaluate` would play them."""
    if isinstance(policies, str) or not 2 <= len(policies) <= MAX_POLICIES:
        raise NavalError(f"a comparison takes a list of 2 to {MAX_POLICIES} policies.")
    suite, first = load_suite(scenario), first_seed(seed, games)
    loaded = [load(source) for source in policies]
    for each in suite.values():
        for policy in loaded:
            load_player(policy, each)
    players = dict(zip(distinct([policy.name for policy in loaded]), loaded, strict=True))
    pairings, scores = [], []
    for a, b in combinations(players, 2):
        matches = play_suite(players[a], players[b], suite, games, first, progress, workers)
        pairings.append(Pairing(a, b, summarise(matches)))
        scores.append([by_seed(match, "score") for match in matches.values()])
    versions = {
        game.name: {"rules": game.rules_version, "observation": game.observation_version}
        for game in (each.game for each in suite.values())
    }
    return Tournament(first, list(suite), versions, pairings, _ratings(list(players), scores))
