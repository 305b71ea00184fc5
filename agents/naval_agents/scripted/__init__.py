"""Scripted play for every kind of agent: each legal order is valued, and the best is given."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from naval_agents.baselines import baseline_for
from naval_agents.policy import Policy, chosen_games
from naval_agents.scripted.choice import follow_script
from naval_agents.scripted.doctrine import pack_doctrines, strongest
from naval_agents.scripted.survey import Notes
from naval_env.adapters.batch import Batch
from naval_env.game import Scenario, Side


class ScriptedPolicy(Policy):
    """One doctrine, or by default the strongest for each side of each scenario.

    The other games have one script each.
    """

    observes = False

    def __init__(self, doctrine: str | None = None) -> None:
        self.name, self._doctrine = doctrine or "scripted", doctrine
        self._packed: dict[tuple[str, str], NDArray[Any]] = {}
        self._mixed: tuple[object, NDArray[Any]] | None = None

    def doctrines_for(self, batch: Batch) -> NDArray[Any]:
        """One row for all the games, or one for each if they have scenarios of their own."""
        if batch.size == 1 or not batch.own_scenarios:
            return self._doctrines_in(batch.scenario, batch)
        line_up, mixed = (batch.size, batch.scenario, dict(batch.own_scenarios)), self._mixed
        if mixed is None or mixed[0] != line_up:
            rows = self._doctrines_in(batch.scenario, batch).repeat(batch.size, axis=0)
            for row, scenario in batch.own_scenarios.items():
                if scenario.built_in != batch.scenario.built_in:
                    rows[row] = self._doctrines_in(scenario, batch)[0]
            mixed = self._mixed = line_up, rows
        return mixed[1]

    def _doctrines_in(self, scenario: Scenario, batch: Batch) -> NDArray[Any]:
        key = scenario.built_in, batch.device
        if key not in self._packed:
            names = (self._doctrine,) * len(Side) if self._doctrine else strongest(scenario)
            self._packed[key] = batch.place(pack_doctrines(names)[None])
        return self._packed[key]

    def appraise(
        self, batch: Batch, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Its actions, and what it thinks each legal action is worth in hundredths of a point."""
        actions, worths = batch.zeros(np.int64), batch.zeros(np.int64, len(batch.game.actions))
        chosen, scratch = chosen_games(batch, where), batch.zeros(Notes.layout)
        batch.launch(follow_script, self.doctrines_for(batch), scratch, chosen, worths, actions)
        return actions, worths

    def act_batch(self, batch: Batch, where: ArrayLike | None = None) -> NDArray[np.int64]:
        if batch.game.name == "battle":
            return self.appraise(batch, where)[0]
        actions: NDArray[np.int64] = batch.zeros(np.int64)
        batch.launch(baseline_for(batch.game.name), chosen_games(batch, where), actions)
        return actions
