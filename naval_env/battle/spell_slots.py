"""MAGIC-2: spell slots. The lowest that will do is spent."""

from __future__ import annotations

from naval_env.battle.state import MAX_SPELL_LEVEL, Agent
from naval_env.compiler import rule


@rule
def lowest_slot(caster: Agent, level: int) -> int:
    """The level of the lowest slot left of `level` or higher, or 0."""
    for candidate in range(level, MAX_SPELL_LEVEL + 1):
        if caster.slots[candidate - 1] > 0:
            return candidate
    return 0


@rule
def spend_slot(caster: Agent, level: int) -> int:
    spent = lowest_slot(caster, level)
    if spent > 0:
        caster.slots[spent - 1] -= 1
    return spent
