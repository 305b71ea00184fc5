"""Improve a doctrine's numbers by playing small variations of it against every doctrine.

    python benchmarks/tune_doctrine.py line --rounds 8

Each game gets its own variation, and each number moves the way that went with winning.
"""

import argparse

import numpy as np

import naval_env
from naval_agents.scripted import ScriptedPolicy
from naval_agents.scripted.doctrine import Doctrine, doctrine_names, pack_doctrines

FIELDS = Doctrine.layout.names
SPREAD = 0.5
STEP = 6.0
DRAW = 0.4
"""A little under a half, so that it does not learn to stall."""


class PerGame(ScriptedPolicy):
    def __init__(self, doctrines):
        super().__init__()
        self.doctrines = doctrines

    def doctrines_for(self, _batch):
        return self.doctrines


def play(scenario, numbers, rivals, rng):
    """The score of each row of `numbers`, in one game each."""
    games = len(numbers)
    rows, sides = np.arange(games), np.arange(games) % 2
    doctrines = np.repeat(rivals[rng.integers(len(rivals), size=games), None], 3, axis=1)
    for column, field in enumerate(FIELDS):
        doctrines[field][rows, sides] = np.clip(np.round(numbers[:, column]), 0, 2000)
    batch = naval_env.batch(scenario, games, int(rng.integers(1 << 32)), restart=False)
    step, script = batch.reset(), PerGame(doctrines)
    while not step.done.all():
        batch.step(script.act_batch(batch, ~step.done), where=~step.done)
    return np.where(step.winner == sides, 1, np.where(step.winner < 0, DRAW, 0))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("doctrine", choices=doctrine_names())
    parser.add_argument("--scenarios", nargs="+", default=naval_env.scenarios("battle"))
    parser.add_argument("--fixed", nargs="*", default=[], help="numbers that define its style")
    parser.add_argument("--games", type=int, default=512, help="a scenario, each round")
    parser.add_argument("--rounds", type=int, default=8)
    args = parser.parse_args()
    rng, rivals = np.random.default_rng(0), pack_doctrines(tuple(doctrine_names()))
    own = doctrine_names().index(args.doctrine)
    centre = np.array([rivals[own][field] for field in FIELDS], float)
    free = np.array([field not in args.fixed for field in FIELDS])
    for _ in range(args.rounds):
        slope, scores = np.zeros(len(FIELDS)), []
        for scenario in args.scenarios:
            noise = rng.standard_normal((args.games, len(FIELDS))) * free
            score = play(scenario, centre * np.exp(SPREAD * noise), rivals, rng)
            scores.append(score.mean())
            for side in (0, 1):
                slope += (score[side::2] - score[side::2].mean()) @ noise[side::2]
        centre *= np.exp(STEP * slope / (args.games * len(args.scenarios)))
        rivals[own] = tuple(np.round(centre).clip(0, 2000))
        numbers = ", ".join(f"{f}: {n:.0f}" for f, n in zip(FIELDS, centre, strict=True))
        print(f"{np.mean(scores):.3f}  {numbers}", flush=True)


if __name__ == "__main__":
    main()
