"""The blind twin, and the job that trains and scores a baseline."""

import numpy as np
import pytest
import torch

import naval_env
from benchmarks.baselines import Learner, train_and_score
from naval_agents import load
from naval_training.blind import Blindfold, blind_view
from naval_training.prize import PrizeShaping, is_capture
from naval_training.vec_env import NavalVecEnv

pytestmark = pytest.mark.compiled


def test_a_blind_learner_is_shown_only_its_mask_and_its_step_count():
    env = Blindfold(NavalVecEnv("duel", [load("scripted")], size=4))
    seen, steps, ended = env.reset(), np.zeros(4, np.int64), 0
    while ended < 4:
        masks = np.stack(env.env_method("action_masks"))
        assert (seen == blind_view(masks, steps)).all()
        seen, _, done, _ = env.step(masks.argmax(axis=1))
        steps, ended = np.where(done, 0, steps + 1), ended + done.sum()
    assert len(np.unique(blind_view(np.ones((2000, 1), bool), np.arange(2000)), axis=0)) == 2000


def test_it_is_scored_with_the_same_count_of_its_own_steps():
    shown, batch = [], naval_env.batch("duel", 2)
    masks = batch.reset().action_mask

    def network(seen):
        shown.append(seen.numpy())
        return (torch.zeros(len(seen), masks.shape[1]),)

    learner = Learner("blind", network)
    for where in ([True, False], [True, False], [True, True]):
        learner.act_batch(batch, where)
    assert (shown[-1] == blind_view(masks, np.array([2, 0]))).all()


@pytest.mark.parametrize("learner", ["seeing", "blind"])
def test_a_baseline_trains_and_plays_legally(tmp_path, learner):
    found = train_and_score("boarding", learner, 0, 1, 4, tmp_path)
    assert (found["scripted"]["games"], found["scripted"]["illegal_actions"]) == (4, 0)


def test_taking_the_prize_pays_the_attacker_and_charges_the_defender():
    names = ("boarding", "duel", "open_sea", "storm")
    assert [name for name in names if is_capture(naval_env.load_scenario(name))] == ["boarding"]
    script = load("scripted")
    shaped, plain = (NavalVecEnv("boarding", [script], size=32) for _ in range(2))
    env, extra = PrizeShaping(shaped), np.zeros(32)
    env.reset(), plain.reset()
    for _ in range(60):
        actions = script.act_batch(plain.batch)
        extra += env.step(actions)[1] - plain.step(actions)[1]
    attacking = plain.batch.last.side == 0
    assert extra[attacking].mean() > 1 > -1 > extra[~attacking].mean()
