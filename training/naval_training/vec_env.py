"""Stable-Baselines3's vector interface over one batch: a learner on one side of every game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from naval_agents.matches import handover_player
from naval_agents.policy import Policy
from naval_env import NavalError
from naval_env.adapters.aec import observation_box
from naval_env.adapters.batch import Batch
from naval_env.catalogue import ScenarioSource, load_scenario
from naval_env.game import Side
from naval_env.records import NOBODY

MAX_IDLE_GAMES = 100


class NavalVecEnv(VecEnv):
    """The learner is red in even rows and blue in odd ones. Pairs of rows share out the opponents.

    `shaping` scales a potential that is zero at the end, so a game's rewards still add up to its
    result, less the potential that it started with. `draw_penalty` keeps a beginner from learning
    to run away, which is the first thing that stops it losing.
    """

    def __init__(
        self,
        scenario: ScenarioSource,
        opponents: Sequence[Policy],
        size: int = 256,
        seed: int = 0,
        shaping: float = 2.0,
        draw_penalty: float = 0.0,
    ) -> None:
        loaded = load_scenario(scenario)
        self.batch = Batch(loaded, size, seed, restart=False, handovers=handover_player(loaded))
        self.render_mode = None
        rows = np.arange(size)
        self._sides = rows % (1 if self.batch.game.cooperative else 2)
        if not opponents and not self.batch.game.cooperative:
            raise NavalError(f"{self.batch.scenario.name} needs an opponent.")
        self._signs = np.where(self._sides == Side.RED, 1, -1).astype(np.float32)
        self.set_opponents(opponents)
        self._shaping, self._draw_penalty = shaping, draw_penalty
        self._actions = np.zeros(size, np.int64)
        self._lengths = np.zeros(size, np.int64)
        actions = spaces.Discrete(len(self.batch.game.actions))
        super().__init__(size, observation_box(self.batch.game), actions)

    def set_opponents(self, opponents: Sequence[Policy]) -> None:
        turns = np.arange(self.batch.size) // 2 % max(len(opponents), 1)
        self._opponents = [(policy, turns == n) for n, policy in enumerate(opponents)]

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        self.batch.seed(seed)
        for opponent, _ in self._opponents:
            opponent.seed(seed)
        return [seed] * self.num_envs

    def reset(self) -> NDArray[np.float32]:
        self.batch.reset()
        self._open_games()
        self._lengths[:] = 0
        return self.batch.last.observation.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        return self.batch.last.action_mask.copy()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        step, before = self.batch.last, self._potential()
        agents = step.agent.copy()
        self.batch.step(self._actions)
        self._play_opponents()
        self._lengths += 1
        done = step.done.copy()
        results = self.batch.states["result"]["reward"] * self._signs
        stalled = self._draw_penalty * (step.winner == NOBODY)
        rewards = np.where(done, results - stalled, self._potential()) - before
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(done).tolist():
            infos[row] = {
                "terminal_observation": self.batch.observe(row, agents[row]),
                "episode": {"r": float(results[row]), "l": int(self._lengths[row])},
                "is_success": bool(step.winner[row] == self._sides[row]),
            }
        if done.any():
            self._lengths[done] = 0
            self._open_games()
        return step.observation.copy(), rewards.astype(np.float32), done, infos

    def _potential(self) -> NDArray[np.float32]:
        return self.batch.last.standing * self._signs * np.float32(self._shaping)

    def _play_opponents(self) -> None:
        step, actions = self.batch.last, np.zeros(self.num_envs, np.int64)
        while (waiting := (step.side != self._sides) & ~step.done).any():
            for opponent, rows in self._opponents:
                if (theirs := waiting & rows).any():
                    actions[theirs] = opponent.act_batch(self.batch, theirs)[theirs]
            self.batch.step(actions, where=waiting)

    def _open_games(self) -> None:
        """Replace ended games, and any that end before the learner has had a say."""
        for _ in range(MAX_IDLE_GAMES):
            self.batch.reset(where=self.batch.last.done)
            self._play_opponents()
            if not self.batch.last.done.any():
                return
        raise NavalError(f"one side of {self.batch.scenario.name} never has a decision to make.")

    def close(self) -> None:
        """There is nothing to release."""

    def _rows(self, indices: VecEnvIndices) -> list[int]:
        return list(self._get_indices(indices))

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(self._rows(indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:  # noqa: ARG002
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """For methods that return a row for each game, as `action_masks` does."""
        return list(getattr(self, method_name)(*args, **kwargs)[self._rows(indices)])

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:  # noqa: ARG002
        return [False] * len(self._rows(indices))
