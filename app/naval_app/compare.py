"""`naval eval`."""

from __future__ import annotations

import json
from dataclasses import asdict

import naval_agents
from naval_app.progress import counting_games
from naval_env import load_scenario, with_handovers


def compare(
    a: str, b: str, source: str, games: int, seed: int, handovers: bool | None, as_json: bool
) -> None:
    scenario = with_handovers(load_scenario(source), handovers)
    first, second = naval_agents.load(a), naval_agents.load(b)
    cooperative = scenario.game.cooperative
    with counting_games(2 * games if cooperative else games) as progress:
        found = naval_agents.evaluate(first, second, scenario, games, seed, progress)
    if as_json:
        print(json.dumps({"a": a, "b": b, "scenario": source, "seed": seed, **asdict(found)}))
        return
    how = "each, on the same seeds" if cooperative else "with sides swapped"
    gap = ""
    if found.reward_gap_ci95:
        gap = " (95% interval of the gap {:+.3f} to {:+.3f})".format(*found.reward_gap_ci95)
    low, high = found.ci95
    limit = f"{found.round_limit_share:.1%} reached the limit"
    print(f"{first.name} against {second.name}: {scenario.name}, {games:,} games {how}")
    print(f"  score    {found.score:.3f} (95% interval {low:.3f} to {high:.3f})")
    print(f"  results  {found.wins:,} won, {found.draws:,} drawn, {found.losses:,} lost")
    print(f"  reward   {found.reward_a:+.3f} against {found.reward_b:+.3f}{gap}")
    print(f"  rounds   median {found.median_rounds:g}; {limit}")
