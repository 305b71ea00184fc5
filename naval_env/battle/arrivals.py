"""SETUP-15: bringing a combatant into the battle, at the start or later."""

from __future__ import annotations

from naval_env.battle.crossing import has_room
from naval_env.battle.events import EventKind, announce
from naval_env.battle.grid import box_of
from naval_env.battle.initiative import roll_initiative
from naval_env.battle.morale import vessel_triggers
from naval_env.battle.roster import MEMBERS, block_of, call_roll, is_singular, touch
from naval_env.battle.settling import muster
from naval_env.battle.state import Agent, Battle
from naval_env.battle.stock import take_stock
from naval_env.battle.terms import Kind, Status, has
from naval_env.battle.terrain import is_free_water
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def is_due(battle: Battle, agent: Agent) -> bool:
    return (
        agent.status == Status.WAITING and agent.arrival != NOBODY and agent.arrival <= battle.round
    )


@rule
def enter(battle: Battle, agent: Agent) -> bool:
    """Whether there is room for it yet: on its entry square, or aboard its vessel."""
    home = battle.agents[agent.home]
    if has(MEMBERS, agent.kind):
        if not is_free_water(battle, box_of(agent.area), agent.id):
            return False
    elif home.status != Status.ACTIVE or not has_room(battle, agent, home):
        return False
    agent.status, agent.deck = Status.ACTIVE, agent.home
    if agent.kind == Kind.MONSTER:
        agent.legendary_points = block_of(battle, agent).legendary_points
    if agent.kind == Kind.VESSEL or is_singular(agent):
        roll_initiative(battle, agent)
    touch(battle, agent)
    return True


@rule
def admit_arrivals(battle: Battle) -> None:
    """Those who are due enter, or wait for the next round if there is no room."""
    entered, battle.turn.all_arrived = False, True
    for index in range(battle.count.agents):
        agent = battle.agents[index]
        if is_due(battle, agent) and enter(battle, agent):
            entered = agent.newcomer = True
            if battle.round > 0:
                call_roll(battle)
                if agent.deck == agent.id or agent.arrival > 0:
                    announce(battle, EventKind.ARRIVED, agent.id)
        battle.turn.all_arrived &= agent.status != Status.WAITING
    if not entered:
        return
    call_roll(battle)
    for index in range(battle.count.agents):
        ship = battle.agents[index]
        if ship.newcomer and ship.kind == Kind.VESSEL:
            take_stock(battle, ship)
            muster(battle, ship)
            # Damage that it came in with frightens nobody.
            ship.spent |= vessel_triggers(battle, ship)
        ship.newcomer = False
