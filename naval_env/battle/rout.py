"""MORALE-11 and MORALE-12: a routed unit's flight."""

from __future__ import annotations

from naval_env.battle.abilities import first_ability
from naval_env.battle.attacks import attack, whole_room
from naval_env.battle.bonds import are_engaged, are_grappled, end_engagements
from naval_env.battle.crossing import check_crossing, cross
from naval_env.battle.events import EventKind, announce
from naval_env.battle.orders import Reason
from naval_env.battle.roster import is_able, main_effect, piece_at, tokens_of, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Condition, Delivery, Kind, PartSlot, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def way_home(battle: Battle, unit: Agent) -> int:
    """The deck to flee to: its own, one grappled to its own, or a friend's. Or NOBODY."""
    best, best_rank = NOBODY, 0
    for index in range(0 if has(unit.conditions, Condition.RESTRAINED) else battle.count.pieces):
        deck = piece_at(battle, index)
        if deck.kind == Kind.VESSEL and check_crossing(battle, unit, deck) == Reason.OK:
            rank = 4 * (deck.id == unit.home) + 2 * are_grappled(battle, deck.id, unit.home)
            rank += deck.side == unit.side and battle.agents[unit.deck].side != unit.side
            if rank > best_rank:
                best, best_rank = deck.id, rank
    return best


@rule
def is_trapped(battle: Battle, unit: Agent) -> bool:
    """MORALE-11: on a hostile or burning deck with no crossing."""
    deck = battle.agents[unit.deck]
    burning = deck.kind == Kind.VESSEL and vessel_of(battle, deck).on_fire
    return (deck.side != unit.side or burning) and way_home(battle, unit) == NOBODY


@rule
def strike_the_fleeing(battle: Battle, enemy: Agent, unit: Agent) -> None:
    option = first_ability(battle, enemy, Delivery.MELEE)
    alert = (
        is_able(enemy) and not enemy.reacted and not has(enemy.conditions, Condition.INCAPACITATED)
    )
    if alert and option != NOBODY:
        enemy.reacted = True
        effect, tokens = main_effect(battle, enemy, option), 0
        if enemy.kind == Kind.UNIT:
            tokens = min(tokens_of(battle, enemy), whole_room(battle, unit, True))
        announce(
            battle, EventKind.EFFECT, enemy.id, unit.id, PartSlot.HULL, 0, effect.label, tokens
        )
        attack(battle, enemy, effect, unit, PartSlot.HULL, tokens, False)


@rule
def flee(battle: Battle, unit: Agent) -> None:
    """MORALE-12."""
    for index in range(battle.count.agents):
        if are_engaged(battle, unit, battle.agents[index]):
            strike_the_fleeing(battle, battle.agents[index], unit)
    end_engagements(battle, unit)
    if unit.status != Status.ACTIVE or unit.below:
        return
    if unit.deck == unit.home:
        unit.below = True
        announce(battle, EventKind.WENT_BELOW, unit.id)
    elif way_home(battle, unit) != NOBODY:
        cross(battle, unit, battle.agents[way_home(battle, unit)])
