"""CREW-5 to CREW-9, CREW-19 and MONSTER-1: attack rolls made by units and singulars."""

from __future__ import annotations

from naval_env.battle.bonds import are_engaged, engage, link_between, make_link
from naval_env.battle.conditions import afflict
from naval_env.battle.crossing import deck_tokens, spend_command
from naval_env.battle.damage import WHOLE, after_resistance, deal, set_alight
from naval_env.battle.events import Purpose
from naval_env.battle.grid import feet_between, in_squares, squares_between
from naval_env.battle.morale import outnumber, release
from naval_env.battle.orders import Reason
from naval_env.battle.rolls import blessing, d20, grade, roll_formula, saves
from naval_env.battle.roster import (
    armour_class,
    block_of,
    hit_points,
    is_able,
    is_creature,
    is_singular,
    occupant,
    places,
    side_tokens,
    tokens_of,
    touch,
    vessel_of,
)
from naval_env.battle.sight import cover_between, cover_bonus
from naval_env.battle.state import Agent, Battle, Effect
from naval_env.battle.stock import is_working_unit
from naval_env.battle.targeting import is_aloft, is_at_post, stands_back, target_edges
from naval_env.battle.terms import (
    Condition,
    Cover,
    DamageType,
    Delivery,
    Depth,
    Grade,
    Kind,
    LinkKind,
    PartSlot,
    Preset,
    Size,
    Status,
    Trigger,
    bits,
)
from naval_env.compiler import rule
from naval_env.records import NOBODY

CLUMSY = bits(Condition.RESTRAINED, Condition.FRIGHTENED, Condition.PRONE, Condition.BLINDED)
AVERAGE_CREW = 4
TOKENS_AGAINST_TIMBER = 2
MAX_TAKEN = 99
LONG_REACH = 30
"""MONSTER-9: feet. A reach up to this is one square at any scale."""


@rule
def may_hurt_hull(battle: Battle, attacker: Agent, damage_type: int) -> bool:
    """GUN-9."""
    fleet = battle.rules.hull_sources == Preset.FLEET
    return fleet or attacker.kind == Kind.MONSTER or damage_type == DamageType.FIRE


@rule
def whole_room(battle: Battle, target: Agent, melee: bool) -> int:
    """CREW-6, CREW-7: how many tokens can attack a creature in one round."""
    if target.kind != Kind.UNIT:
        return target.size if melee else 2 * target.size
    room = 2 * tokens_of(battle, target)
    if not melee:
        return room
    deck = battle.agents[target.deck]
    return min(
        room,
        vessel_of(battle, deck).frontage if deck.kind == Kind.VESSEL else deck_tokens(battle, deck),
    )


@rule
def tokens_attacking(battle: Battle, unit: Agent, target: Agent, melee: bool) -> int:
    if not is_creature(target):
        return tokens_of(battle, unit)
    taken = target.melee_taken if melee else target.shots_taken
    return min(tokens_of(battle, unit), max(whole_room(battle, target, melee) - taken, 0))


@rule
def take_room(target: Agent, tokens: int, melee: bool) -> None:
    if melee:
        target.melee_taken = min(target.melee_taken + tokens, MAX_TAKEN)
    else:
        target.shots_taken = min(target.shots_taken + tokens, MAX_TAKEN)


@rule
def check_melee(battle: Battle, attacker: Agent, effect: Effect, target: Agent) -> int:
    """CREW-6, MONSTER-2, MONSTER-9, MONSTER-10."""
    if attacker.deck == target.deck:
        return Reason.OK
    reach = in_squares(battle, effect.normal_range) if effect.normal_range > LONG_REACH else 1
    if attacker.kind != Kind.MONSTER or squares_between(battle, attacker, target) > reach:
        return Reason.OUT_OF_REACH
    return Reason.FLYING if is_aloft(target) and attacker.depth != Depth.AIR else Reason.OK


@rule
def check_unit_attack(battle: Battle, unit: Agent, target: Agent, melee: bool) -> int:
    """CREW-6, CREW-7, BOARD-10."""
    if not melee and unit.engagements > 0:
        return Reason.ENGAGED
    if stands_back(battle, unit, target):
        return Reason.LEFT_TO_SINGULARS
    return Reason.OK if tokens_attacking(battle, unit, target, melee) > 0 else Reason.NO_ROOM


@rule
def check_charge(battle: Battle, unit: Agent) -> int:
    """CREW-9."""
    deck = battle.agents[unit.deck]
    run_up = battle.turn.crossed
    if deck.kind == Kind.VESSEL:
        vessel = vessel_of(battle, deck)
        run_up = (run_up or vessel.length_feet >= battle.rules.charge_deck) and not vessel.cluttered
    if battle.turn.began_engaged or unit.engagements > 0:
        return Reason.ENGAGED
    return Reason.OK if run_up and not unit.phalanx else Reason.CANNOT_CHARGE


@rule
def attack_bonus(battle: Battle, attacker: Agent, effect: Effect) -> int:
    """CREW-8."""
    if not is_working_unit(battle, attacker):
        return effect.bonus
    above = vessel_of(battle, battle.agents[attacker.home]).crew_quality - AVERAGE_CREW
    return effect.bonus + (above // 3 if above >= 0 else -(-above // 3))


@rule
def attack_cover(battle: Battle, attacker: Agent, target: Agent, melee: bool) -> int:
    """CREW-7, CREW-16."""
    cover = Cover.NONE if melee else cover_between(battle, attacker, target)
    deck = battle.agents[target.deck]
    on_another_deck = deck.id != attacker.deck and deck.id != target.id
    if (attacker.kind == Kind.UNIT and on_another_deck) or (
        is_singular(attacker) and is_at_post(target)
    ):
        cover = max(cover, Cover.HALF)
    return min(cover, Cover.THREE_QUARTERS)


@rule
def effect_damage(
    battle: Battle, source: Agent, effect: Effect, target: Agent, part: int, main: int, extra: int
) -> int:
    """GUN-9, MONSTER-7: what an effect's two rolls come to against one target, before any DT."""
    on_hull = target.kind == Kind.VESSEL and part == PartSlot.HULL and not battle.turn.overruled
    if on_hull and not may_hurt_hull(battle, source, effect.damage_type):
        main = 0
    if on_hull and not may_hurt_hull(battle, source, effect.extra_type):
        extra = 0
    amount = after_resistance(battle, target, main, effect.damage_type, not effect.magical)
    amount += after_resistance(battle, target, extra, effect.extra_type, not effect.magical)
    return amount if is_creature(target) else amount * block_of(battle, source).hull_multiplier


@rule
def kindle(battle: Battle, effect: Effect, target: Agent, part: int) -> None:
    """GUN-13: a fire spell or breath that has reduced VP."""
    fiery = effect.damage_type == DamageType.FIRE and (
        effect.spell or effect.delivery == Delivery.SAVE
    )
    if fiery and target.kind == Kind.VESSEL and part == PartSlot.HULL:
        set_alight(battle, target)


@rule
def is_distracted(battle: Battle, target: Agent, attacker: Agent) -> bool:
    """A friend of the attacker is engaged with it."""
    for place in places(battle.agents[target.deck]):
        other = occupant(battle, place)
        friend = other.side == attacker.side and other.id != attacker.id
        if friend and are_engaged(battle, target, other):
            return True
    return False


@rule
def sneak_attack(
    battle: Battle, attacker: Agent, target: Agent, advantage: bool, critical: bool
) -> int:
    dice = block_of(battle, attacker).sneak_attack
    if (
        dice.count == 0
        or battle.turn.sneak_used
        or not is_creature(target)
        or not (advantage or is_distracted(battle, target, attacker))
    ):
        return 0
    battle.turn.sneak_used = True
    return roll_formula(battle, attacker, Purpose.DAMAGE, dice, critical)


@rule
def land_hit(
    battle: Battle,
    attacker: Agent,
    effect: Effect,
    target: Agent,
    part: int,
    main: int,
    percent: int,
    critical: bool,
) -> None:
    extra = 0
    if effect.extra.count > 0:
        extra = roll_formula(battle, attacker, Purpose.DAMAGE, effect.extra, critical)
    resisted = (
        effect.dc > 0 and is_creature(target) and saves(battle, target, effect.save, effect.dc)
    )
    if resisted:
        extra = extra // 2 if effect.half_on_save else 0
    amount = effect_damage(battle, attacker, effect, target, part, main, extra)
    dealt = deal(battle, attacker, target, part, amount, percent, not effect.spell, critical)
    if dealt > 0:
        kindle(battle, effect, target, part)
        if effect.delivery == Delivery.MELEE and is_singular(attacker) and target.kind == Kind.UNIT:
            attacker.breakthrough_turns = 1 + (battle.turn.agent == attacker.id)  # CREW-17
    if is_singular(target) and not resisted:
        afflict(battle, target, effect.conditions, effect.rounds, attacker)
    # MONSTER-4
    seizable = target.kind == Kind.VESSEL and target.deck != NOBODY and target.size <= attacker.size
    seizes = effect.escape_dc > 0 and attacker.kind == Kind.MONSTER
    if seizes and seizable and link_between(battle, attacker.id, target.id) == NOBODY:
        make_link(battle, LinkKind.SEIZE, attacker, target, 1, effect.escape_dc)


@rule
def swing(
    battle: Battle,
    attacker: Agent,
    effect: Effect,
    target: Agent,
    part: int,
    percent: int,
    charging: bool,
) -> None:
    """One attack roll, whose damage is scaled by `percent`."""
    melee = effect.delivery == Delivery.MELEE
    advantage, disadvantage = target_edges(battle, target, melee)
    advantage |= charging or (melee and target.kind == Kind.MONSTER and attacker.deck == target.id)
    disadvantage |= attacker.conditions & CLUMSY != 0
    if not melee:
        disadvantage |= (
            attacker.engagements > 0 or feet_between(battle, attacker, target) > effect.normal_range
        )
    bonus = (
        attack_bonus(battle, attacker, effect)
        + spend_command(battle, attacker)
        + blessing(battle, attacker)
    )
    ac = armour_class(battle, target, part) + cover_bonus(
        battle, attack_cover(battle, attacker, target, melee)
    )
    outcome = grade(
        d20(battle, attacker, Purpose.ATTACK, bonus, ac, advantage, disadvantage), bonus, ac
    )
    release(battle, target)
    if outcome != Grade.MISS:
        critical = outcome == Grade.CRITICAL
        main = roll_formula(battle, attacker, Purpose.DAMAGE, effect.damage, critical)
        if not effect.spell:
            main += sneak_attack(battle, attacker, target, advantage and not disadvantage, critical)
        land_hit(battle, attacker, effect, target, part, main, percent, critical)


@rule
def is_standing(battle: Battle, target: Agent, part: int) -> bool:
    """Whether there is anything left for the next attack to hit."""
    return target.status <= Status.SURRENDERED and hit_points(battle, target, part)[0] > 0


@rule
def close_in(battle: Battle, attacker: Agent, target: Agent) -> None:
    """CREW-5, MORALE-5, MONSTER-10: what a melee attack does, hit or miss."""
    attacker.swooped = True
    fights_on = is_able(target) or target.status == Status.SURRENDERED  # MORALE-13
    if attacker.deck == target.deck and is_creature(target) and fights_on:
        engage(battle, attacker, target)
    if target.kind == Kind.UNIT:
        deck = battle.agents[target.deck]
        hostile, friendly = (
            side_tokens(battle, deck, attacker.side),
            side_tokens(battle, deck, target.side),
        )
        if block_of(battle, attacker).terrifying or outnumber(battle, hostile, friendly):
            target.raised |= 1 << Trigger.OUTNUMBERED
            touch(battle, target)


@rule
def attack(
    battle: Battle,
    attacker: Agent,
    effect: Effect,
    target: Agent,
    part: int,
    tokens: int,
    charging: bool,
) -> None:
    """CREW-8: one of a creature's attacks, made by `tokens` tokens if it is a unit."""
    if effect.delivery == Delivery.MELEE:
        close_in(battle, attacker, target)
    swings, multiple = 1, 1
    if attacker.kind == Kind.UNIT:
        if not is_creature(target):
            multiple = min(tokens, TOKENS_AGAINST_TIMBER)
        elif is_singular(target) and target.size == Size.MEDIUM:
            swings = tokens * attacker.token_size
        else:
            multiple = tokens * attacker.token_size
    for _ in range(swings):
        if is_standing(battle, target, part) and attacker.deck != NOBODY:
            swing(battle, attacker, effect, target, part, multiple * WHOLE, charging)
