"""A policy's next order in a live game, with its reason and the best alternatives."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from naval_agents.advice.drafting import Draft, draft_order
from naval_agents.advice.options import Option
from naval_agents.advice.passages import explain_action
from naval_agents.catalogue import PolicySource, load
from naval_agents.policy import Policy
from naval_agents.scripted import ScriptedPolicy
from naval_agents.scripted.captain import NEVER
from naval_agents.search.planner import Planner, best_first
from naval_agents.search.rollout import script_liking
from naval_env.adapters.live import LiveGame
from naval_env.battle.state import Battle
from naval_env.errors import NavalError

__all__ = ["Advice", "Option", "advise"]


@dataclass(frozen=True)
class Advice(Option):
    agent: str
    """Whose order it is."""
    alternatives: tuple[Option, ...]
    """From the best liked."""


def advise(policy: PolicySource, live: LiveGame, alternatives: int = 3) -> Advice:
    """`live` is left as it is. To give an order, pass each of its `actions` to `live.act`."""
    if live.acting is None:
        raise NavalError(f"the {live.game.name} is over, so there is no order to give.")
    if live.handing_over:
        raise NavalError("another game comes first: ask for advice in next_game().")
    if not isinstance(alternatives, int) or alternatives < 0:
        raise NavalError(f"alternatives is a whole number from 0 up, not {alternatives!r}.")
    policy = load(policy)
    chosen = draft_order(live, policy, policy.act(live))
    adviser, liking = _second_opinion(policy, live)
    rivals = best_first(liking, chosen.actions[0])[1:]
    drafts = [chosen, *(draft_order(live, adviser, int(each)) for each in rivals[:alternatives])]
    best, *others = _explain(live, adviser, drafts)
    return Advice(**vars(best), agent=live.acting, alternatives=tuple(others))


def _second_opinion(policy: Policy, live: LiveGame) -> tuple[Policy, NDArray[np.floating]]:
    """A quick policy that can rank the other actions, and what it thinks of each."""
    from naval_agents.trained import ShippedPolicy, TrainedPolicy  # onnxruntime is slow to import.

    guide, step = policy.guide if isinstance(policy, Planner) else policy, live.batch.last
    guide = guide.for_game(live.game.name) if isinstance(guide, ShippedPolicy) else guide
    if isinstance(guide, TrainedPolicy):
        return guide, guide.scores(live.game, step.observation, step.action_mask)[0]
    script = guide if isinstance(guide, ScriptedPolicy) else ScriptedPolicy()
    liking = script_liking(script, live.batch, [0])[0]
    return script, np.where(liking > NEVER // 2, liking, -np.inf)


def _explain(live: LiveGame, adviser: Policy, drafts: list[Draft]) -> list[Option]:
    if live.game.state is not Battle:
        return [explain_action(live, adviser, draft.actions[0]) for draft in drafts]
    from naval_agents.advice.reasons import Counsel  # It too needs onnxruntime.

    counsel = Counsel(live)
    # Two verbs may come to one order, as when two ways of swimming end on one square.
    distinct = {draft.order: draft for draft in reversed(drafts)}
    return [counsel.explain(draft) for draft in drafts if distinct[draft.order] is draft]
