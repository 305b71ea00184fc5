"""GUN-6 to GUN-13 and CREW-20: damage, its side effects, and healing."""

from __future__ import annotations

from enum import IntEnum

from naval_env.battle.bonds import end_concentration
from naval_env.battle.crossing import spare_tokens
from naval_env.battle.events import EventKind, Purpose, announce, set_status
from naval_env.battle.grid import ceil_div
from naval_env.battle.removal import destroy, stop_fighting
from naval_env.battle.rolls import NATURAL_TWENTY, d20, roll, roll_formula, saves
from naval_env.battle.roster import (
    block_of,
    hit_points,
    is_able,
    is_creature,
    is_singular,
    is_swimmer,
    occupant,
    places,
    threshold,
    token_hp,
    tokens_of,
    touch,
    vessel_of,
)
from naval_env.battle.state import Agent, Battle
from naval_env.battle.stock import is_working_unit
from naval_env.battle.terms import DamageType, Kind, PartSlot, Post, Stat, Status, Trigger
from naval_env.compiler import rule
from naval_env.records import NOBODY

WHOLE = 100
"""Per cent."""
DEATH_SAVE_DC = 10
DEATH_SAVES = 3
CONCENTRATION_DC = 10
MAX_POINTS = 32767


class CritEffect(IntEnum):
    """GUN-12: the highest face of the d6 that gives each."""

    FIRE = 2
    SPLINTERS = 3
    CLUTTER = 4


@rule
def after_resistance(battle: Battle, target: Agent, amount: int, kind: int, mundane: bool) -> int:
    """GUN-6, MONSTER-7. `mundane` is true for a nonmagical weapon other than a siege weapon."""
    if not is_creature(target):
        return 0 if kind == DamageType.POISON or kind == DamageType.PSYCHIC else amount
    block = block_of(battle, target)
    kinds = 1 << kind
    if mundane and kind <= DamageType.SLASHING:
        kinds |= 1 << DamageType.NONMAGICAL
    if block.immune & kinds:
        return 0
    if block.resistant & kinds:
        amount //= 2
    return 2 * amount if block.vulnerable & kinds else amount


@rule
def fall(battle: Battle, singular: Agent, excess: int) -> None:
    """CREW-20: PCs and officers fall unconscious, unless they drown or the blow is massive."""
    touch(battle, battle.agents[singular.home])  # MORALE-2: a captain may fall on another deck.
    hardy = singular.kind == Kind.PC or singular.post != Post.NONE
    if (
        hardy
        and singular.status == Status.ACTIVE
        and excess < singular.max_hp
        and not is_swimmer(singular)
    ):
        set_status(battle, singular, Status.DOWN)
        singular.death_saves = singular.death_failures = 0
        stop_fighting(battle, singular)
    else:
        destroy(battle, singular)


@rule
def fail_death_saves(battle: Battle, singular: Agent, failures: int) -> None:
    singular.death_failures += failures
    if singular.death_failures >= DEATH_SAVES:
        destroy(battle, singular)


@rule
def wound_creature(battle: Battle, creature: Agent, amount: int) -> None:
    before = creature.hp
    tokens_before = tokens_of(battle, creature) if creature.kind == Kind.UNIT else 0
    creature.hp = max(before - amount, 0)
    if creature.status == Status.DOWN:
        creature.death_saves = 0 if creature.death_saves >= DEATH_SAVES else creature.death_saves
        fail_death_saves(battle, creature, DEATH_SAVES if amount >= creature.max_hp else 1)
    elif creature.hp == 0:
        fall(battle, creature, amount - before)
    elif creature.concentrating:
        dc = min(max(CONCENTRATION_DC, amount // 2), MAX_POINTS)
        if not saves(battle, creature, Stat.CON, dc, 0, Purpose.CONCENTRATION):
            end_concentration(battle, creature)
    elif creature.kind == Kind.UNIT and tokens_of(battle, creature) < tokens_before:
        # MORALE-5
        if 2 * tokens_of(battle, creature) <= ceil_div(creature.max_hp, token_hp(battle, creature)):
            creature.raised |= 1 << Trigger.HALF_TOKENS
        if tokens_of(battle, creature) == 1:
            creature.raised |= 1 << Trigger.LAST_TOKEN


@rule
def wound(battle: Battle, target: Agent, part: int, amount: int) -> None:
    """Take points off, with no threshold. GUN-8: the excess is lost."""
    if amount <= 0 or target.deck == NOBODY:
        return
    left = max(hit_points(battle, target, part)[0] - amount, 0)
    announce(battle, EventKind.DAMAGED, target.id, NOBODY, part, amount=amount, against=left)
    touch(battle, target)
    if target.kind != Kind.VESSEL:
        wound_creature(battle, target, amount)
        return
    vessel_of(battle, target).parts[part].hp = left
    if left == 0 and part == PartSlot.HULL:
        destroy(battle, target)
    elif left == 0:
        announce(battle, EventKind.WRECKED, target.id, NOBODY, part)


@rule
def restore(battle: Battle, target: Agent, part: int, amount: int) -> int:
    """Give points back, up to the maximum, waking the unconscious. Returns how many."""
    current, maximum = hit_points(battle, target, part)
    if target.kind == Kind.UNIT:  # BOARD-8: tokens come back only while there is room for them.
        room = tokens_of(battle, target) + max(
            spare_tokens(battle, battle.agents[target.deck], target.side), 0
        )
        maximum = min(maximum, room * token_hp(battle, target))
    amount = min(amount, maximum - current)
    if target.kind == Kind.VESSEL:
        vessel_of(battle, target).parts[part].hp += amount
    else:
        target.hp += amount
    touch(battle, target)
    announce(battle, EventKind.RESTORED, target.id, NOBODY, part, 0, amount, current + amount)
    if target.status == Status.DOWN and amount > 0:
        deck = battle.agents[target.deck]
        prisoner = deck.side == target.side and deck.status != Status.ACTIVE
        set_status(battle, target, Status.SURRENDERED if prisoner else Status.ACTIVE)
    return amount


@rule
def make_death_save(battle: Battle, singular: Agent) -> None:
    """CREW-20."""
    if singular.death_saves >= DEATH_SAVES:
        return
    natural = d20(battle, singular, Purpose.DEATH_SAVE, 0, DEATH_SAVE_DC)
    if natural == NATURAL_TWENTY:
        restore(battle, singular, PartSlot.HULL, 1)
    elif natural < DEATH_SAVE_DC:
        fail_death_saves(battle, singular, 2 if natural == 1 else 1)
    else:
        singular.death_saves += 1
        if singular.death_saves == DEATH_SAVES:
            singular.death_failures = 0


@rule
def set_alight(battle: Battle, ship: Agent) -> None:
    """GUN-13."""
    vessel = vessel_of(battle, ship)
    if ship.status == Status.ACTIVE and not vessel.on_fire:
        vessel.on_fire = True
        announce(battle, EventKind.CAUGHT_FIRE, ship.id)


@rule
def lose_hands(battle: Battle, ship: Agent, dealt: int) -> None:
    """GUN-11: each casualty comes from the working unit that has most HP."""
    lost = 0
    for _ in range(dealt // battle.rules.damage_per_casualty):
        largest, most = NOBODY, 0
        for place in places(ship):
            unit = occupant(battle, place)
            working = unit.side == ship.side and is_working_unit(battle, unit)
            if working and unit.status == Status.ACTIVE and unit.hp > most:
                largest, most = unit.id, unit.hp
        if largest == NOBODY:
            break
        lost += 1
        unit = battle.agents[largest]
        wound_creature(battle, unit, block_of(battle, unit).creature_hp)
    if lost > 0:
        announce(battle, EventKind.CASUALTIES, ship.id, amount=lost)


@rule
def splinters(battle: Battle, attacker: Agent, ship: Agent) -> None:
    """GUN-12."""
    exposed = 0
    for place in places(ship):
        exposed += is_singular(occupant(battle, place)) and is_able(occupant(battle, place))
    chosen = (
        exposed
        if exposed <= 1
        else roll(battle, attacker, Purpose.SPLINTER_VICTIM, 1, min(exposed, 100))
    )
    for place in places(ship):
        victim = occupant(battle, place)
        if is_singular(victim) and is_able(victim):
            chosen -= 1
            if chosen == 0:
                if not saves(battle, victim, Stat.DEX, battle.rules.splinter_dc):
                    amount = roll_formula(
                        battle, attacker, Purpose.DAMAGE, battle.rules.splinter_damage
                    )
                    amount = after_resistance(battle, victim, amount, DamageType.PIERCING, False)
                    wound(battle, victim, PartSlot.HULL, amount)
                return


@rule
def crit_effect(battle: Battle, attacker: Agent, ship: Agent) -> None:
    """GUN-12."""
    face = roll(battle, attacker, Purpose.CRIT_EFFECT, 1, 6)
    if face <= CritEffect.FIRE:
        set_alight(battle, ship)
    elif face == CritEffect.SPLINTERS:
        splinters(battle, attacker, ship)
    elif face == CritEffect.CLUTTER:
        vessel_of(battle, ship).cluttered = True
        announce(battle, EventKind.CLUTTERED, ship.id)
    else:
        announce(battle, EventKind.RAIL_BROKEN, ship.id)


@rule
def is_superior(battle: Battle, attacker: Agent, ship: Agent) -> bool:
    """MORALE-4."""
    if attacker.kind != Kind.VESSEL:
        return block_of(battle, attacker).terrifying
    needed = vessel_of(battle, ship).class_hull * battle.rules.superior_ratio
    return vessel_of(battle, attacker).class_hull * WHOLE >= needed


@rule
def deal(
    battle: Battle,
    attacker: Agent,
    target: Agent,
    part: int,
    amount: int,
    percent: int = WHOLE,
    costs_hands: bool = False,
    critical: bool = False,
) -> int:
    """GUN-6: test one hit against the threshold, then scale it by `percent`. Returns the damage."""
    if target.deck == NOBODY:
        return 0
    needed = threshold(battle, target, part)
    if amount < needed or amount <= 0:
        announce(battle, EventKind.GLANCED, target.id, NOBODY, part, 0, amount, needed)
        return 0
    amount = amount * percent // WHOLE
    deck = battle.agents[target.deck]
    if target.kind == Kind.MONSTER:
        target.grudge = attacker.id
    if deck.kind == Kind.VESSEL and is_singular(attacker) and is_working_unit(battle, target):
        vessel_of(battle, deck).provoked |= attacker.side != target.side
    taken = min(amount, hit_points(battle, target, part)[0])  # GUN-8: the excess is lost.
    wound(battle, target, part, amount)
    if target.kind == Kind.VESSEL and target.deck != NOBODY:
        vessel = vessel_of(battle, target)
        if attacker.side != target.side and is_superior(battle, attacker, target):
            vessel.superior_damage = min(vessel.superior_damage + taken, MAX_POINTS)
        if costs_hands and part == PartSlot.HULL:
            lose_hands(battle, target, amount)
        if critical and battle.rules.crit_effects:
            crit_effect(battle, attacker, target)
    return amount
