"""A batch outgrows a CPU's nearer caches, so each game is fetched while the last is played."""

from __future__ import annotations

from typing import Any

from naval_env.battle.actions import Slot
from naval_env.battle.state import MAX_AGENTS, Agent, Battle, Vessel
from naval_env.compiler import rule
from naval_env.intrinsics import CACHE_LINE, prefetch

_FIELDS: Any = Battle.layout.fields
_VESSEL_FIELDS: Any = Vessel.layout.fields
HEADER_BYTES = _FIELDS["dice"][1] + CACHE_LINE
STATUS = _VESSEL_FIELDS["crew_quality"][1]
AGENT, VESSEL = Agent.layout.itemsize, Vessel.layout.itemsize
TURNS_AHEAD = 2


@rule
def warm(battle: Battle) -> None:
    """What playing an action reads first. The rules fetch the rest as they go."""
    deck = battle.agents[battle.draft.targets[Slot.DECK]]
    for place in range(battle.turn.place, battle.turn.place + TURNS_AHEAD):
        prefetch(battle.agents[battle.turn_order[min(place, MAX_AGENTS - 1)]], 0, AGENT)
    prefetch(battle.vessels[max(deck.vessel, 0)], STATUS, 5 * CACHE_LINE)
    prefetch(deck, CACHE_LINE, CACHE_LINE)
    prefetch(battle.agents[battle.decision.agent], 0, AGENT)
    prefetch(battle, 0, HEADER_BYTES)
