"""Following a verb through its target and its aim to a whole order, without playing it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from naval_agents.advice.options import SEEDS
from naval_agents.policy import Policy
from naval_agents.search.playouts import ROWS, borrow
from naval_env.adapters.live import LiveGame
from naval_env.battle.decisions import drafted_order, extend_draft
from naval_env.battle.orders import Order
from naval_env.battle.state import Battle
from naval_env.errors import NavalError
from naval_env.records import NOBODY

_FIRST_ROW = np.arange(ROWS) == 0


class Draft(NamedTuple):
    actions: tuple[int, ...]
    steps: tuple[int, ...]
    """The same, with those that a live game plays for itself because there is no other."""
    order: Order | None = None


def _checked(policy: Policy, action: int, legal: list[int]) -> int:
    if action not in legal:
        raise NavalError(f"the policy {policy.name} chose action {action}, which is not legal now.")
    return action


def draft_order(live: LiveGame, policy: Policy, verb: int) -> Draft:
    decision = live.state.decision
    actions = [_checked(policy, verb, decision.actions[: decision.count])]
    if live.game.state is not Battle:
        return Draft((verb,), (verb,))
    with borrow(live.scenario, observing=True) as scratch:
        scratch.deal(live.batch, 0, SEEDS[:1], logging=True)
        steps, battle, drafts = [verb], scratch.states[0], scratch.states["draft"]
        while True:
            before = drafts.copy()
            if (aim := extend_draft(battle, steps[-1])) != NOBODY:
                order = Order(*map(int, drafted_order(battle, aim)))
                return Draft(tuple(actions), tuple(steps), order)
            drafts[:] = before
            scratch.step(steps[-1])
            legal = list(battle.decision.actions[: battle.decision.count])
            if len(legal) > 1:
                action = int(policy.act_batch(scratch.batch, _FIRST_ROW)[0])
                actions.append(_checked(policy, action, legal))
            steps.append(actions[-1] if len(legal) > 1 else legal[0])
