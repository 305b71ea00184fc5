"""`rollout`: the script, improved by Monte Carlo playouts. It uses no network."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_agents.scripted import ScriptedPolicy
from naval_agents.scripted.captain import NEVER
from naval_agents.search.contest import Budget, Entry, Plan
from naval_agents.search.planner import Planner, best_first, count_members
from naval_agents.search.playouts import TO_THE_END, Playouts
from naval_env.adapters.batch import Batch
from naval_env.battle.state import Battle
from naval_env.battle.terms import Objective, Stage
from naval_env.game import Side
from naval_env.records import NOBODY

FEWEST, MOST = 64, 384
WORK = 90_000
"""Turns played out to find a round's moves, so that battles of most sizes cost about the same."""
LEAD_WORTH = 4.0
"""How fast a lead in `standing` becomes as good as a win."""
OTHER_GAMES = Plan(playouts=256, candidates=12, rounds=TO_THE_END, doubt=1.0, fewest=FEWEST)


def script_liking(script: ScriptedPolicy, batch: Batch, rows: list[int]) -> NDArray[np.float64]:
    """What the script thinks of each action in each of `rows`, or minus infinity if illegal."""
    where = np.isin(np.arange(batch.size), rows)
    if batch.game.state is Battle:
        worths = script.appraise(batch, where)[1][rows]
    else:
        worths = np.arange(len(batch.game.actions)) == script.act_batch(batch, where)[rows, None]
    return np.where(batch.last.action_mask[rows], worths, -np.inf)


def plan_for(state: Any) -> Plan:
    if not isinstance(state, Battle):
        return OTHER_GAMES
    turns, members = state.turn.round_length, count_members(state)
    rounds = 3 if turns <= 36 else 2 if turns <= 100 else 1
    if state.sea.objective != Objective.DESTROY:
        rounds *= 2  # `standing` knows nothing of objectives, so more playouts must end.
    playouts = min(WORK // max(rounds * turns * members, 1), MOST)
    playouts = max(playouts if state.turn.stage == Stage.MOVE else playouts // 3, FEWEST)
    return Plan(playouts, min(playouts // 12, 16), rounds, doubt=0.5, fewest=FEWEST)


class RolloutPolicy(Planner):
    name, observes = "rollout", False
    guide: ScriptedPolicy

    def __init__(self, budget: Budget) -> None:
        super().__init__(ScriptedPolicy(), budget)

    def entries(self, batch: Batch, rows: list[int], actions: NDArray[np.int64]) -> Iterator[Entry]:
        for row, liking in zip(rows, script_liking(self.guide, batch, rows), strict=True):
            plan = plan_for(batch.states[row])
            thinkable = max(np.count_nonzero(liking > NEVER // 2), 2)
            entrants = best_first(liking, actions[row])[: min(thinkable, plan.candidates)]
            yield Entry(row, entrants, np.zeros(len(entrants)), plan)

    def judge(self, playouts: Playouts) -> NDArray[np.float64]:
        result = playouts.states["result"]
        if playouts.batch.game.state is not Battle:
            return playouts.for_decider(result["reward"])
        won = result["over"] & (result["winner"] != NOBODY)
        lead = np.tanh(LEAD_WORTH * result["standing"]) * ~result["over"]
        return playouts.for_decider(np.where(won, 1 - 2 * (result["winner"] == Side.BLUE), lead))
