"""The AEC environment's agents, spaces and messages."""

import numpy as np
import pytest

import naval_agents
import naval_env
from naval_env import NavalError

pytestmark = pytest.mark.compiled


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


def test_observing_a_waiting_agent_changes_nothing():
    env, twin, script = (
        naval_env.env("boarding"),
        naval_env.env("boarding"),
        naval_agents.load("scripted"),
    )
    env.reset(seed=1)
    twin.reset(seed=1)
    while env.acting_agent:
        assert env.observe(env.agents[0])["action_mask"].any()
        np.testing.assert_equal(env.last(), twin.last())
        for each in (env, twin):
            each.step(script.act(each))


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
