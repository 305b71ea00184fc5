"""Mistakes that other environments and wrappers have made. Each docstring names the reports.

test_training.py has those about learning: contrib#195 and contrib#322.
"""

import copy
import pickle
import random
from collections import Counter
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as vector_wrappers
from pettingzoo.utils import wrappers as zoo_wrappers
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common import vec_env as sb3
from stable_baselines3.common.monitor import Monitor

import naval_env
from naval_env.battle.actions import Action
from naval_env.battle.terms import Kind, Status
from naval_training.vec_env import NavalVecEnv
from tests.interfaces import (
    DRIVERS,
    SCRIPTED,
    Sb3,
    at_random,
    by_script,
    passing,
    play,
    play_on,
    story,
)

pytestmark = pytest.mark.compiled
every_interface = pytest.mark.parametrize("kind", DRIVERS)

DOOMED_CONSORT = {"red": ["galleon", {"class": "caravel", "hp": 1}], "blue": ["galleon"] * 2}
WRECK = {"class": "caravel", "hp": 1}
HEAD_ON = {
    "red": WRECK | {"at": "M20", "facing": "east"},
    "blue": WRECK | {"at": "T20", "facing": "west"},
    "rules": {"ram_style": "duel"},
}


def sunk(battle):
    agents = battle.agents[: battle.count.agents]
    return [a.id for a in agents if a.kind == Kind.VESSEL and a.status == Status.LOST]


def legal(masks, rng):
    return np.where(masks, rng.random(masks.shape), -1).argmax(axis=-1)


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_whatever_a_mask_allows_is_accepted_and_the_rest_is_counted(scenario):
    """contrib#200."""
    env, rng = naval_env.vector_env(scenario, 16, "either", "random"), np.random.default_rng(0)
    _, infos = env.reset(seed=0)
    for _ in range(300):
        *_, terminated, _, infos = env.step(legal(infos["action_mask"], rng))
    assert not env.batch.last.illegal_actions.any()
    *_, infos = env.step(infos["action_mask"].argmin(axis=1))
    assert (infos["illegal_actions"] == ~terminated).all()


@pytest.mark.filterwarnings("ignore:Training and eval env are not of the same type")
def test_evaluating_saving_and_loading_make_no_illegal_move(tmp_path):
    """contrib#212 and contrib#226. A strict env would raise."""
    strict = Monitor(naval_env.gym_env("duel", strict=True, max_steps=40))
    games = NavalVecEnv("duel", size=8, strict=True)
    model = MaskablePPO("MlpPolicy", games, n_steps=8, n_epochs=1, seed=0)
    examiner = MaskableEvalCallback(strict, n_eval_episodes=2, eval_freq=8, verbose=0)
    model.learn(64, examiner).save(tmp_path / "model")
    loaded, (observation, _) = MaskablePPO.load(tmp_path / "model"), strict.reset(seed=0)
    for _ in range(20):
        action, _ = loaded.predict(observation, action_masks=get_action_masks(strict))
        observation, *_, info = strict.step(action)
    assert (len(strict.get_episode_lengths()), info["illegal_actions"]) == (2, 0)


def test_masks_are_the_same_in_a_spawned_process():
    """contrib#49."""
    makers, rng = [partial(naval_env.gym_env, "duel", opponent="random")], np.random.default_rng(0)
    here, there = sb3.DummyVecEnv(makers), sb3.SubprocVecEnv(makers, start_method="spawn")
    try:
        for env in (here, there):
            env.seed(5)
            env.reset()
        for _ in range(300):
            masks = get_action_masks(here)
            assert (masks == get_action_masks(there)).all()
            actions = legal(masks, rng)
            assert (here.step(actions)[0] == there.step(actions)[0]).all()
    finally:
        there.close()


@every_interface
def test_play_goes_on_after_a_sinking_and_no_mask_is_empty(kind):
    """rl#1471 and rl#3702."""
    driver, after_sinking = kind(DOOMED_CONSORT), []

    def watchful(driver, frame):
        after_sinking.append(bool(sunk(driver.env.batch.states[0])))
        return by_script(driver, frame)

    frames = play(driver, 0, watchful)
    assert sum(after_sinking) > 5
    assert frames[-1].terminated
    assert all(frame.mask.any() for frame in frames)


def test_parallel_steps_share_their_keys_and_end_each_agent_once():
    """PettingZoo#1460, ray#4139 and rl#1471."""
    env, endings = naval_env.parallel_env(DOOMED_CONSORT), Counter()
    env.reset(seed=0)
    while cast := list(env.agents):
        answer = env.step({env.acting_agent: SCRIPTED.act(env)})
        observations, _, terminations, _, infos = answer
        assert [list(part) for part in answer] == [cast] * 5
        for agent, seen in observations.items():
            assert (
                seen["action_mask"].sum() > 1 if infos[agent]["acting"] else seen["action_mask"][0]
            )
            assert seen["observation"].any() == (infos[agent]["acting"] or terminations[agent])
        endings.update(terminations)
    assert sunk(env.batch.states[0])
    assert endings == dict.fromkeys(env.possible_agents, 1)
    with pytest.raises(naval_env.NavalError, match="reset"):
        env.step({})


@pytest.mark.parametrize("reward", ["sparse", "shaped"])
def test_each_agents_rewards_reach_it_once_through_last(reward):
    """PettingZoo#355, tianshou#900 and ray#4139."""
    env = naval_env.env(DOOMED_CONSORT, reward=reward)
    env.reset(seed=0)
    through_last, through_rewards, endings = Counter(), Counter(), Counter()
    for agent in env.agent_iter():
        observation, paid, terminated, _, _ = env.last()
        assert observation["action_mask"].any()
        through_last[agent] += paid
        endings[agent] += terminated
        env.step(None if terminated else SCRIPTED.act(env))
        through_rewards.update(env.rewards)
    battle = env.batch.states[0]
    assert "red_1_ship" in [env.batch.agent_names()[ship] for ship in sunk(battle)]
    assert endings == dict.fromkeys(env.possible_agents, 1)
    assert through_last == pytest.approx(dict(through_rewards))
    assert through_last["red_1_ship"] == pytest.approx(-through_last["blue_0_pilot"])
    assert through_last["red_1_ship"] != 0


@every_interface
def test_the_last_ships_may_sink_together(kind):
    """PettingZoo#317."""
    wrecks = []

    def ram(_observation, mask):
        wanted = (Action.RAM, Action.TARGET_FOE_0, Action.AHEAD_1 + 2, Action.AHEAD_1)
        return next((action for action in wanted if mask[action]), mask.argmax())

    def note_wrecks(_before, _action, after, _side):
        wrecks.append(len(sunk(after)))
        return after.result.reward

    driver = kind(HEAD_ON, opponent=lambda _seen, mask: mask.argmax(), reward=note_wrecks)
    for seed in range(20):
        last = play(driver, seed, lambda _driver, frame: int(ram(*frame[:2])))[-1]
        if wrecks[-1] == 2:
            break
    assert wrecks[-2:] == [0, 2]
    assert (last.terminated, last.reward) == (True, 0)
    assert not driver.reset(0).ended


@every_interface
@pytest.mark.parametrize("side", ["red", "blue"])
def test_the_winners_own_step_carries_its_reward(kind, side):
    """PettingZoo#1147."""
    frames = play(kind("fleet", side=side, opponent="random"), 3)
    assert frames[-1].reward >= 0.5
    assert not any(frame.reward for frame in frames[:-1])
    assert play(kind("fleet", side=side), 3, at_random(0))[-1].reward <= -0.5


@every_interface
def test_only_a_step_cap_truncates(kind):
    """PettingZoo#1126."""
    idle = {"opponent": lambda _seen, mask: mask.argmax(), "rules": {"round_limit": 3}}
    whole = play(kind("duel", **idle), 0, passing)
    assert (whole[-1].terminated, whole[-1].truncated) == (True, False)
    left = naval_env.env("duel").observation_slices["battle.rounds_left"]
    assert whole[0].observation[left] > whole[-1].observation[left] == 0
    cut = play(kind("duel", max_steps=4, **idle), 0, passing)
    assert (len(cut), cut[-1].terminated, cut[-1].truncated) == (5, False, True)
    just_enough = play(kind("duel", max_steps=len(whole) - 1, **idle), 0, passing)
    assert story(just_enough) == story(whole)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("max_steps", [None, 30])
def test_each_autoreset_mode_behaves_as_gymnasiums_own(mode, max_steps):
    """Gymnasium#1103 and SuperSuit#260. Each row is replayed by Gymnasium's own vector env."""
    options = {"max_steps": max_steps, "reward": "shaped", "rules": {"round_limit": 6}}
    ours, rng = (
        naval_env.vector_env("duel", 3, autoreset_mode=mode, **options),
        np.random.default_rng(0),
    )

    class SameSeeds(gymnasium.Wrapper):
        def __init__(self, row):
            super().__init__(naval_env.gym_env("duel", **options))
            self.row = row

        def reset(self, **_options):
            return self.env.reset(seed=int(ours.batch.last.seed[self.row]))

    makers = [partial(SameSeeds, row) for row in range(3)]
    theirs, endings = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode), 0
    assert ours.metadata["autoreset_mode"] == mode
    np.testing.assert_equal(ours.reset(seed=0), theirs.reset())
    for _ in range(120):
        actions = legal(ours.action_masks(), rng)
        answer, expected = ours.step(actions), theirs.step(actions)
        ended = answer[2] | answer[3]
        for info in (answer[4], expected[4]):
            if "final_obs" in info:
                info["final_obs"] = np.stack(info["final_obs"][ended])
                info["final_info"] = {key: rows[ended] for key, rows in info["final_info"].items()}
        np.testing.assert_equal(answer, expected)
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            again = [env.reset(options={"reset_mask": ended})[0] for env in (ours, theirs)]
            np.testing.assert_equal(*again)
    assert endings >= 3


def test_gymnasiums_vector_wrappers_log_the_right_results():
    """PettingZoo#551, PettingZoo#661 and SuperSuit#260."""
    games = naval_env.vector_env(DOOMED_CONSORT, 4)
    env = vector_wrappers.NormalizeObservation(vector_wrappers.RecordEpisodeStatistics(games))
    env.reset(seed=0)
    logged, sinkings = [], 0
    while len(logged) < 4:
        observations, _, terminated, _, infos = env.step(SCRIPTED.act_batch(games.batch))
        assert (observations.shape, observations.dtype) == (games.observation_space.shape, "f4")
        assert (infos["action_mask"].dtype, infos["action_mask"].shape) == ("i1", (4, 156))
        sinkings += bool(sunk(games.batch.states[0])) and not terminated[0]
        for row in np.flatnonzero(terminated):
            result = games.batch.states[row].result
            assert infos["episode"]["r"][row] == infos["result"][row] == result.reward
            logged.append(infos["is_success"][row] == (result.winner == 0))
    assert sinkings and all(logged)


def test_stable_baselines_wrappers_keep_masks_and_log_the_right_results():
    """PettingZoo#551 and SuperSuit#260."""
    games, logged = NavalVecEnv("duel", "random", 4, reward="sparse"), []
    env = sb3.VecNormalize(games, norm_reward=False)
    env.reset()
    while len(logged) < 8:
        assert (get_action_masks(env).shape, get_action_masks(env).dtype) == ((4, 156), bool)
        observations, rewards, done, infos = env.step(SCRIPTED.act_batch(games.batch))
        assert (observations.shape[1:], observations.dtype) == (env.observation_space.shape, "f4")
        logged += [(infos[row], rewards[row]) for row in np.flatnonzero(done)]
    for info, reward in logged:
        assert (info["episode"]["r"], info["is_success"]) == (reward, reward >= 0.5)


def test_pettingzoos_wrappers_keep_the_observation():
    """PettingZoo#551."""
    env = zoo_wrappers.TerminateIllegalWrapper(naval_env.env("duel"), -1)
    env = zoo_wrappers.OrderEnforcingWrapper(zoo_wrappers.AssertOutOfBoundsWrapper(env))
    env.reset(seed=0)
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        assert (seen["observation"].dtype, seen["action_mask"].dtype) == ("f4", "i1")
        assert env.observation_space(agent).contains(seen) and not truncated
        env.step(None if terminated else SCRIPTED.act(env))
    assert env.unwrapped.batch.last.done[0]


@every_interface
def test_what_was_shown_is_the_callers_to_keep_or_spoil(kind):
    """SuperSuit#116 and tianshou#1309."""
    copies = []

    def keep(driver, frame):
        copies.append(copy.deepcopy(frame))
        return by_script(driver, frame)

    def spoil(driver, frame):
        for value in (frame.observation, frame.mask, *frame.info.values()):
            if isinstance(value, np.ndarray):
                value[...] = 1
        frame.info.update(dict.fromkeys(frame.info, 7))
        return by_script(driver, frame)

    kept = play(kind("duel"), 1, keep)
    np.testing.assert_equal(kept[:-1], copies)
    spoilt = play(kind("duel"), 1, spoil)
    assert (len(spoilt), story(spoilt[-1:])) == (len(kept), story(kept[-1:]))


def test_a_waiting_agents_placeholder_cannot_be_spoilt():
    """tianshou#1309."""
    env = naval_env.parallel_env("duel")
    observations, infos = env.reset(seed=0)
    first, second = [agent for agent in env.agents if not infos[agent]["acting"]][:2]
    with pytest.raises(ValueError, match="read-only"):
        observations[first]["action_mask"][0] = 0
    observations[first].clear()
    infos[first].clear()
    assert observations[second] and infos[second]
    assert all(seen["action_mask"].any() for seen in env.step({env.acting_agent: 0})[0].values())


@pytest.mark.parametrize("make", [naval_env.vector_env, NavalVecEnv])
def test_rows_roll_their_own_dice_and_one_seed_repeats_them_all(make):
    """SuperSuit#89."""

    def run(seed):
        env = make("duel", opponent="random")
        if make is NavalVecEnv:
            env.seed(seed)
        env.reset(**({} if make is NavalVecEnv else {"seed": seed}))
        for _ in range(60):
            observations = env.step(SCRIPTED.act_batch(env.batch))[0]
        return [row.tobytes() for row in observations]

    assert run(1) == run(1) != run(2)
    assert len(set(run(1))) > 250


@every_interface
def test_a_seed_repeats_a_game_without_the_global_generators(kind):
    """PettingZoo#1150."""
    before = (random.getstate(), np.random.get_state()[1].tobytes())
    driver = kind(["duel", "beast"], opponent="random")
    first, other, again = (story(play(driver, seed, at_random(0))) for seed in (4, 5, 4))
    assert first == again != other
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before


@every_interface
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("scenario", ["boarding", "chase", "storm", "voyage"])
def test_a_copy_goes_on_with_the_same_game_and_the_same_games_after_it(kind, clone, scenario):
    """PettingZoo#1307."""
    driver = kind(scenario, opponent="random", reward="shaped", render_mode="ansi")
    frame = driver.reset(2)
    for _ in range(2):
        frame = driver.step(by_script(driver, frame))
    endings, next_seeds = [], []
    for each in (clone(driver), driver):
        endings.append(story(play_on(each, frame, at_random(1))))
        each.env.reset()
        next_seeds.append(each.env.batch.last.seed[0])
    assert endings[0] == endings[1] and len(endings[0]) > 1
    assert next_seeds[0] == next_seeds[1]


@pytest.mark.parametrize("kind", [kind for kind in DRIVERS if kind is not Sb3])
def test_infos_have_the_same_keys_and_types_throughout(kind):
    """rl#453. Stable-Baselines3 alone tells an ending by the keys that appear with it."""
    shapes = {
        tuple((key, type(value), np.asarray(value).dtype) for key, value in frame.info.items())
        for max_steps in (None, 3)
        for frame in play(kind("duel", max_steps=max_steps), 0)
    }
    assert len(shapes) == 1
