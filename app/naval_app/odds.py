"""`naval forecast`."""

from __future__ import annotations

import json

import naval_agents
from naval_agents.forecast import Figure
from naval_app.progress import counting_games
from naval_env import load_scenario, with_handovers


def _line(name: str, figure: Figure) -> str:
    label = name.removesuffix("_odds").replace("_", " ")
    if figure.is_odds:
        interval = f"{figure.low:.1%} to {figure.high:.1%}"
        return f"  {label:<28}{figure.mean:8.1%}   (95% interval {interval})"
    usual = f"{figure.low:,.4g} to {figure.high:,.4g}"
    return f"  {label:<28}{figure.mean:8,.2f}   (on average; usually {usual})"


def show_forecast(
    source: str, red: str, blue: str, games: int, seed: int, handovers: bool, as_json: bool
) -> None:
    scenario = with_handovers(load_scenario(source), handovers)
    captains = (naval_agents.load(red), naval_agents.load(blue))
    with counting_games(games) as progress:
        found = naval_agents.forecast(scenario, *captains, games, seed, progress)
    if as_json:
        summary = {
            "scenario": scenario.name,
            "games": games,
            "handovers": handovers,
            "median_rounds": found.median_rounds,
            "round_limit_share": found.round_limit_share,
            **{name: figure.mean for name, figure in found.figures.items()},
            "ranges": {name: (figure.low, figure.high) for name, figure in found.figures.items()},
        }
        print(json.dumps(summary))
        return
    names = [captain.name for captain in captains]
    played_by = names[0] if scenario.game.cooperative else "{} as red and {} as blue".format(*names)
    print(f"{scenario.name}: {games:,} games, played by {played_by}")
    for name, figure in found.figures.items():
        print(_line(name, figure))
    if not scenario.game.cooperative:
        print(f"  {'rounds':<28}{found.median_rounds:8g}   (the median)")
