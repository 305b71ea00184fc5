"""Comparing two policies on a fixed list of seeds."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from naval_agents.catalogue import PolicySource
from naval_agents.intervals import Interval, Values, mean_interval, score_interval
from naval_agents.matches import Columns, Progress, first_seed, load_player, play_games, quietly
from naval_env.adapters.sources import Source, prepare
from naval_env.catalogue import ScenarioSource, load_scenario, scenarios
from naval_env.errors import NavalError
from naval_env.files.document import as_word
from naval_env.game import Scenario, Side

ENOUGH_SEEDS = 30
MAX_SCENARIOS = 1000
_SUITES = {"battles": "battle", "all": None}

SuiteSource = Source | Sequence[Source] | Mapping[str, Scenario]


@dataclass(frozen=True)
class Evaluation:
    games: int
    score: float
    """A's wins plus half the draws, over the games."""
    ci95: Interval
    wins: int
    draws: int
    losses: int
    reward_a: float
    reward_b: float
    reward_gap_ci95: Interval | None
    """For A's reward less B's. None with too few seeds to tell."""
    median_rounds: float
    round_limit_share: float
    illegal_actions: int
    scenarios: dict[str, Evaluation] = field(default_factory=dict)
    """Each scenario's own figures, if there are several."""


def _members(source: Source) -> Sequence[ScenarioSource]:
    if not isinstance(source, str | os.PathLike):
        return [prepare(source)]
    if isinstance(source, str) and as_word(source) in (*_SUITES, *scenarios()):
        word = as_word(source)
        return scenarios(_SUITES[word]) if word in _SUITES else [word]
    folder = Path(os.path.expanduser(source))  # noqa: PTH111 (this one never raises)
    if not source or not os.path.isdir(folder):  # noqa: PTH112 (this one never raises)
        return [source]
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise NavalError(f"{folder}: cannot be read: {error.strerror}.") from None
    if not (files := [path for path in files if path.suffix.lower() in (".yaml", ".yml")]):
        raise NavalError(f"{folder}: this folder holds no .yaml scenario files.")
    return files


def load_suite(source: SuiteSource) -> dict[str, Scenario]:
    """From a scenario, its keys, 'battles', 'all', a folder of files, or a list of any of those."""
    named = source if isinstance(source, Mapping) else {}
    if named and all(isinstance(each, Scenario) for each in named.values()):
        return dict(named)
    several = isinstance(source, Iterable) and not isinstance(source, str | Mapping)
    given: Any = source if several else [source]
    members = list(dict.fromkeys(member for each in given for member in _members(each)))
    if not 1 <= len(members) <= MAX_SCENARIOS:
        raise NavalError(f"a suite has from 1 to {MAX_SCENARIOS:,} scenarios.")
    names = [m.built_in or m.name if isinstance(m, Scenario) else Path(m).stem for m in members]
    return dict(zip(distinct(names), map(load_scenario, members), strict=True))


def distinct(names: Sequence[str]) -> list[str]:
    """The same names, with repeats numbered."""
    found: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(names) + 2))
        found.append(next(each for each in (name, *numbered) if each not in found))
    return found


def games_a_seed(scenario: Scenario) -> int:
    return 1 if scenario.game.cooperative else 2


def play_match(
    a: PolicySource,
    b: PolicySource,
    scenario: Scenario,
    games: int,
    seed: int = 0,
    progress: Progress = quietly,
    workers: int = 1,
) -> Columns:
    """The record of every game, for `summarise`. Matches on successive seeds can be joined."""
    a, b = load_player(a, scenario), load_player(b, scenario)
    offsets, sides = np.divmod(np.arange(games), games_a_seed(scenario))
    played = play_games(a, b, scenario, seed + offsets, sides, progress, workers)
    reward_a = np.where(sides == Side.RED, 1.0, -1.0) * played["reward"]
    if scenario.game.cooperative:
        rival = play_games(b, a, scenario, seed + offsets, sides, progress, workers)
        played["illegal_actions"] += rival["illegal_actions"]
        reward_b = rival["reward"].astype(float)
        won, lost = reward_a > reward_b, reward_a < reward_b
    else:
        reward_b = 0.0 - reward_a
        won, lost = played["winner"] == sides, played["winner"] == 1 - sides
    return {
        "seed": seed + offsets,
        "score": 0.5 + 0.5 * won - 0.5 * lost,
        "reward_a": reward_a,
        "reward_b": reward_b,
        **{name: played[name] for name in ("rounds", "timed_out", "illegal_actions")},
    }


def by_seed(match: Columns, name: str) -> Values:
    """A seed's two games share their opening, so it is seeds that are independent."""
    places = np.unique(match["seed"], return_inverse=True)[1]
    means: Values = np.bincount(places, match[name]) / np.bincount(places)
    return means


def _summary(matches: Sequence[Columns]) -> Evaluation:
    games = {name: np.concatenate([match[name] for match in matches]) for name in matches[0]}
    score = float(games["score"].mean())
    low, high = score_interval([by_seed(match, "score") for match in matches])
    gaps = [by_seed(match, "reward_a") - by_seed(match, "reward_b") for match in matches]
    return Evaluation(
        games=len(games["score"]),
        score=score,
        ci95=(min(low, score), max(high, score)),
        wins=int((games["score"] == 1).sum()),
        draws=int((games["score"] == 0.5).sum()),
        losses=int((games["score"] == 0).sum()),
        reward_a=float(games["reward_a"].mean()),
        reward_b=float(games["reward_b"].mean()),
        reward_gap_ci95=mean_interval(gaps) if min(map(len, gaps)) >= ENOUGH_SEEDS else None,
        median_rounds=float(np.median(games["rounds"])),
        round_limit_share=float(games["timed_out"].mean()),
        illegal_actions=int(games["illegal_actions"].sum()),
    )


def summarise(matches: Mapping[str, Columns]) -> Evaluation:
    """Of one match in each scenario, all with the same number of games."""
    each = {name: _summary([match]) for name, match in matches.items() if len(matches) > 1}
    return replace(_summary(list(matches.values())), scenarios=each)


def play_suite(
    a: PolicySource,
    b: PolicySource,
    suite: Mapping[str, Scenario],
    games: int,
    seed: int,
    progress: Progress,
    workers: int,
) -> dict[str, Columns]:
    for scenario in suite.values():  # So that a misfit is refused before any time is spent.
        a, b = load_player(a, scenario), load_player(b, scenario)
    return {
        name: play_match(a, b, scenario, games, seed, progress, workers)
        for name, scenario in suite.items()
    }


def evaluate(
    a: PolicySource,
    b: PolicySource,
    scenario: SuiteSource,
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
    workers: int = 1,
) -> Evaluation:
    """`games` in each scenario. Each seed from `seed` up is played with A as red, then as blue.

    In a cooperative game each policy plays every seed alone, and the higher reward wins it.
    """
    first = first_seed(seed, games)
    return summarise(play_suite(a, b, load_suite(scenario), games, first, progress, workers))
