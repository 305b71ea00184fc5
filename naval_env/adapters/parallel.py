"""PettingZoo's parallel interface, which plays the same games as the turn-by-turn one."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from naval_env.adapters.base import ManyAgents, metadata, only_pass
from naval_env.errors import NavalError
from naval_env.game import Game

ByAgent = dict[str, Any]


@cache
def _placeholders(game: Game) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
    """Every waiting agent shares them, so they are read-only."""
    observation, mask = np.zeros(game.observation_size, np.float32), only_pass(game)
    observation.flags.writeable = mask.flags.writeable = False
    return observation, mask


class NavalParallelEnv(ManyAgents, ParallelEnv):  # type: ignore[misc]
    """Only the agent with `info["acting"]` chooses, and whatever the others give is ignored."""

    metadata = metadata()

    def reset(
        self,
        seed: int | None = None,
        options: dict[str, Any] | None = None,  # noqa: ARG002
    ) -> tuple[ByAgent, ByAgent]:
        self._begin(seed)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        agent = self.acting_agent
        if agent is not None and not (isinstance(actions, Mapping) and agent in actions):
            raise NavalError(f"actions is a dict by agent, and must have one for {agent}.")
        if self._play(agent and actions[agent]):
            self.agents = []
        rewards = self._earnings() or dict.fromkeys(self._ids, 0.0)
        return self._observations(), rewards, *self._endings(), self._infos()

    def _observations(self) -> ByAgent:
        if self.acting_agent is None:
            return {agent: self.observe(agent) for agent in self._ids}
        blank, mask = _placeholders(self.episodes.game)
        observations = {agent: {"observation": blank, "action_mask": mask} for agent in self._ids}
        observations[self.acting_agent] = self.observe(self.acting_agent)
        return observations

    def _infos(self) -> ByAgent:
        counts = self._illegal_actions.items()
        infos = {agent: {"acting": False, "illegal_actions": count} for agent, count in counts}
        if self.acting_agent is not None:
            infos[self.acting_agent]["acting"] = True
        return infos
