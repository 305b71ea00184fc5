"""Stable-Baselines3's vector interface over one batch: a learner on one side of every game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from naval_env.adapters.base import metadata
from naval_env.adapters.episodes import Episodes, Opponents, Options, observation_box, one_side
from naval_env.adapters.rewards import Shaped
from naval_env.adapters.sources import Sources
from naval_env.adapters.vector import ManyGames


class NavalVecEnv(ManyGames, VecEnv):
    """By default the learner is red in even rows and blue in odd ones.

    `shaping` and `draw_penalty` make a `Shaped` reward, unless another `reward` is given.
    """

    metadata = metadata()

    def __init__(
        self,
        scenario: Sources,
        opponent: Opponents = "scripted",
        size: int = 256,
        seed: int | None = 0,
        shaping: float = 2.0,
        draw_penalty: float = 0.0,
        *,
        side: str = "either",
        render_mode: str | None = None,
        strict: bool = False,
        threads: int = 1,
        **options: Unpack[Options],
    ) -> None:
        options.setdefault("reward", Shaped(shaping, draw_penalty))
        episodes = Episodes(
            scenario,
            size,
            one_side(side),
            opponent,
            strict=strict,
            seed=seed,
            threads=threads,
            **options,
        )
        self._adapt(episodes, render_mode)
        actions = spaces.Discrete(len(episodes.game.actions))
        super().__init__(episodes.size, observation_box(episodes.game), actions)
        self.metadata = metadata()
        self._actions = np.zeros(episodes.size, np.int64)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        self.episodes.seed(seed)
        return [seed] * self.num_envs

    def reset(self) -> NDArray[np.float32]:
        self.episodes.begin()
        return self._observations()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        some_ended, now = self.episodes.step(self._actions), self.episodes.now
        rewards, done = now.reward.copy(), now.ended.copy()
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        if some_ended:
            for row in np.flatnonzero(done).tolist():
                ledger = self.episodes.ledgers[row]
                infos[row] = {
                    "terminal_observation": self.batch.last.observation[row].copy(),
                    "TimeLimit.truncated": ledger.truncated,
                    "episode": {"r": ledger.result, "l": ledger.steps},
                    "is_success": ledger.won,
                    "illegal_actions": ledger.illegal_actions,
                }
            self.episodes.begin(done)
        return self._observations(), rewards, done, infos

    def get_images(self) -> Sequence[Any]:
        return list(map(self._draw, range(self.num_envs)))

    def render(self, mode: str | None = None) -> Any:
        """The first game, or for `rgb_array` all of them side by side."""
        return super().render(mode) if self.render_mode == "rgb_array" else self._draw()

    def close(self) -> None:
        self._screen.close()

    def _rows(self, indices: VecEnvIndices) -> list[int]:
        return list(self._get_indices(indices))

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(self._rows(indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:  # noqa: ARG002
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """For methods that return a row for each game, as `action_masks` does, or nothing."""
        rows = getattr(self, method_name)(*args, **kwargs)
        if rows is None:
            return [None] * len(self._rows(indices))
        return list(rows if indices is None else rows[self._rows(indices)])

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:  # noqa: ARG002
        return [False] * len(self._rows(indices))
