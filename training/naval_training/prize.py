"""Shaping for a capture. The usual kind counts only hulls, and so pays for sinking the prize."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn, VecEnvWrapper

from naval_env.battle.terms import Kind, Objective
from naval_env.game import Scenario, Side
from naval_training.vec_env import NavalVecEnv

A_SQUARE, DEFENDERS, FOOTHOLD = 0.15, 4.0, 2.0
"""What it is worth to be a square nearer, to fell every defender, and to hold the whole deck."""


def is_capture(scenario: Scenario) -> bool:
    battle = scenario.template[0]
    if scenario.game.name != "battle" or battle.opening.generated:
        return False
    return bool(battle.sea.objective == Objective.CAPTURE)


class PrizeShaping(VecEnvWrapper):
    """Pays the attacker, and charges the defender, for each step towards taking the prize."""

    def __init__(self, env: NavalVecEnv) -> None:
        super().__init__(env)
        self._batch = env.batch
        battle = env.batch.scenario.template[0]
        agents = battle.agents[: battle.count.agents]
        afloat = np.isin(agents["kind"], (Kind.VESSEL, Kind.MONSTER))
        self._attackers = np.flatnonzero(afloat & (agents["side"] == Side.RED))
        self._prize = agents[agents["marked"]][0]
        self._company = max(int(agents["hp"][agents["home"] == self._prize.id].sum()), 1)
        self._before = np.zeros(env.num_envs)

    def _progress(self) -> NDArray[np.float64]:
        """For the learner, whose turn it is in every game."""
        agents, deck = (
            self._batch.states["agents"],
            self._batch.states["vessels"][:, self._prize.vessel],
        )
        across = (
            agents[axis][:, self._attackers] - agents[axis][:, [self._prize.id]] for axis in "xy"
        )
        squares = np.hypot(*across).mean(axis=1)
        foothold = deck["hostile_hp"] / (deck["hostile_hp"] + deck["deck_hp"] + 1)
        reds: NDArray[np.float64] = (
            FOOTHOLD * foothold - DEFENDERS * deck["deck_hp"] / self._company - A_SQUARE * squares
        )
        return np.where(self._batch.last.side == Side.RED, reds, -reds)

    def reset(self) -> Any:
        observations = self.venv.reset()
        self._before = self._progress()
        return observations

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, done, infos = self.venv.step_wait()
        before, self._before = self._before, self._progress()
        gained = np.where(done, 0, self._before - before).astype(np.float32)
        return observations, rewards + gained, done, infos
