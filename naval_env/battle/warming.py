"""A batch outgrows a CPU's nearer caches, so each game is fetched while the last is played."""

from __future__ import annotations

from typing import Any

from naval_env.battle.state import Ability, Agent, Battle, Block, Effect, Vessel
from naval_env.compiler import CACHE_LINE, prefetch, rule

_FIELDS: Any = Battle.layout.fields
HEADER_BYTES = _FIELDS["dice"][1] + CACHE_LINE
AFLOAT, ROSTER, TURN_ORDER = (_FIELDS[name][1] for name in ("afloat", "roster", "turn_order"))
AGENT, VESSEL, BLOCK, ABILITY, EFFECT = (
    record.layout.itemsize for record in (Agent, Vessel, Block, Ability, Effect)
)
SMALL_BATTLE = 32
"""Agents. A decision in a larger one touches too little of it to fetch it all."""


@rule
def warm(battle: Battle) -> None:
    count = battle.count
    prefetch(battle, 0, HEADER_BYTES)
    for table in (AFLOAT, ROSTER, TURN_ORDER):
        prefetch(battle, table, 2 * CACHE_LINE)
    prefetch(battle.blocks[0], 0, count.blocks * BLOCK)
    prefetch(battle.abilities[0], 0, count.abilities * ABILITY)
    prefetch(battle.effects[0], 0, min(count.effects, SMALL_BATTLE) * EFFECT)
    if count.agents <= SMALL_BATTLE:
        prefetch(battle.agents[0], 0, count.agents * AGENT)
        prefetch(battle.vessels[0], 0, count.vessels * VESSEL)
        return
    for index in range(count.members):
        prefetch(battle.agents[battle.members[index]], 0, 2 * CACHE_LINE)
    for index in range(count.vessels):
        prefetch(battle.vessels[index], 0, 2 * CACHE_LINE)
