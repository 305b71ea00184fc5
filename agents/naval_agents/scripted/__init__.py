"""Scripted play for every kind of agent: each legal order is valued, and the best is given."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from naval_agents.baselines import baseline_for
from naval_agents.policy import Policy, chosen_games
from naval_agents.scripted.choice import scripted_actions
from naval_agents.scripted.doctrine import pack_doctrines, strongest
from naval_agents.scripted.survey import Notes
from naval_env.adapters.batch import Batch
from naval_env.game import Side


class ScriptedPolicy(Policy):
    """One doctrine, or by default the strongest for each side of each scenario.

    The other games have one script each.
    """

    def __init__(self, doctrine: str | None = None) -> None:
        self.name, self._doctrine = doctrine or "scripted", doctrine
        self._packed: dict[str, NDArray[Any]] = {}

    def doctrines_for(self, batch: Batch) -> NDArray[Any]:
        key = batch.scenario.built_in
        if key not in self._packed:
            names = (self._doctrine,) * len(Side) if self._doctrine else strongest(batch.scenario)
            self._packed[key] = pack_doctrines(names)[None]
        return self._packed[key]

    def appraise(
        self, batch: Batch, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Its actions, and what it thinks each legal action is worth in hundredths of a point."""
        actions = np.zeros(batch.size, np.int64)
        worths = np.empty(batch.last.action_mask.shape, np.int64)
        scratch = Notes.array(batch.size)
        scripted_actions(
            batch.states,
            self.doctrines_for(batch),
            scratch,
            chosen_games(batch, where),
            worths,
            actions,
        )
        return actions, worths

    def act_batch(self, batch: Batch, where: ArrayLike | None = None) -> NDArray[np.int64]:
        if batch.game.name == "battle":
            return self.appraise(batch, where)[0]
        actions = np.zeros(batch.size, np.int64)
        baseline_for(batch.game.name)(batch.states, chosen_games(batch, where), actions)
        return actions
