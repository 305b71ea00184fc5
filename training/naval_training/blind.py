"""Open-loop play: a learner that sees only its legal actions and how many steps it has taken.

If it does as well as one that sees the observation, a task can be solved by rote.
"""

from __future__ import annotations

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvStepReturn, VecEnvWrapper

_FREQUENCIES = np.pi / 2.0 ** np.arange(1, 12)
"""A ladder of waves lets a network tell each step from the next, and early from late."""


def blind_view(masks: NDArray[np.bool_], steps: NDArray[np.int64]) -> NDArray[np.float32]:
    phases = steps[:, None] * _FREQUENCIES
    return np.concatenate([masks, np.sin(phases), np.cos(phases)], axis=1, dtype=np.float32)


class Blindfold(VecEnvWrapper):
    def __init__(self, env: VecEnv) -> None:
        width = int(env.action_space.n) + 2 * len(_FREQUENCIES)  # type: ignore[attr-defined]
        super().__init__(env, spaces.Box(-1, 1, (width,), np.float32))
        self._steps = np.zeros(env.num_envs, np.int64)

    def reset(self) -> NDArray[np.float32]:
        self.venv.reset()
        self._steps[:] = 0
        return blind_view(get_action_masks(self.venv), self._steps)

    def step_wait(self) -> VecEnvStepReturn:
        _, rewards, done, infos = self.venv.step_wait()
        self._steps = np.where(done, 0, self._steps + 1)
        for row in np.flatnonzero(done).tolist():
            del infos[row]["terminal_observation"]
        return blind_view(get_action_masks(self.venv), self._steps), rewards, done, infos
