"""PettingZoo's turn-by-turn interface."""

from __future__ import annotations

from typing import Any

from pettingzoo import AECEnv

from naval_env.adapters.base import NO_GAME, ManyAgents, metadata
from naval_env.errors import NavalError


class NavalEnv(ManyAgents, AECEnv):  # type: ignore[misc]
    """An illegal action plays a safe default and is counted in `info`. With `strict` it raises."""

    metadata = metadata(is_parallelizable=False)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_actions": 0} for agent in self.agents}
        self.agent_selection = self.acting_agent
        self._skip_agent_selection = None
        self._has_paid = False

    def step(self, action: Any) -> None:
        agent = self.acting_agent
        if agent is None:
            if not self.agents:
                raise NavalError(NO_GAME)
            self._was_dead_step(action)
            return
        ended = self._play(action)
        self._cumulative_rewards[agent] = 0.0
        if earnings := self._earnings():
            self.rewards, self._has_paid = earnings, True
            self._accumulate_rewards()
        elif self._has_paid:
            self.rewards, self._has_paid = dict.fromkeys(self.agents, 0.0), False
        if ended:
            self.terminations, self.truncations = self._endings()
        self.agent_selection = self.acting_agent or self.agents[0]

    def _count_illegal_action(self, agent: str) -> None:
        super()._count_illegal_action(agent)
        self.infos[agent] = {"illegal_actions": self._illegal_actions[agent]}
