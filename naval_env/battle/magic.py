"""MAGIC: healing, bless, fog, and spells on a vessel's speed. Areas have their own module."""

from __future__ import annotations

from naval_env.battle.areas import ship_saves
from naval_env.battle.bonds import end_concentration
from naval_env.battle.conditions import isolate
from naval_env.battle.damage import restore
from naval_env.battle.events import EventKind, Purpose, announce
from naval_env.battle.grid import feet_between, new_box
from naval_env.battle.officers import check_patient
from naval_env.battle.orders import Reason
from naval_env.battle.rolls import roll_formula
from naval_env.battle.roster import is_creature, is_singular, occupant, places, touch, vessel_of
from naval_env.battle.state import Agent, Battle, Effect
from naval_env.battle.targeting import is_lost_in_unit
from naval_env.battle.terms import Delivery, Depth, Kind, PartSlot, Status, Terrain
from naval_env.battle.terrain import add_patch
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def check_subject(battle: Battle, caster: Agent, effect: Effect, target: Agent) -> int:
    """MAGIC-2, MAGIC-17 to MAGIC-22: what a spell that is not an attack may be cast on."""
    if effect.delivery == Delivery.FOG:
        if target.kind != Kind.VESSEL and target.kind != Kind.MONSTER:
            return Reason.WRONG_TARGET
        return Reason.SUBMERGED if target.depth == Depth.SUBMERGED else Reason.OK
    if effect.delivery == Delivery.SPEED:
        if (
            target.kind != Kind.VESSEL
            or target.status != Status.ACTIVE
            or vessel_of(battle, target).fort
        ):
            return Reason.WRONG_TARGET
        bare = effect.needs_sails and vessel_of(battle, target).parts[PartSlot.SAILS].hp == 0
        return Reason.NO_SUCH_PART if bare else Reason.OK
    if effect.delivery == Delivery.HEAL:
        patient = check_patient(caster, target)
        if patient != Reason.OK:
            return patient
    elif not is_creature(target) or target.status != Status.ACTIVE:
        return Reason.WRONG_TARGET
    elif target.side != caster.side:
        return Reason.NOT_FRIENDLY
    return Reason.SCREENED if is_lost_in_unit(target) and target.unit != caster.unit else Reason.OK


@rule
def neediest(battle: Battle, caster: Agent, deck: Agent) -> int:
    """MAGIC-18: the singular with least HP not yet `caught`, or else the most wounded unit."""
    singular = unit = NOBODY
    least_hp = most_lost = 0
    for place in places(deck):
        other = occupant(battle, place)
        if other.caught > 0 or check_patient(caster, other) != Reason.OK:
            continue
        if other.kind != Kind.UNIT and (singular == NOBODY or other.hp < least_hp):
            singular, least_hp = other.id, other.hp
        elif other.kind == Kind.UNIT and other.max_hp - other.hp > most_lost:
            unit, most_lost = other.id, other.max_hp - other.hp
    return unit if singular == NOBODY else singular


@rule
def heal(battle: Battle, caster: Agent, effect: Effect, target: Agent) -> None:
    """MAGIC-8, MAGIC-17, MAGIC-18."""
    amount = roll_formula(battle, caster, Purpose.HEALING, effect.damage)
    if effect.targets == 1:
        restore(battle, target, PartSlot.HULL, amount)
        return
    deck, left = battle.agents[target.deck], effect.targets
    while left > 0 and neediest(battle, caster, deck) != NOBODY:
        patient = battle.agents[neediest(battle, caster, deck)]
        patient.caught = left if patient.kind == Kind.UNIT else 1
        left -= patient.caught
        restore(battle, patient, PartSlot.HULL, amount * patient.caught)
    for place in places(deck):
        occupant(battle, place).caught = 0


@rule
def favour(battle: Battle, caster: Agent, creature: Agent) -> None:
    creature.blessed_by = caster.id
    announce(battle, EventKind.BLESSED, creature.id)


@rule
def bless(battle: Battle, caster: Agent, effect: Effect, target: Agent) -> None:
    """MAGIC-19."""
    if target.kind == Kind.UNIT:
        if isolate(battle, target, 1):
            favour(battle, caster, target)
        return
    favour(battle, caster, caster)
    left = effect.targets - 1
    for place in places(battle.agents[caster.deck]):
        other = occupant(battle, place)
        friend = (
            other.side == caster.side and other.id != caster.id and other.status == Status.ACTIVE
        )
        if left > 0 and friend and is_singular(other):
            favour(battle, caster, other)
            left -= 1


@rule
def raise_fog(battle: Battle, caster: Agent, target: Agent) -> None:
    """MAGIC-20."""
    add_patch(
        battle,
        Terrain.FOG,
        new_box(target.x - 1, target.y - 1, target.x + 1, target.y + 1),
        caster.id,
    )


@rule
def concentrate(battle: Battle, caster: Agent, effect: int, target: Agent, rounds: int) -> None:
    """MAGIC-1: the new spell ends the old one."""
    end_concentration(battle, caster)
    spell = battle.spells[battle.count.spells]
    battle.count.spells += 1
    spell.caster, spell.target, spell.effect, spell.rounds = caster.id, target.id, effect, rounds
    spell.resisted = True
    caster.concentrating = True
    touch(battle, target)


@rule
def run_down_spell(battle: Battle, caster: Agent) -> None:
    """At the start of the caster's turn."""
    for index in range(battle.count.spells):
        spell = battle.spells[index]
        if spell.caster == caster.id:
            spell.rounds -= 1
            if spell.rounds == 0:
                end_concentration(battle, caster)
            return


@rule
def resist_spells(battle: Battle, ship: Agent) -> None:
    """MAGIC-21, MAGIC-22: at the start of the vessel's turn."""
    for index in range(battle.count.spells - 1, -1, -1):
        spell = battle.spells[index]
        caster, effect = battle.agents[spell.caster], battle.effects[spell.effect]
        if spell.target != ship.id or effect.delivery != Delivery.SPEED:
            continue
        if feet_between(battle, caster, ship) > effect.long_range:
            end_concentration(battle, caster)
        elif caster.side != ship.side:
            spell.resisted = ship_saves(battle, ship, effect)
            touch(battle, ship)
