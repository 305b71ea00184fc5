"""The baseline table: MaskablePPO beside its blind twin, and the policies that need no training.

python -m benchmarks.baselines --workers 16
"""

import sys
from dataclasses import asdict
from functools import partial
from itertools import product

import numpy as np
import torch

from benchmarks.jobs import MISSING, Job, parser_for, read_job, run_jobs, table
from benchmarks.pairings import Match, scored
from naval_agents import Policy, evaluate, load
from naval_agents.policy import chosen_games
from naval_env import load_scenario
from naval_training.blind import Blindfold, blind_view
from naval_training.budget import Budget
from naval_training.ppo import train_ppo

SCENARIOS = ("fleet", "boarding", "duel")
YARDSTICKS = ("random", "scripted")
LEARNERS = {"seeing": "MaskablePPO", "blind": "MaskablePPO, blind"}


class Learner(Policy):
    """A network that has just been trained. It draws its actions as it did in training."""

    def __init__(self, name, network):
        self.name, self._network, self.observes = name, network, name == "seeing"
        self.seed(0)

    def seed(self, seed):
        """Every heat of an evaluation begins with this, so the step count starts again."""
        self._rng, self._steps = np.random.default_rng(seed), 0

    def act_batch(self, batch, where=None):
        rows, actions = chosen_games(batch, where), np.zeros(batch.size, np.int64)
        masks, self._steps = batch.last.action_mask[rows], self._steps + rows
        if self.observes:
            seen = batch.last.observation[rows]
        else:
            seen = blind_view(masks, self._steps[rows] - 1)
        with torch.no_grad():
            logits = self._network(torch.from_numpy(seen))[0].numpy()
        actions[rows] = np.where(
            masks, logits + self._rng.gumbel(size=masks.shape), -np.inf
        ).argmax(1)
        return actions


def train_and_score(scenario, learner, seed, steps, games, logs):
    budget, opponents = Budget(0, steps), [load(name) for name in YARDSTICKS]
    blindfold = {"wrapper": Blindfold} if learner == "blind" else {}
    network = train_ppo(load_scenario(scenario), opponents, budget, seed, logs, **blindfold)
    policy = Learner(learner, network)
    scores = {other: asdict(evaluate(policy, other, scenario, games)) for other in YARDSTICKS}
    return {"steps": budget.spent, "training_seconds": round(budget.seconds), **scores}


def trainings(scenario, learner, args):
    for seed in range(args.seeds):
        name = f"{learner}-{scenario}-{args.steps}-steps-seed-{seed}-{args.games}-games"
        settings = (seed, args.steps, args.games, args.out / "logs" / name)
        yield Job(name, partial(train_and_score, scenario, learner, *settings))


def fixed_match(policy, other, scenario, args):
    return Match(
        policy, other, (scenario,), args.search_games if policy == "rollout" else args.games
    )


def over_seeds(runs, other, figure, form):
    if None in runs:
        return MISSING
    values = [run[other][figure] for run in runs]
    return f"{np.mean(values):{form}} [{', '.join(f'{value:{form}}' for value in values)}]"


def rows(scenario, args):
    for policy in args.policies:
        if policy in LEARNERS:
            runs = [read_job(job, args.out) for job in trainings(scenario, policy, args)]
            scores = [over_seeds(runs, other, "score", ".3f") for other in YARDSTICKS]
            reward = over_seeds(runs, "scripted", "reward_a", "+.2f")
        else:
            found = [fixed_match(policy, o, scenario, args).result(args.out) for o in YARDSTICKS]
            scores = [scored(result) for result in found]
            reward = f"{found[-1].reward_a:+.2f}" if found[-1] else MISSING
        yield [f"`{scenario}`", LEARNERS.get(policy, f"`{policy}`"), *scores, reward]


def main(arguments=None):
    everyone = ["random", "blind", "seeing", "scripted", "rollout"]
    parser = parser_for(__doc__, "runs/baselines")
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS)
    parser.add_argument("--policies", nargs="+", choices=everyone, default=everyone)
    parser.add_argument("--steps", type=int, default=1_800_000, help="for each training")
    parser.add_argument("--seeds", type=int, default=3, help="trainings of each learner")
    parser.add_argument("--games", type=int, default=1000, help="for each score")
    parser.add_argument("--search-games", type=int, default=100, help="for each of rollout's")
    args = parser.parse_args(arguments)
    jobs = []
    for learner, scenario in product(LEARNERS, args.scenarios):
        jobs += trainings(scenario, learner, args) if learner in args.policies else []
    for policy, other, scenario in product(args.policies, YARDSTICKS, args.scenarios):
        jobs += [] if policy in LEARNERS else fixed_match(policy, other, scenario, args).jobs()
    sound = run_jobs(jobs, args)
    heading = ["Scenario", "Policy", "v random", "v scripted", "Reward v scripted"]
    print(table(heading, [row for name in args.scenarios[::-1] for row in rows(name, args)]))
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
