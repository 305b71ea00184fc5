"""Every roll in a battle: each has an owner and a purpose, and goes to the event buffer."""

from __future__ import annotations

from naval_env.battle.events import EventKind, Purpose, new_event
from naval_env.battle.roster import able_officer, block_of, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Condition, Grade, Post, Stat, Status, has
from naval_env.compiler import rule
from naval_env.dice import Edge, Formula, throw
from naval_env.records import NOBODY

NATURAL_TWENTY = 20


@rule
def roll(battle: Battle, owner: Agent, purpose: int, count: int, sides: int, bonus: int = 0) -> int:
    total = throw(battle.dice, owner.own_dice, owner.id, purpose, count, sides, Edge.NONE)
    if battle.logging:
        event = new_event(battle, EventKind.ROLL, owner.id)
        event.detail = purpose
        event.count = count
        event.sides = sides
        event.natural = total
        event.bonus = bonus
    return max(total + bonus, 0)


@rule
def roll_formula(
    battle: Battle, owner: Agent, purpose: int, formula: Formula, critical: bool = False
) -> int:
    """GUN-12: a critical hit rolls the dice twice."""
    count = formula.count * (2 if critical else 1)
    return roll(battle, owner, purpose, count, formula.sides, formula.bonus)


@rule
def d20(
    battle: Battle,
    owner: Agent,
    purpose: int,
    bonus: int,
    against: int,
    advantage: bool = False,
    disadvantage: bool = False,
) -> int:
    """The natural roll. Advantage and disadvantage cancel."""
    edge = advantage - (disadvantage or owner.stressed)
    natural = throw(battle.dice, owner.own_dice, owner.id, purpose, 1, 20, edge)
    dropped = 0
    if edge != Edge.NONE:
        dropped = throw(battle.dice, owner.own_dice, owner.id, purpose, 1, 20, edge)
        if (dropped - natural) * edge > 0:
            natural, dropped = dropped, natural
    if battle.logging:
        event = new_event(battle, EventKind.TEST, owner.id)
        event.detail = purpose
        event.natural = natural
        event.dropped = dropped
        event.edge = edge
        event.bonus = bonus
        event.against = against
    return natural


@rule
def grade(natural: int, bonus: int, ac: int) -> int:
    """How an attack roll came out."""
    if natural == NATURAL_TWENTY:
        return Grade.CRITICAL
    return Grade.HIT if natural > 1 and natural + bonus >= ac else Grade.MISS


@rule
def is_frightened(agent: Agent) -> bool:
    """MORALE-9: the routed are frightened."""
    return agent.routed or has(agent.conditions, Condition.FRIGHTENED)


@rule
def skill(battle: Battle, creature: Agent, one: int, other: int) -> int:
    """The better of two skills."""
    skills = block_of(battle, creature).skills
    return max(skills[one], skills[other])


@rule
def check_margin(battle: Battle, owner: Agent, purpose: int, bonus: int, dc: int) -> int:
    """An ability check: how far it beat the DC. Below zero is a failure."""
    return d20(battle, owner, purpose, bonus, dc, False, is_frightened(owner)) + bonus - dc


@rule
def blessing(battle: Battle, creature: Agent) -> int:
    """MAGIC-19."""
    return 0 if creature.blessed_by == NOBODY else roll(battle, creature, Purpose.BLESS, 1, 4)


@rule
def saves(
    battle: Battle, creature: Agent, stat: int, dc: int, cover: int = 0, purpose: int = Purpose.SAVE
) -> bool:
    if creature.status == Status.DOWN and stat <= Stat.DEX:
        return False
    nimble = stat == Stat.DEX
    bonus = block_of(battle, creature).saves[stat] + blessing(battle, creature) + cover * nimble
    dodging = nimble and creature.dodging
    restrained = nimble and has(creature.conditions, Condition.RESTRAINED)
    return d20(battle, creature, purpose, bonus, dc, dodging, restrained) + bonus >= dc


@rule
def spend_inspiration(battle: Battle, ship: Agent) -> bool:
    """OFFICER-3."""
    vessel = vessel_of(battle, ship)
    inspired = vessel.inspired
    vessel.inspired = False
    return inspired


@rule
def crew_d20(battle: Battle, ship: Agent, purpose: int, bonus: int, dc: int) -> int:
    """The natural roll of a ship check or a morale check, which inspiration and fear both touch."""
    troubled = ship.routed or vessel_of(battle, ship).shaken_turns > 0
    return d20(battle, ship, purpose, bonus, dc, spend_inspiration(battle, ship), troubled)


@rule
def ship_check(battle: Battle, ship: Agent, purpose: int, stat: int, dc: int) -> int:
    """SETUP-8: the total of a ship check or save."""
    vessel = vessel_of(battle, ship)
    bonus = vessel.modifiers[stat] + vessel.crew_quality
    return crew_d20(battle, ship, purpose, bonus, dc) + bonus


@rule
def pilot_skill(battle: Battle, ship: Agent, which: int) -> int:
    """The pilot's skill, or Crew Quality with no able pilot."""
    pilot = able_officer(battle, ship, Post.PILOT)
    if pilot == NOBODY:
        return vessel_of(battle, ship).crew_quality
    return block_of(battle, battle.agents[pilot]).skills[which]
