"""RAM."""

from __future__ import annotations

from naval_env.battle.boarding import check_board, try_grapple
from naval_env.battle.damage import WHOLE, after_resistance, deal
from naval_env.battle.events import Purpose
from naval_env.battle.grid import in_squares, overlap, pose_of
from naval_env.battle.gunnery import spend_weak_spot
from naval_env.battle.morale import release
from naval_env.battle.movement import bow_square
from naval_env.battle.orders import Reason
from naval_env.battle.rolls import d20, grade, pilot_skill, roll, spend_inspiration
from naval_env.battle.roster import MEMBERS, armour_class, modifier, vessel_of
from naval_env.battle.state import Agent, Battle
from naval_env.battle.targeting import check_hostile, target_edges
from naval_env.battle.terms import (
    DamageType,
    Depth,
    Grade,
    Kind,
    PartSlot,
    Preset,
    Skill,
    Stat,
    Status,
    has,
)
from naval_env.compiler import rule

FEET_PER_DIE_POINT = 10


@rule
def can_be_rammed(battle: Battle, target: Agent) -> bool:
    """RAM-1, SETUP-9, MONSTER-10."""
    fort = target.kind == Kind.VESSEL and vessel_of(battle, target).fort
    return has(MEMBERS, target.kind) and target.depth == Depth.SURFACE and not fort


@rule
def check_ram(battle: Battle, ship: Agent, target: Agent) -> int:
    """RAM-1."""
    if not can_be_rammed(battle, target):
        return Reason.WRONG_TARGET
    hostile = check_hostile(battle, ship, target, PartSlot.HULL, False)
    if hostile != Reason.OK:
        return hostile
    if not overlap(bow_square(pose_of(ship), 1), target.area):
        return Reason.NOT_AHEAD
    return (
        Reason.OK
        if battle.turn.run >= in_squares(battle, battle.rules.ram_run)
        else Reason.NO_RUN_UP
    )


@rule
def ram_bonus(battle: Battle, ship: Agent) -> int:
    """RAM-2."""
    vessel = vessel_of(battle, ship)
    if vessel.parts[PartSlot.RAM].hp > 0:
        return vessel.ram_bonus + vessel.quality_attack
    fleet = battle.rules.ram_style == Preset.FLEET
    return pilot_skill(battle, ship, Skill.ATHLETICS if fleet else Skill.WATER_VEHICLES)


@rule
def ram_connects(battle: Battle, ship: Agent, target: Agent) -> bool:
    """RAM-2."""
    bonus = ram_bonus(battle, ship)
    advantage, disadvantage = target_edges(battle, target, True)
    advantage |= spend_inspiration(battle, ship) | spend_weak_spot(battle, ship, target)
    if battle.rules.ram_style == Preset.FLEET:
        ac = armour_class(battle, target)
        natural = d20(battle, ship, Purpose.RAM_ATTACK, bonus, ac, advantage, disadvantage)
        return grade(natural, bonus, ac) != Grade.MISS
    dc = 10 + modifier(battle, target, Stat.DEX)
    return d20(battle, ship, Purpose.RAM_CHECK, bonus, dc, advantage, disadvantage) + bonus >= dc


@rule
def ram(battle: Battle, ship: Agent, target: Agent, entangle: bool) -> None:
    """RAM-3 to RAM-6."""
    connects = ram_connects(battle, ship, target)
    release(battle, target)
    if not connects:
        return
    feet = battle.turn.final_factor * battle.rules.feet_per_speed_factor
    force = feet // FEET_PER_DIE_POINT * roll(battle, ship, Purpose.RAM_DAMAGE, 1, 4)
    amount = force // 2 if ship.size + 2 <= target.size else force
    amount = after_resistance(battle, target, amount, DamageType.BLUDGEONING, False)
    deal(battle, ship, target, PartSlot.HULL, amount, WHOLE, True)
    prow = PartSlot.RAM if vessel_of(battle, ship).parts[PartSlot.RAM].hp > 0 else PartSlot.HULL
    deal(battle, ship, ship, prow, force // 2)
    may_entangle = battle.rules.ram_style == Preset.DUEL and ship.status == Status.ACTIVE
    if entangle and may_entangle and check_board(battle, ship, target) == Reason.OK:
        try_grapple(battle, ship, target)
