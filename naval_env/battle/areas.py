"""MAGIC-3 to MAGIC-7 and MAGIC-10: effects that call for a saving throw, or that always hit."""

from __future__ import annotations

from enum import IntEnum

from naval_env.battle.attacks import effect_damage, kindle
from naval_env.battle.bonds import are_engaged
from naval_env.battle.conditions import afflict, isolate
from naval_env.battle.damage import deal
from naval_env.battle.events import Purpose
from naval_env.battle.grid import ceil_div
from naval_env.battle.morale import release
from naval_env.battle.orders import Reason
from naval_env.battle.rolls import roll, roll_formula, saves, ship_check
from naval_env.battle.roster import (
    block_of,
    is_creature,
    is_singular,
    living,
    occupant,
    piece_at,
    places,
    token_hp,
    tokens_of,
    vessel_of,
)
from naval_env.battle.sight import cover_between, cover_bonus
from naval_env.battle.state import Agent, Battle, Effect
from naval_env.battle.targeting import check_hostile
from naval_env.battle.terms import Condition, Cover, Delivery, Kind, PartSlot, Stat, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY


class Shape(IntEnum):
    CIRCLE = 0
    CONE = 1
    LINE = 2


class Priority(IntEnum):
    """MAGIC-4: the order in which an area's tokens are spent."""

    TARGET = 0
    ENGAGED = 1
    BYSTANDER = 2
    NONE = 3


def area_size(shape: Shape, feet: int, creatures_per_token: int) -> tuple[int, int]:
    """MAGIC-3: the creatures and the tokens in an area."""
    circle = (feet // 5) ** 2 * 3
    creatures = {Shape.CIRCLE: circle, Shape.CONE: circle // 4, Shape.LINE: feet // 5}[shape]
    return creatures, max(creatures // creatures_per_token, 1)


@rule
def priority(battle: Battle, target: Agent, other: Agent) -> int:
    if other.id == target.id:
        return Priority.TARGET
    if are_engaged(battle, target, other):
        return Priority.ENGAGED
    return Priority.BYSTANDER if other.side == target.side else Priority.NONE


@rule
def mark_singular(
    battle: Battle, caster: Agent, effect: Effect, target: Agent, other: Agent
) -> None:
    """MAGIC-5."""
    if not is_singular(other) or other.status > Status.DOWN:
        return
    engulfed = priority(battle, target, other) <= Priority.ENGAGED
    if other.unit != NOBODY:
        unit = battle.agents[other.unit]
        engulfed |= unit.caught == living(battle, unit)
    if other.id == caster.id:
        other.caught = engulfed and effect.circle
    else:
        other.caught = engulfed or roll(battle, caster, Purpose.BYSTANDER, 1, 4) == 1


@rule
def mark_area(battle: Battle, caster: Agent, effect: Effect, target: Agent) -> None:
    """MAGIC-4, MAGIC-5: set `caught` on everyone in the area."""
    deck, left = battle.agents[target.deck], effect.tokens
    for wanted in (Priority.TARGET, Priority.ENGAGED, Priority.BYSTANDER):
        for place in places(deck):
            unit = occupant(battle, place)
            fighting = unit.kind == Kind.UNIT and unit.status == Status.ACTIVE
            if fighting and priority(battle, target, unit) == wanted:
                unit.grazed = wanted == Priority.BYSTANDER or not unit.mustered
                tokens = min(1 if unit.grazed else tokens_of(battle, unit), left)
                left -= tokens
                unit.caught = min(tokens * unit.token_size, living(battle, unit))
    for place in places(deck):
        mark_singular(battle, caster, effect, target, occupant(battle, place))
    # Each swimmer is a zone of its own, but a wreck leaves several in one square.
    for index in range(battle.count.afloat if is_creature(deck) else 0):
        other = piece_at(battle, index)
        beside = other.id != deck.id and other.x == deck.x and other.y == deck.y
        if beside and other.depth == deck.depth:
            mark_singular(battle, caster, effect, target, other)


@rule
def mark_targets(battle: Battle, caster: Agent, effect: Effect, target: Agent) -> None:
    """MONSTER-9: the target, then other singulars in its zone, up to the number of targets."""
    target.grazed = False
    target.caught = min(effect.targets, living(battle, target)) if target.kind == Kind.UNIT else 1
    left = effect.targets - target.caught
    for place in places(battle.agents[target.deck]):
        other = occupant(battle, place)
        spare = (
            left > 0
            and other.id != target.id
            and is_singular(other)
            and other.status == Status.ACTIVE
        )
        if spare and check_hostile(battle, caster, other, PartSlot.HULL, False) == Reason.OK:
            other.caught = 1
            left -= 1


@rule
def strike_creatures(
    battle: Battle, caster: Agent, effect: Effect, victim: Agent, main: int, extra: int, cover: int
) -> None:
    """MAGIC-4, MAGIC-7: each token of those caught saves, or a share of them fails."""
    caught, is_unit = victim.caught, victim.kind == Kind.UNIT
    victim.caught = 0
    full = effect_damage(battle, caster, effect, victim, PartSlot.HULL, main, extra)
    half = (
        effect_damage(battle, caster, effect, victim, PartSlot.HULL, main // 2, extra // 2)
        * effect.half_on_save
    )
    token = victim.token_size if is_unit else 1
    total = failed = 0
    if effect.delivery == Delivery.AUTOMATIC:
        total, failed = caught * full, ceil_div(caught, token)
    elif is_unit and effect.tokens > 0 and battle.rules.proportional_saves:
        bonus = block_of(battle, victim).saves[effect.save] + cover * (effect.save == Stat.DEX)
        failing = min(max(5 * (effect.dc - bonus), 5), 95)
        total = caught * (failing * full + (100 - failing) * half) // 100
        failed = ceil_div(caught, token) * failing // 100
    else:
        for first in range(0, caught, token):
            saved = saves(battle, victim, effect.save, effect.dc, cover)
            total += min(token, caught - first) * (half if saved else full)
            failed += not saved
    if is_unit and victim.grazed:
        total = min(total, token_hp(battle, victim))
    if total > 0:
        deal(battle, caster, victim, PartSlot.HULL, total)
    if effect.conditions != 0 and failed > 0 and victim.status == Status.ACTIVE:
        if not is_unit or (effect.tokens > 0 and isolate(battle, victim, failed)):
            afflict(battle, victim, effect.conditions, effect.rounds, caster)


@rule
def strike_timber(
    battle: Battle, caster: Agent, effect: Effect, target: Agent, part: int, main: int, extra: int
) -> None:
    """MAGIC-6: there is no save."""
    amount = effect_damage(battle, caster, effect, target, part, main, extra)
    if amount > 0 and deal(battle, caster, target, part, amount) > 0:
        kindle(battle, effect, target, part)


@rule
def ship_saves(battle: Battle, ship: Agent, effect: Effect) -> bool:
    """MAGIC-10."""
    stat = effect.save if effect.save <= Stat.CON else Stat.STR
    return ship_check(battle, ship, Purpose.SHIP_SAVE, stat, effect.dc) >= effect.dc


@rule
def blast(battle: Battle, caster: Agent, effect: Effect, target: Agent, part: int) -> None:
    release(battle, target)
    zone = battle.agents[target.deck]
    cover = cover_bonus(battle, min(cover_between(battle, caster, target), Cover.THREE_QUARTERS))
    if effect.tokens > 0:
        mark_area(battle, caster, effect, target)
    elif is_creature(target):
        mark_targets(battle, caster, effect, target)
    main = extra = 0
    if effect.damage.count > 0 or effect.damage.bonus > 0:
        main = roll_formula(battle, caster, Purpose.DAMAGE, effect.damage)
    if effect.extra.count > 0:
        extra = roll_formula(battle, caster, Purpose.DAMAGE, effect.extra)
    # By id, since deaths and splits rebuild the roster on the way.
    for index in range(battle.count.agents):
        victim = battle.agents[index]
        if victim.caught > 0 and victim.deck != NOBODY:
            strike_creatures(battle, caster, effect, victim, main, extra, cover)
        victim.caught = 0
    if effect.creatures_only:
        return
    if effect.tokens > 0 and zone.kind == Kind.VESSEL:
        component = PartSlot.SAILS if part == PartSlot.HULL else part
        if vessel_of(battle, zone).parts[component].hp > 0:
            strike_timber(battle, caster, effect, zone, component, main, extra)
        strike_timber(battle, caster, effect, zone, PartSlot.HULL, main, extra)
    elif not is_creature(target):
        strike_timber(battle, caster, effect, target, part, main, extra)
    binds = has(effect.conditions, Condition.RESTRAINED) and target.kind == Kind.VESSEL
    if binds and target.status == Status.ACTIVE and not ship_saves(battle, target, effect):
        afflict(battle, target, 1 << Condition.RESTRAINED, effect.rounds, caster)
