"""Expected damage, near enough to choose by, in hundredths of a point.

All in whole numbers, so that a script plays the same game on every machine.
"""

from __future__ import annotations

from naval_agents.scripted.doctrine import Doctrine
from naval_env.battle.roster import armour_class, block_of, hit_points, is_creature, threshold
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Kind, Motive, Objective, PartSlot, Post
from naval_env.compiler import rule
from naval_env.dice import Formula, doubled_mean
from naval_env.game import Side

POINT = 100
PERCENT = 100


@rule
def past_threshold(doubled: int, spread: int, needed: int) -> int:
    """The mean of a roll counted only when it reaches `needed`, taking it as uniform."""
    least, most = doubled - 2 * spread, doubled + 2 * spread
    if 2 * needed <= least:
        return doubled * POINT // 2
    if 2 * needed > most:
        return 0
    return (most - 2 * needed + 2) * (most + 2 * needed) * POINT // (4 * (most - least + 2))


@rule
def spread_of(count: int, sides: int) -> int:
    """Half the width of a uniform roll with about the same variance."""
    return sides * (count + 3) // 7 if count > 0 else 0


@rule
def mean_roll(dice: Formula, needed: int) -> int:
    return past_threshold(doubled_mean(dice), spread_of(dice.count, dice.sides), needed)


@rule
def chance(bonus: int, against: int) -> int:
    """Per cent, for a d20."""
    return 5 * min(max(21 + bonus - against, 1), 19)


@rule
def mean_attack(dice: Formula, bonus: int, ac: int, needed: int, hindered: bool) -> int:
    hit, critical = chance(bonus, ac), 5
    if hindered:
        hit, critical = hit * hit // PERCENT, 0
    doubled = doubled_mean(dice) + dice.count * (dice.sides + 1)
    big = past_threshold(doubled, spread_of(2 * dice.count, dice.sides), needed)
    return ((hit - critical) * mean_roll(dice, needed) + critical * big) // PERCENT


@rule
def mean_against(
    battle: Battle, dice: Formula, bonus: int, target: Agent, part: int, hindered: bool
) -> int:
    ac, needed = armour_class(battle, target, part), threshold(battle, target, part)
    return mean_attack(dice, bonus, ac, needed, hindered)


@rule
def is_prize(battle: Battle, side: int, target: Agent) -> bool:
    if target.id == battle.draft.subject and battle.draft.motive == Motive.PRIZE:
        return True
    return target.marked and side == Side.RED and battle.sea.objective == Objective.CAPTURE


@rule
def priority(battle: Battle, doctrine: Doctrine, side: int, target: Agent) -> int:
    """What a point of damage to the target's hull or body is worth, in per cent."""
    current, maximum = hit_points(battle, target)
    if target.kind == Kind.BOOM:
        return 15
    worth = PERCENT + doctrine.focus * (maximum - current) // maximum
    if target.kind == Kind.UNIT:
        return worth * doctrine.crew // PERCENT // (3 if target.routed else 1)
    if is_creature(target) and target.kind != Kind.MONSTER:
        leader = target.post == Post.CAPTAIN or target.post == Post.FIRST_MATE
        vital = leader or block_of(battle, target).ranged_damage > 0
        return (
            worth
            * doctrine.crew
            // PERCENT
            * (2 if vital else 1)
            // (4 if target.deck == target.id else 1)
        )
    if target.id == battle.draft.subject and battle.draft.motive == Motive.HUNT:
        return 4 * worth
    if target.side == Side.NEUTRAL:
        return worth // 3
    if is_prize(battle, side, target):  # A sunken prize is a lost battle.
        return PERCENT if 5 * current > 2 * maximum else -PERCENT
    return 2 * worth if target.marked else worth


@rule
def worth_of(
    battle: Battle, doctrine: Doctrine, side: int, target: Agent, part: int, damage: int
) -> int:
    """What that much damage to a part of the target is worth."""
    current = hit_points(battle, target, part)[0]
    useful = min(damage, current * POINT)
    if part == PartSlot.HULL:
        return useful * priority(battle, doctrine, side, target) // PERCENT
    whole = doctrine.gun
    if part == PartSlot.SAILS:
        whole = doctrine.sails * (3 if target.marked else 1)
    elif part == PartSlot.HELM:
        whole = doctrine.helm
    elif part < PartSlot.FIRST_MOUNT:
        whole = doctrine.gun // 2
    return useful * whole // max(current, 1)
