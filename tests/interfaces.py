"""One way to drive every interface, so that a test is written once for all five."""

from typing import NamedTuple

import numpy as np

import naval_agents
import naval_env
from naval_training.vec_env import NavalVecEnv

SCRIPTED = naval_agents.load("scripted")


class Frame(NamedTuple):
    """What the learners' side is shown. The reward is for the step that led here."""

    observation: np.ndarray
    mask: np.ndarray
    info: dict
    reward: float = 0.0
    terminated: bool = False
    truncated: bool = False

    @property
    def ended(self):
        return self.terminated or self.truncated


class Aec:
    def __init__(self, scenario, side="red", **options):
        self.env = naval_env.env(scenario, side=side, **options)

    def reset(self, seed):
        self.env.reset(seed=seed)
        return self._frame(0.0)

    def step(self, action):
        agent = self.env.agent_selection
        self.env.step(action)
        return self._frame(self.env.rewards[agent], None if self.env.acting_agent else agent)

    def _frame(self, reward, agent=None):
        env, agent = self.env, agent or self.env.agent_selection
        flags = env.terminations[agent], env.truncations[agent]
        return Frame(*env.observe(agent).values(), env.infos[agent], reward, *flags)


class Parallel:
    def __init__(self, scenario, side="red", **options):
        self.env = naval_env.parallel_env(scenario, side=side, **options)

    def reset(self, seed):
        observations, infos = self.env.reset(seed=seed)
        return Frame(*observations[self.env.acting_agent].values(), infos[self.env.acting_agent])

    def step(self, action):
        agent = self.env.acting_agent
        observations, *outcome, infos = self.env.step({agent: action})
        shown = self.env.acting_agent or agent
        return Frame(*observations[shown].values(), infos[shown], *(by[agent] for by in outcome))


class Gym:
    def __init__(self, scenario, **options):
        self.env = naval_env.gym_env(scenario, **options)

    def reset(self, seed):
        observation, info = self.env.reset(seed=seed)
        return Frame(observation, self.env.action_masks(), info)

    def step(self, action):
        observation, *outcome, info = self.env.step(action)
        return Frame(observation, self.env.action_masks(), info, *outcome)


class Vector:
    def __init__(self, scenario, **options):
        self.env = naval_env.vector_env(scenario, 1, **options)

    def reset(self, seed):
        observations, infos = self.env.reset(seed=[seed])
        return Frame(observations[0], self.env.action_masks()[0], infos)

    def step(self, action):
        observations, *outcome, infos = self.env.step(np.array([action]))
        outcome = (column.item() for column in outcome)
        return Frame(observations[0], self.env.action_masks()[0], infos, *outcome)


class Sb3:
    def __init__(self, scenario, side="red", reward="sparse", **options):
        self.env = NavalVecEnv(scenario, size=1, side=side, reward=reward, **options)

    def reset(self, seed):
        # Stable-Baselines3 has no way to name a game.
        self.env.seed(seed)
        self.env.episodes.begin(seeds=[seed])
        return Frame(self.env.batch.last.observation[0].copy(), self.env.action_masks()[0], {})

    def step(self, action):
        (observation,), (reward,), (done,), (info,) = self.env.step(np.array([action]))
        observation, cut = (
            info.get("terminal_observation", observation),
            info.get("TimeLimit.truncated"),
        )
        flags = bool(done and not cut), bool(cut)
        return Frame(observation, self.env.action_masks()[0], info, float(reward), *flags)


DRIVERS = [Aec, Parallel, Gym, Vector, Sb3]


def by_script(driver, _frame):
    return SCRIPTED.act(driver.env)


def at_random(seed):
    rng = np.random.default_rng(seed)
    return lambda _driver, frame: int(rng.choice(np.flatnonzero(frame.mask)))


def passing(_driver, frame):
    return int(frame.mask.argmax())


def play_on(driver, frame, choose):
    frames = [frame]
    while not frames[-1].ended:
        frames.append(driver.step(choose(driver, frames[-1])))
    return frames


def play(driver, seed, choose=by_script):
    return play_on(driver, driver.reset(seed), choose)


def story(frames):
    """What must be equal when two episodes are the same."""
    return [(frame.observation.tobytes(), *frame[3:]) for frame in frames]
