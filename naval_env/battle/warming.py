"""A batch outgrows a CPU's nearer caches, so each game is fetched while the last is played."""

from __future__ import annotations

from typing import Any

from naval_env.battle.actions import Slot
from naval_env.battle.scene import Scene
from naval_env.battle.state import MAX_AGENTS, Agent, Battle, Block, Vessel
from naval_env.compiler import rule
from naval_env.intrinsics import CACHE_LINE, prefetch

_FIELDS: Any = Battle.layout.fields
_VESSEL_FIELDS: Any = Vessel.layout.fields
HEADER_BYTES = _FIELDS["dice"][1] + CACHE_LINE
AGENT, VESSEL, SCENE = (record.layout.itemsize for record in (Agent, Vessel, Scene))
DUEL_SCENE = 5 * CACHE_LINE
STATUS, OBSERVED = (_VESSEL_FIELDS[name][1] for name in ("crew_quality", "tokens"))
STOCK_BLOCKS = 11 * Block.layout.itemsize
"""The stat blocks of an ordinary ship's company."""
TURNS_AHEAD = 3


@rule
def warm_view(battle: Battle, piece: Agent) -> None:
    """What others observe of a vessel."""
    prefetch(battle.vessels[max(piece.vessel, 0)], OBSERVED, 2 * CACHE_LINE)


@rule
def warm(battle: Battle) -> None:
    prefetch(battle, 0, HEADER_BYTES)
    prefetch(battle.scene, 0, DUEL_SCENE)
    if battle.count.pieces > 2:
        prefetch(battle.scene, DUEL_SCENE, SCENE - DUEL_SCENE)
    prefetch(battle.blocks[0], 0, STOCK_BLOCKS)
    for place in range(battle.turn.place, battle.turn.place + TURNS_AHEAD):
        following = battle.turn_order[min(place, MAX_AGENTS - 1)]
        prefetch(battle.agents[following], 0, 2 * CACHE_LINE)
    deck = battle.agents[battle.draft.targets[Slot.DECK]]
    prefetch(battle.agents[battle.decision.agent], 0, AGENT)
    prefetch(battle.vessels[max(deck.vessel, 0)], STATUS, 5 * CACHE_LINE)
