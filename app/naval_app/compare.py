"""`naval eval`."""

from __future__ import annotations

import json

import naval_agents
from naval_app.progress import progress_bar
from naval_env import load_scenario


def compare(a: str, b: str, source: str, games: int, seed: int, as_json: bool) -> None:
    scenario, first, second = load_scenario(source), naval_agents.load(a), naval_agents.load(b)
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        found = naval_agents.evaluate(
            first, second, scenario, games, seed, lambda n: bar.advance(task, n)
        )
    if as_json:
        print(json.dumps({"a": a, "b": b, "scenario": source, "seed": seed, **found.as_dict()}))
        return
    low, high = found.ci95
    print(
        f"{first.name} against {second.name}: {scenario.name}, {games:,} games with sides swapped"
    )
    print(f"  score        {found.score:.3f} (95% interval {low:.3f} to {high:.3f})")
    print(f"  results      {found.wins:,} won, {found.draws:,} drawn, {found.losses:,} lost")
    print(f"  mean reward  {found.reward_a:+.3f}")
    print(
        f"  rounds       median {found.median_rounds:g}; {found.round_limit_share:.1%} reached the limit"
    )
