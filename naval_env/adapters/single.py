"""Gymnasium's interface: one side of one game, against a policy."""

from __future__ import annotations

from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from naval_env.adapters.base import NO_GAME, OneGame, metadata
from naval_env.adapters.episodes import Episodes, Options, observation_box, one_side
from naval_env.adapters.players import PlayerSource
from naval_env.adapters.sources import Sources
from naval_env.errors import NavalError

Observation = NDArray[np.float32]


class NavalGymEnv(OneGame, gymnasium.Env[Observation, Any]):
    """The caller gives every order of one side. A step lasts until that side's next decision."""

    metadata = metadata()

    def __init__(
        self,
        scenario: Sources,
        side: str = "red",
        opponent: PlayerSource = "scripted",
        *,
        render_mode: str | None = None,
        strict: bool = False,
        **options: Unpack[Options],
    ) -> None:
        episodes = Episodes(scenario, 1, one_side(side), opponent, strict=strict, **options)
        self._adapt(episodes, render_mode)
        self.observation_space = observation_box(episodes.game)
        self.action_space = gymnasium.spaces.Discrete(len(episodes.game.actions))
        self._is_playing = False

    @property
    def acting_agent(self) -> str | None:
        """Whose decision the observation is for. None when no game is in progress."""
        if not self._is_playing:
            return None
        return self.episodes.agent_names(0)[self.episodes.now.agent.item(0)]

    def action_masks(self) -> NDArray[np.bool_]:
        self.episodes.batch.require_start()
        mask: NDArray[np.bool_] = self.episodes.batch.last.action_mask[0].copy()
        return mask

    def reset(
        self,
        *,
        seed: int | None = None,
        options: dict[str, Any] | None = None,  # noqa: ARG002
    ) -> tuple[Observation, dict[str, Any]]:
        self._begin(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._is_playing = True
        return self.batch.last.observation[0].copy(), self._info(False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise NavalError(NO_GAME)
        episodes, terminated, truncated = self.episodes, False, False
        if episodes.step_one(action):
            terminated = episodes.now.terminated.item(0)
            truncated, self._is_playing = not terminated, False
        if self._screen.is_watched:
            self._draw()
        observation, reward = episodes.batch.last.observation[0].copy(), episodes.now.reward.item(0)
        return observation, reward, terminated, truncated, self._info(terminated)

    def _info(self, terminated: bool) -> dict[str, Any]:
        now = self.episodes.now
        return {
            "action_mask": self.episodes.batch.last.action_mask[0].astype(np.int8),
            "illegal_actions": now.illegal_actions.item(0),
            "result": now.result.item(0) if terminated else 0.0,
            "is_success": terminated and now.won.item(0),
        }
