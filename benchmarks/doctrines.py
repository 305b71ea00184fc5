"""Find the strongest doctrine for each side of each scenario, for `strongest` in doctrines.yaml.

    python benchmarks/doctrines.py --games 400

Every doctrine plays every other, itself included. The table gives each one's mean score.
"""

import argparse
from itertools import product

import numpy as np

import naval_agents
import naval_env
from naval_agents.matches import play_games
from naval_agents.scripted.doctrine import doctrine_names

FIRST_SEED = 1_000_000
"""Apart from the seeds that results are published on."""


def red_scores(scenario, games):
    """[red's doctrine, blue's doctrine]."""
    policies = [naval_agents.load(name) for name in doctrine_names()]
    seeds, as_red = FIRST_SEED + np.arange(games), np.zeros(games, int)
    winners = [
        play_games(*pair, scenario, seeds, as_red)["winner"] for pair in product(policies, repeat=2)
    ]
    scores = [np.where(winner < 0, 0.5, winner == 0).mean() for winner in winners]
    return np.reshape(scores, (len(policies), -1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=naval_env.scenarios("battle"))
    parser.add_argument("--games", type=int, default=400, help="for each pair")
    args = parser.parse_args()
    names = doctrine_names()
    print("| Scenario | Side |", " | ".join(names), "|")
    for scenario in args.scenarios:
        scores = red_scores(naval_env.load_scenario(scenario), args.games)
        for side, means in (("red", scores.mean(axis=1)), ("blue", 1 - scores.mean(axis=0))):
            cells = [f"**{mean:.2f}**" if mean == means.max() else f"{mean:.2f}" for mean in means]
            print(f"| {scenario} | {side} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
