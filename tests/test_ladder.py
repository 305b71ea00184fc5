"""The difficulties: each beats the one below, and errs as a captain would."""

from itertools import pairwise

import numpy as np
import pytest

import naval_env
from naval_agents import DIFFICULTIES, evaluate, load
from naval_agents.ladder import mark_quitting
from naval_env.battle.actions import Action
from naval_env.battle.terms import Motive, Status

pytestmark = pytest.mark.compiled
RUNGS = list(pairwise(("random", *DIFFICULTIES[:-1])))


@pytest.mark.parametrize(("lower", "higher"), RUNGS)
@pytest.mark.parametrize(
    ("name", "games"), [("duel", 160), ("storm", 600), ("chase", 1500), ("voyage", 300)]
)
def test_each_level_beats_the_one_below(name, games, lower, higher):
    found = evaluate(higher, lower, name, games)
    assert (found.score >= 0.6, found.illegal_actions) == (True, 0), found.score


def positions(name, steps, size=64):
    """The batch at each step of games that `easy` plays, with what it and `hard` would do."""
    batch, easy, hard = naval_env.batch(name, size), load("easy"), load("hard")
    batch.reset()
    for _ in range(steps):
        erring = easy.act_batch(batch)
        yield batch, erring, hard.act_batch(batch)
        batch.step(erring)


def test_easy_never_leaves_a_battle_unless_hard_would():
    offered = 0
    for batch, erring, sound in positions("open_sea", 400):
        rows, quitting = np.arange(batch.size), np.zeros_like(batch.last.action_mask)
        mark_quitting(batch.states, rows, quitting)
        assert (erring == sound)[quitting[rows, erring] | quitting[rows, sound]].all()
        offered += (quitting & batch.last.action_mask).sum()
    assert offered > 100


def test_the_actions_marked_as_quitting_are_those_that_quit():
    batch, left = naval_env.batch("duel", 128, restart=False), 0
    batch.reset()
    batch.states["agents"]["motive"] = Motive.ESCAPE
    rows = np.arange(batch.size)
    for _ in range(300):
        actions, agents = batch.sample_actions(), batch.last.agent.copy()
        quitting = np.zeros_like(batch.last.action_mask)
        mark_quitting(batch.states, rows, quitting)
        steered = ~batch.last.done & (actions > Action.PASS) & (actions < Action.FLEE)
        batch.step(actions)
        gone = batch.states["agents"]["status"][rows, agents] == Status.ESCAPED
        assert gone[steered & quitting[rows, actions]].all()
        left += (steered & quitting[rows, actions]).sum()
    assert left > 10


def test_its_faults_are_a_captains():
    pairs = np.hstack([[erring, sound] for _, erring, sound in positions("fleet", 300, 32)])
    erring, sound = pairs[:, pairs[0] != pairs[1]]
    duty = (sound >= Action.INSPIRE) & (sound <= Action.COMMAND)
    assert duty.any()
    assert (erring[duty] == Action.PASS).all()
    assert (erring[sound == Action.FIRE_AT_FOE_1] == Action.FIRE_AT_FOE_0).mean() > 0.5
    assert (erring[(sound > Action.PASS) & (sound < Action.FLEE)] < Action.FLEE).all()


def test_its_faults_are_the_same_in_a_batch_and_alone():
    easy = load("easy")
    for batch, erring, _ in positions("skirmish", 30, 8):
        for row in range(0, batch.size, 3):
            assert easy.act_batch(batch, np.arange(batch.size) == row)[row] == erring[row]
