"""The AEC environment, against PettingZoo's own tests and the mistakes that others have made."""

import copy
import pickle
import random
import warnings
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import naval_agents
import naval_env
from naval_env import NavalError

pytestmark = pytest.mark.compiled

# PettingZoo exempts only its own environments, by name, from these about a masked observation.
ABOUT_DICT_OBSERVATIONS = (
    "Observation is not a NumPy array",
    "Observation space for each agent probably should be",
)


def legal(env, rng):
    observation, _, terminated, _, _ = env.last()
    return None if terminated else int(rng.choice(np.flatnonzero(observation["action_mask"])))


def play_out(env, rng):
    """What each agent was shown, in order."""
    shown = []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        shown.append((agent, observation["observation"].tobytes(), reward, terminated, truncated))
        env.step(legal(env, rng))
    return shown


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_pettingzoos_api_test(scenario):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for message in ABOUT_DICT_OBSERVATIONS:
            warnings.filterwarnings("ignore", message)
        api_test(naval_env.env(scenario), num_cycles=100)


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_pettingzoos_seed_test(scenario):
    seed_test(lambda: naval_env.env(scenario), num_cycles=50)


def test_a_duels_agents_are_its_ships_officers_and_crews():
    posts = [
        "ship",
        "captain",
        "first_mate",
        "pilot",
        "master_gunner",
        "shipwright",
        "bosun",
        "surgeon",
    ]
    roles = [*posts, *(f"crew_{n}" for n in range(5))]
    names = [f"{side}_0_{role}" for side in ("red", "blue") for role in roles]
    assert naval_env.env("duel").possible_agents == names


def test_every_battle_has_the_same_spaces():
    envs = [naval_env.env(name) for name in naval_env.scenarios("battle")]
    for env in envs:
        assert env.action_space(
            "red_0_ship" if env is envs[0] else env.possible_agents[-1]
        ) == envs[0].action_space("red_0_ship")
        assert env.observation_space(env.possible_agents[-1]) == envs[0].observation_space(
            "red_0_ship"
        )


def test_the_open_seas_agents_are_always_among_the_possible_ones():
    env, line_ups = naval_env.env("open_sea"), set()
    for seed in range(150):
        env.reset(seed)
        assert set(env.agents) <= set(env.possible_agents)
        line_ups.add(tuple(env.agents))
    assert len(line_ups) > 100


@pytest.mark.parametrize("winner", ["red", "blue"])
def test_everyone_is_paid_once_at_the_end_and_the_winner_gains(winner):
    env = naval_env.env("fleet")
    env.reset(seed=3)
    policies = {True: naval_agents.load("scripted"), False: naval_agents.load("random")}
    through_last, through_rewards, endings = Counter(), Counter(), Counter()
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        assert observation["action_mask"].any()
        assert (truncated, list(info)) == (False, ["illegal_actions"])
        through_last[agent] += reward
        endings[agent] += terminated
        env.step(None if terminated else policies[agent.startswith(winner)].act(env))
        through_rewards.update(env.rewards)
    assert endings == dict.fromkeys(env.possible_agents, 1)
    assert through_last == through_rewards
    assert all((paid >= 0.5) == agent.startswith(winner) for agent, paid in through_last.items())
    assert through_last["red_3_crew_0"] == -through_last["blue_0_ship"]


def test_the_round_limit_ends_a_game_and_does_not_truncate_it():
    env = naval_env.env("duel")
    env.reset(seed=0)
    while not env.last()[2]:
        env.step(0)
    assert env.batch.last.round[0] == 30
    assert not any(env.truncations.values())


def test_what_an_agent_was_shown_is_its_own_to_keep_or_spoil():
    env, twin = naval_env.env("duel"), naval_env.env("duel")
    env.reset(seed=1)
    twin.reset(seed=1)
    kept = env.last()[0]
    before = copy.deepcopy(kept)
    for array in env.last()[0].values():
        array[:] = 0
    env.observe("blue_0_bosun")
    assert play_out(env, np.random.default_rng(0)) == play_out(twin, np.random.default_rng(0))
    assert all((kept[key] == before[key]).all() for key in kept)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_with_the_same_game(clone):
    env, rng = naval_env.env("boarding"), np.random.default_rng(0)
    env.reset(seed=2)
    for _ in range(40):
        env.step(legal(env, rng))
    twin = clone(env)
    assert play_out(twin, np.random.default_rng(1)) == play_out(env, np.random.default_rng(1))


def test_it_leaves_the_global_generators_alone():
    env, before = naval_env.env("duel"), (random.getstate(), np.random.get_state()[1].tobytes())
    env.reset()
    play_out(env, np.random.default_rng(0))
    assert (random.getstate(), np.random.get_state()[1].tobytes()) == before


@pytest.mark.parametrize("action", [150, -1, 10_000, 2**80])
def test_an_illegal_action_passes_and_is_counted(action):
    env, passing, strict = (naval_env.env("duel", strict=n == 2) for n in range(3))
    for each in (env, passing, strict):
        each.reset(seed=0)
    agent = env.agent_selection
    env.step(action)
    passing.step(0)
    assert env.infos[agent] == {"illegal_actions": 1}
    assert (env.last()[0]["observation"] == passing.last()[0]["observation"]).all()
    with pytest.raises(NavalError, match=f"not legal for {agent}"):
        strict.step(action)
    assert strict.agent_selection == agent


def test_misuse_gets_a_plain_message():
    env = naval_env.env("duel")
    with pytest.raises(NavalError, match="reset"):
        env.step(0)
    with pytest.raises(NavalError, match="seed is a whole number"):
        env.reset(seed=-1)
    env.reset()
    with pytest.raises(NavalError, match="whole number"):
        env.step(None)
    with pytest.raises(NavalError, match="Did you mean 'duel'"):
        naval_env.env("dual")


@pytest.mark.parametrize("scenario", naval_env.scenarios())
def test_it_draws_as_text(scenario):
    env = naval_env.env(scenario, render_mode="ansi")
    env.reset(seed=0)
    lines = env.render().splitlines()
    assert len(lines) > 2
    assert max(map(len, lines)) <= 80
