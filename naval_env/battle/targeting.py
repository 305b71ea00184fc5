"""Who may be attacked: SETUP-2, CREW-4, CREW-16, CREW-17, BOARD-10 and MORALE-14."""

from __future__ import annotations

from naval_env.battle.orders import Reason
from naval_env.battle.roster import (
    SINGULARS,
    has_able,
    hit_points,
    is_able,
    is_singular,
    occupant,
    places,
    vessel_of,
)
from naval_env.battle.state import Agent, Battle
from naval_env.battle.stock import is_working_unit
from naval_env.battle.terms import Condition, Depth, Kind, PartSlot, Post, Preset, Status, bits, has
from naval_env.compiler import rule
from naval_env.records import NOBODY

EASY_MARK = bits(Condition.RESTRAINED, Condition.BLINDED)


@rule
def has_part(battle: Battle, target: Agent, part: int) -> bool:
    if part == PartSlot.HULL:
        return True
    mounted = target.kind == Kind.VESSEL and 0 < part < vessel_of(battle, target).part_count
    return mounted and hit_points(battle, target, part)[0] > 0


@rule
def stands_back(battle: Battle, unit: Agent, hostile: Agent) -> bool:
    """BOARD-10: a working unit leaves a hostile singular to its own singulars."""
    deck = battle.agents[unit.deck]
    return (
        battle.rules.deck_combat == Preset.FLEET
        and is_singular(hostile)
        and hostile.deck == unit.deck
        and deck.kind == Kind.VESSEL
        and is_working_unit(battle, unit)
        and not vessel_of(battle, deck).provoked
        and has_able(battle, deck, unit.side, SINGULARS)
    )


@rule
def is_guarded(battle: Battle, target: Agent, attacker: Agent) -> bool:
    for place in places(battle.agents[target.deck]):
        unit = occupant(battle, place)
        guard = unit.kind == Kind.UNIT and unit.side == target.side and is_able(unit)
        if guard and not stands_back(battle, unit, attacker):
            return True
    return False


@rule
def is_at_post(agent: Agent) -> bool:
    """An officer who has not given itself away by attacking."""
    return (
        agent.post != Post.NONE and agent.deck == agent.home and not (agent.exposed or agent.leads)
    )


@rule
def is_lost_in_unit(agent: Agent) -> bool:
    """CREW-18: embedded, and not on the front line."""
    return agent.unit != NOBODY and not (agent.exposed or agent.leads)


@rule
def is_screened(battle: Battle, attacker: Agent, target: Agent, part: int) -> bool:
    """CREW-16, CREW-17."""
    same_zone = attacker.deck == target.deck
    if same_zone and attacker.breakthrough_turns > 0:
        return False
    if target.kind == Kind.VESSEL:
        return same_zone and part != PartSlot.HULL and is_guarded(battle, target, attacker)
    if is_lost_in_unit(target):
        return not stands_back(battle, battle.agents[target.unit], attacker)
    if not is_at_post(target) or is_singular(attacker):
        return False
    return not same_zone or is_guarded(battle, target, attacker)


@rule
def check_hostile(battle: Battle, attacker: Agent, target: Agent, part: int, area: bool) -> int:
    """Whether an attack or a hostile spell may name `target` at all, wherever it is."""
    if target.id == attacker.id or target.status > Status.SURRENDERED:
        return Reason.WRONG_TARGET
    if not has_part(battle, target, part):
        return Reason.NO_SUCH_PART
    if target.side == attacker.side:
        return Reason.NOT_HOSTILE
    if target.status == Status.DOWN:
        return Reason.IS_DOWN
    if target.status == Status.SURRENDERED and not battle.rules.attack_surrendered:
        return Reason.HAS_SURRENDERED
    if target.depth == Depth.SUBMERGED:
        return Reason.SUBMERGED
    if target.below:
        return Reason.BELOW
    if area:
        return Reason.SCREENED if is_lost_in_unit(target) else Reason.OK
    if target.kind == Kind.UNIT and not target.mustered:
        return Reason.AT_STATIONS
    return Reason.SCREENED if is_screened(battle, attacker, target, part) else Reason.OK


@rule
def is_aloft(target: Agent) -> bool:
    """MONSTER-10."""
    return target.depth == Depth.AIR and not target.swooped


@rule
def target_edges(battle: Battle, target: Agent, melee: bool) -> tuple[bool, bool]:
    """The advantage and the disadvantage that any attack on `target` has."""
    prone = has(target.conditions, Condition.PRONE)
    helpless = target.kind != Kind.VESSEL and target.conditions & EASY_MARK != 0
    advantage = target.status == Status.SURRENDERED or helpless or (melee and prone)
    hard_to_shoot = battle.sea.rain or target.phalanx or prone  # WEATHER-5, CREW-14
    return advantage, target.dodging or (hard_to_shoot and not melee)
