"""MONSTER: the start of a monster's turn, legendary actions, and how a neutral one behaves."""

from __future__ import annotations

from naval_env.battle.abilities import check_ability, check_effect, is_hostile
from naval_env.battle.grid import FAR, squares_between
from naval_env.battle.orders import Order, OrderKind, Reason, new_order
from naval_env.battle.roster import ability_of, block_of, main_effect, piece_at
from naval_env.battle.state import Agent, Battle
from naval_env.battle.swimming import Station, change_depth, check_depth, check_swimmer, make_for
from naval_env.battle.terms import Condition, Depth, Kind, PartSlot, Stage, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def stir(battle: Battle, monster: Agent) -> None:
    """MONSTER-3, MONSTER-8, MONSTER-10: at the start of its turn."""
    monster.attacked_before, monster.attacked, monster.swooped = monster.attacked, False, False
    monster.legendary_points = block_of(battle, monster).legendary_points
    if monster.depth == Depth.SUBMERGED:
        if monster.dive_turns >= battle.rules.max_dive:
            change_depth(battle, monster, Depth.SURFACE)
        else:
            monster.dive_turns += 1


@rule
def may_act_out_of_turn(battle: Battle, monster: Agent, provoker: Agent) -> bool:
    """MONSTER-8."""
    return (
        monster.legendary_points > 0
        and battle.rules.legendary_actions
        and monster.status == Status.ACTIVE
        and monster.side != provoker.side
        and monster.depth != Depth.SUBMERGED
        and not has(monster.conditions, Condition.INCAPACITATED)
    )


@rule
def prey_of(battle: Battle, monster: Agent) -> int:
    """MONSTER-6: whoever damaged it last, otherwise the nearest vessel, or NOBODY."""
    if monster.grudge != NOBODY and battle.agents[monster.grudge].status == Status.ACTIVE:
        return monster.grudge
    prey, least = NOBODY, FAR
    for index in range(battle.count.pieces):
        ship = piece_at(battle, index)
        squares = squares_between(battle, monster, ship)
        if ship.kind == Kind.VESSEL and ship.status == Status.ACTIVE and squares < least:
            prey, least = ship.id, squares
    return prey


@rule
def fiercest_attack(battle: Battle, monster: Agent, target: Agent) -> Order:
    """The legal ability that deals `target` most, or a pass."""
    best, most = new_order(OrderKind.PASS), -1
    for option in range(block_of(battle, monster).ability_count):
        effect = main_effect(battle, monster, option)
        usable = is_hostile(effect) and check_ability(battle, monster, option) == Reason.OK
        if usable and check_effect(battle, monster, effect, target, PartSlot.HULL) == Reason.OK:
            damage = ability_of(battle, monster, option).mean
            if damage > most:
                best, most = new_order(OrderKind.USE, target.id, PartSlot.HULL, option), damage
    return best


@rule
def instinct(battle: Battle, monster: Agent) -> Order:
    """MONSTER-6: a neutral monster's next order."""
    stage, prey = battle.turn.stage, prey_of(battle, monster)
    stunned = has(monster.conditions, Condition.INCAPACITATED)
    mobile = check_swimmer(battle, monster) == Reason.OK and not (stunned and stage != Stage.MOVE)
    if 4 * monster.hp <= monster.max_hp and mobile:
        return make_for(battle, monster, Station.OFF_THE_MAP, monster)
    if prey == NOBODY or stunned:
        return new_order(OrderKind.PASS)
    if stage == Stage.MOVE and monster.depth == Depth.SUBMERGED:
        if check_depth(battle, monster, Depth.SURFACE) == Reason.OK:
            return new_order(OrderKind.CHANGE_DEPTH, NOBODY, 0, Depth.SURFACE)
    target = battle.agents[prey]
    order = fiercest_attack(battle, monster, target)
    if order.kind == OrderKind.PASS and target.deck != monster.id:
        order = fiercest_attack(battle, monster, battle.agents[target.deck])
    if order.kind == OrderKind.PASS and mobile:
        return make_for(battle, monster, Station.ALONGSIDE, target)
    return order
