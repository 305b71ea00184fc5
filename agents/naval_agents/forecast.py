"""The odds in a scenario, from playing it many times."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from naval_agents.catalogue import PolicySource
from naval_agents.matches import Progress, play_games, prepare_match, quietly, wilson
from naval_env.catalogue import ScenarioSource, load_scenario


@dataclass(frozen=True)
class Figure:
    mean: float
    low: float
    high: float
    """For odds, a 95% interval. For an amount, the range of the middle 80% of games."""
    is_odds: bool


@dataclass(frozen=True)
class Forecast:
    games: int
    median_rounds: float
    round_limit_share: float
    figures: dict[str, Figure]
    """The game's own. One that applied to none of the games is left out."""


def forecast(
    scenario: ScenarioSource,
    red: PolicySource,
    blue: PolicySource,
    games: int = 1000,
    seed: int | None = 0,
    progress: Progress = quietly,
) -> Forecast:
    loaded = load_scenario(scenario)
    red, blue, seed = prepare_match(red, blue, games, seed)
    seeds, as_red = seed + np.arange(games), np.zeros(games, np.int64)
    played = play_games(red, blue, loaded, seeds, as_red, progress, measure=True)
    figures = {}
    for name in loaded.game.measures(loaded.template):
        values = played[name][~np.isnan(played[name])]
        if len(values) == 0:
            continue
        mean, is_odds = float(values.mean()), values.dtype == bool or name.endswith("_odds")
        low, high = wilson(mean, len(values)) if is_odds else np.percentile(values, [10, 90])
        figures[name] = Figure(mean, float(low), float(high), is_odds)
    rounds, timed_out = float(np.median(played["rounds"])), float(played["timed_out"].mean())
    return Forecast(games, rounds, timed_out, figures)
