"""PettingZoo's turn-by-turn interface, over a batch of one."""

from __future__ import annotations

import operator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from naval_env.adapters.batch import PASS, Batch, Handovers, checked_seed
from naval_env.catalogue import ScenarioSource
from naval_env.drawing import draw_text
from naval_env.errors import NavalError
from naval_env.game import OBSERVATION_BOUND, Game, Side

NO_ACTION = -1


def observation_box(game: Game) -> spaces.Box:
    return spaces.Box(-OBSERVATION_BOUND, OBSERVATION_BOUND, (game.observation_size,), np.float32)


class NavalEnv(AECEnv):  # type: ignore[misc]
    """Every agent stays until the game ends, and is then paid its side's reward.

    An illegal action plays a safe default and is counted in `info`. With `strict` it raises.
    `handovers` is as for a batch.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "naval_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: ScenarioSource,
        render_mode: str | None = None,
        strict: bool = False,
        *,
        handovers: Handovers = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise NavalError(
                f"render_mode {render_mode!r} is not one of {self.metadata['render_modes']}."
            )
        self.render_mode, self.strict = render_mode, strict
        self.batch = Batch(scenario, size=1, seed=None, restart=False, handovers=handovers)
        self.possible_agents = list(self.batch.scenario.possible_agents)
        self.agents: list[str] = []
        actions, box = len(self.batch.game.actions), observation_box(self.batch.game)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=box, action_mask=spaces.Box(0, 1, (actions,), np.int8))
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """A seed names one game, the same in every interface, and fixes the unseeded ones next."""
        if seed is None:
            self.batch.reset()
        else:
            self.batch.seed(checked_seed(seed))
            self.batch.reset([seed])
        self._names = self.batch.agent_names()
        self._ids = {name: index for index, name in self._names.items()}
        self.agents = list(self._ids)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_actions": 0} for agent in self.agents}
        self._skip_agent_selection = None
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        """Anyone but the acting agent has a mask with only the pass."""
        step = self.batch.last
        if agent == self.agent_selection and not step.done[0]:
            return {
                "observation": step.observation[0].copy(),
                "action_mask": step.action_mask[0].astype(np.int8),
            }
        mask = np.zeros(step.action_mask.shape[1], np.int8)
        mask[PASS] = 1
        return {"observation": self.batch.observe(0, self._ids[agent]), "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise NavalError("there is no game in progress: call reset().")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            chosen = operator.index(action)
        except TypeError:
            raise NavalError(f"an action is a whole number, not {action!r}.") from None
        mask = self.batch.last.action_mask[0]
        if not (0 <= chosen < len(mask) and mask[chosen]):
            if self.strict:
                raise NavalError(f"action {chosen} is not legal for {agent} now.")
            self.infos[agent] = {"illegal_actions": self.infos[agent]["illegal_actions"] + 1}
            chosen = NO_ACTION
        self.batch.step([chosen])
        self._select()

    def _select(self) -> None:
        step = self.batch.last
        if not step.done[0]:
            self.agent_selection = self._names[int(step.agent[0])]
            return
        paid = dict(zip((Side.RED.name, Side.BLUE.name), step.reward[0].tolist(), strict=True))
        self.rewards = {
            agent: paid.get(agent.partition("_")[0].upper(), 0.0) for agent in self.agents
        }
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[0]

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        self.batch.require_start()
        return draw_text(self.batch.scenario, self.batch.states[0])

    def close(self) -> None:
        """There is nothing to release."""
