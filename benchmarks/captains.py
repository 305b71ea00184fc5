"""How fast captains learn and how fast they answer, on one core.

    python -m benchmarks.captains

A training sample is one decision of the learner's, played and then learnt from by each trainer's
own recipe. Both go on from the `hard` network.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import torch

import naval_agents
import naval_env
from benchmarks.jobs import table
from naval_env.battle.terms import Kind
from naval_training.budget import Budget
from naval_training.export import from_onnx
from naval_training.league.recipe import LEAGUE, Recipe
from naval_training.league.team import Team
from naval_training.league.trainer import League
from naval_training.network import Network
from naval_training.ppo import train_ppo

SECONDS, TURNS = 15, 24


def trained() -> Network:
    """A network that plays properly, since how long a game lasts changes what a step costs."""
    return from_onnx(naval_agents.load("hard").for_game("battle").path)


def league_rate(scenario):
    league = League(trained(), [scenario], LEAGUE, {}, Recipe(lessons=0), (0,), Team("cpu"))
    league.update(0.99)
    steps, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        steps += league.update(0.99)[0]
    return steps / spent


def ppo_rate(scenario):
    marks = []
    budget = Budget(SECONDS / 60, on_progress=lambda b: marks.append((b.spent, b.seconds)))
    with tempfile.TemporaryDirectory() as logs:
        opponents = [naval_agents.load("scripted")]
        train_ppo(scenario, opponents, budget, 0, Path(logs), network=lambda *_: trained())
    return (marks[-1][0] - marks[0][0]) / (marks[-1][1] - marks[0][1])


def thinking(policy, scenario):
    """Seconds for each whole turn of a vessel's, in two games' openings."""
    turns, batch = {}, naval_env.batch(scenario, 1, restart=False)
    for seed in range(2):
        step = batch.reset([seed])
        policy.act_batch(batch)
        while not step.done[0] and len(turns) <= TURNS * (seed + 1):
            start = time.perf_counter()
            actions = policy.act_batch(batch)
            spent = time.perf_counter() - start
            agent = batch.states[0].agents[step.agent[0]]
            if agent.kind == Kind.VESSEL:
                turn = seed, int(step.round[0]), agent.id
                turns[turn] = turns.get(turn, 0) + spent
            batch.step(actions)
    return np.array(list(turns.values()))


def main():
    torch.set_num_threads(1)
    rows = []
    for name in ("duel", "fleet"):
        ours, theirs = (rate(naval_env.load_scenario(name)) for rate in (league_rate, ppo_rate))
        rows.append([f"`{name}`", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}"])
    print(table(["Scenario", "League, samples/s", "MaskablePPO", "Ratio"], rows))
    rows = []
    for name in ("duel", "fleet", "armada"):
        hard, deadly = (thinking(naval_agents.load(level), name) for level in ("hard", "deadly"))
        times = [f"{1000 * t.mean():,.1f} ({1000 * t.max():,.1f})" for t in (hard, deadly)]
        rows.append([f"`{name}`", *times])
    print(table(["A ship's whole turn, ms: mean (longest)", "`hard`", "`deadly`"], rows))


if __name__ == "__main__":
    main()
