"""INIT: who goes when. The order is sorted as a round begins, so changes wait until then."""

from __future__ import annotations

from naval_env.battle.events import EventKind, Purpose, announce
from naval_env.battle.rolls import d20
from naval_env.battle.roster import is_singular, modifier, occupant, places, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Preset, Stat, Status
from naval_env.compiler import rule
from naval_env.dice import draw
from naval_env.records import NOBODY

TIEBREAKS = 1 << 15
LOWEST_INITIATIVE = -100


@rule
def set_initiative(battle: Battle, agent: Agent, total: int, bonus: int) -> None:
    agent.initiative, agent.initiative_bonus = max(total, LOWEST_INITIATIVE), bonus
    agent.follows = NOBODY
    battle.turn.order_stale = True
    if not agent.enlisted:
        agent.enlisted = True
        agent.tiebreak = draw(battle.dice.stream, TIEBREAKS)
        battle.turn_order[battle.count.enlisted] = agent.id
        battle.count.enlisted += 1


@rule
def roll_initiative(battle: Battle, agent: Agent) -> None:
    """INIT-1, INIT-4."""
    bonus = modifier(battle, agent, Stat.DEX)
    if agent.kind == Kind.VESSEL:
        bonus += vessel_of(battle, agent).crew_quality
    set_initiative(battle, agent, d20(battle, agent, Purpose.INITIATIVE, bonus, 0) + bonus, bonus)


@rule
def enlist_unit(battle: Battle, unit: Agent) -> None:
    """INIT-4: a unit takes its leader's initiative, or rolls."""
    for place in places(battle.agents[unit.deck]):
        leader = occupant(battle, place)
        if leader.unit == unit.id and leader.leads and leader.enlisted:
            set_initiative(battle, unit, leader.initiative, leader.initiative_bonus)
            return
    roll_initiative(battle, unit)


@rule
def rank(agent: Agent) -> int:
    """INIT-2: higher goes first."""
    return (agent.initiative * 256 + agent.initiative_bonus) * TIEBREAKS + agent.tiebreak


@rule
def in_squad(agent: Agent, other: Agent) -> bool:
    return (
        agent.squad != 0
        and other.squad == agent.squad
        and other.home == agent.home
        and other.deck == agent.deck
        and other.status == Status.ACTIVE
    )


@rule
def detach_squad(battle: Battle, member: Agent, left: Agent) -> None:
    """INIT-5: the best roll acts just after the vessel or unit it `left`, and the rest follow."""
    best = member
    for place in places(battle.agents[member.deck]):
        other = occupant(battle, place)
        if in_squad(member, other):
            roll_initiative(battle, other)
    for place in places(battle.agents[member.deck]):
        other = occupant(battle, place)
        if in_squad(member, other) and rank(other) > rank(best):
            best = other
    best.initiative = max(left.initiative - 1, LOWEST_INITIATIVE)
    for place in places(battle.agents[member.deck]):
        other = occupant(battle, place)
        if in_squad(member, other):
            other.follows = best.id


@rule
def anchor(battle: Battle, agent: Agent) -> Agent:
    """Whom `agent` acts straight after, or itself. INIT-3, INIT-5."""
    if agent.follows != NOBODY:
        return battle.agents[agent.follows]
    if (
        battle.rules.officer_turns == Preset.FLEET
        and is_singular(agent)
        and agent.deck == agent.home
    ):
        return battle.agents[agent.home]
    return agent


@rule
def goes_before(battle: Battle, one: Agent, other: Agent) -> bool:
    first, second = anchor(battle, one), anchor(battle, other)
    if first.id == second.id:
        if one.id == first.id or other.id == first.id:
            return one.id == first.id
        first, second = one, other
    return rank(first) > rank(second) or (rank(first) == rank(second) and first.id < second.id)


@rule
def sort_turn_order(battle: Battle) -> None:
    order = battle.turn_order
    for unsorted in range(1, battle.count.enlisted):
        moving = battle.agents[order[unsorted]]
        place = unsorted
        while place > 0 and goes_before(battle, moving, battle.agents[order[place - 1]]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = moving.id
    battle.turn.round_length = battle.count.enlisted
    battle.turn.order_stale = False


@rule
def spring_ambush(battle: Battle, ambusher: Agent, ship: Agent) -> None:
    """INIT-7."""
    bonus, dc = modifier(battle, ambusher, Stat.DEX), 10 + vessel_of(battle, ship).crew_quality
    if d20(battle, ambusher, Purpose.AMBUSH, bonus, dc) + bonus >= dc:
        announce(battle, EventKind.SURPRISED, ship.id)
        ship.turn_round = 1
        for place in places(ship):
            occupant(battle, place).turn_round = 1
            occupant(battle, place).reacted = True
