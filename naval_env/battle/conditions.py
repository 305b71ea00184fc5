"""MAGIC-24: conditions, for a number of rounds or while a caster concentrates."""

from __future__ import annotations

from naval_env.battle.bonds import CONDITIONS, end_concentration, lift_conditions
from naval_env.battle.crew import free_slot, split
from naval_env.battle.events import EventKind, announce
from naval_env.battle.roster import tokens_of, touch
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Condition, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def afflict(battle: Battle, target: Agent, conditions: int, rounds: int, source: Agent) -> None:
    """With no `rounds`, they last while `source` concentrates."""
    if (
        conditions == 0
        or target.status != Status.ACTIVE
        or (rounds == 0 and not source.concentrating)
    ):
        return
    target.conditions |= conditions
    if rounds == 0:
        target.held_by = source.id
    for condition in range(CONDITIONS):
        if has(conditions, condition):
            target.condition_rounds[condition] = max(target.condition_rounds[condition], rounds)
    touch(battle, target)
    announce(battle, EventKind.AFFLICTED, target.id, amount=conditions)
    if has(conditions, Condition.INCAPACITATED):
        target.dodging = target.covering = False
        end_concentration(battle, target)


@rule
def sustained(battle: Battle, agent: Agent) -> int:
    """The conditions that a caster's concentration keeps on it."""
    for index in range(battle.count.spells):
        if battle.spells[index].caster == agent.held_by:
            return battle.effects[battle.spells[index].effect].conditions
    return 0


@rule
def wear_off(battle: Battle, agent: Agent) -> None:
    """At the end of its turn, or of a round in which it had none."""
    ended = 0
    for condition in range(CONDITIONS):
        if agent.condition_rounds[condition] > 0:
            agent.condition_rounds[condition] -= 1
        if agent.condition_rounds[condition] == 0:
            ended |= 1 << condition
    lift_conditions(battle, agent, ended & agent.conditions & ~sustained(battle, agent))


@rule
def isolate(battle: Battle, unit: Agent, affected: int) -> bool:
    """MAGIC-9: split off the tokens that an effect missed. Says whether it holds on `unit`."""
    tokens = tokens_of(battle, unit)
    if affected == 0 or affected >= tokens:
        return affected > 0
    if free_slot(battle, unit) == NOBODY:
        return 2 * affected >= tokens
    split(battle, unit, tokens - affected)
    return True
