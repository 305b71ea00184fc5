"""PettingZoo's, Gymnasium's and Stable-Baselines3's own tests, on every scenario."""

import os
import subprocess
import sys
from functools import partial

import gymnasium
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo
from stable_baselines3.common.env_checker import check_env as check_for_sb3

import naval_env
from naval_env.adapters.registration import VERSION

pytestmark = [pytest.mark.compiled, pytest.mark.filterwarnings("error")]
every_scenario = pytest.mark.parametrize("scenario", naval_env.scenarios())
# These tests stop long before a large battle does, so each is also run to a truncated end.
CUT_SHORT = {"max_steps": 12, "reward": "shaped"}


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@every_scenario
def test_pettingzoos_api_test(scenario):
    zoo.api_test(naval_env.env(scenario), num_cycles=100)
    zoo.api_test(naval_env.env(scenario, **CUT_SHORT), num_cycles=10)


@every_scenario
def test_pettingzoos_parallel_test(scenario):
    zoo.parallel_api_test(naval_env.parallel_env(scenario), num_cycles=20)
    if scenario == "open_sea":
        with pytest.warns(UserWarning, match="not all possible_agents"):
            zoo.parallel_api_test(naval_env.parallel_env(scenario, **CUT_SHORT))
    else:
        zoo.parallel_api_test(naval_env.parallel_env(scenario, **CUT_SHORT))


@every_scenario
def test_pettingzoos_seed_tests(scenario):
    zoo.seed_test(partial(naval_env.env, scenario), num_cycles=5)
    zoo.parallel_seed_test(partial(naval_env.parallel_env, scenario, **CUT_SHORT))


@every_scenario
def test_pettingzoos_state_test(scenario):
    zoo.state_test(naval_env.env(scenario), naval_env.parallel_env(scenario), num_cycles=5)


@every_scenario
def test_pettingzoos_render_test(scenario):
    def unhurried(render_mode):
        env = naval_env.env(scenario, render_mode, max_steps=1)
        env.metadata["render_fps"] = 1000
        return env

    zoo.render_test(unhurried, {"svg": lambda picture: picture.startswith("<svg")})


@every_scenario
def test_gymnasiums_checker(scenario):
    check_env(gymnasium.make(f"naval/{scenario}-v1"))


@every_scenario
def test_stable_baselines_checker(scenario):
    check_for_sb3(naval_env.gym_env(scenario))


@every_scenario
def test_each_scenario_is_registered_under_its_games_version(scenario):
    name, loaded = f"naval/{scenario}-v{VERSION}", naval_env.load_scenario(scenario)
    assert max(loaded.game.rules_version, loaded.game.observation_version) <= VERSION
    made = {
        naval_env.env: pettingzoo.make("aec", name),
        naval_env.parallel_env: pettingzoo.make("parallel", name),
        naval_env.gym_env: gymnasium.make(name),
        naval_env.vector_env: gymnasium.make_vec(name, 3),
    }
    for kind, env in made.items():
        assert (type(env), env.batch.scenario) == (kind, loaded)
    assert made[naval_env.vector_env].num_envs == 3


def test_the_registries_pass_options_on():
    env = pettingzoo.make("parallel", "naval/duel-v1", max_cycles=1, learners="ship")
    env.reset(seed=0)
    assert env.step({env.acting_agent: 0})[3] == {"red_0_ship": True, "blue_0_ship": True}
    env = gymnasium.make("naval/duel-v1", side="blue", opponent="random")
    env.reset(seed=0)
    assert env.acting_agent.startswith("blue")


@pytest.mark.parametrize(
    "imports",
    [
        "import naval_env, sys; assert 'numpy' not in sys.modules; import pettingzoo, gymnasium",
        "import gymnasium, naval_env, pettingzoo",
        "import pettingzoo, gymnasium, naval_env",
    ],
)
def test_registration_needs_only_the_import_in_any_order(imports):
    check = "gymnasium.spec('naval/duel-v1'); pettingzoo.spec('parallel', 'naval/storm-v1')"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-W", "error::UserWarning", "-c", f"{imports}; {check}"]
    finished = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")
