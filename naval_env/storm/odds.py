"""Estimates for observations. No rule depends on them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from naval_env.battle.terms import PartSlot, Stat
from naval_env.compiler import rule
from naval_env.dice import Formula, doubled_mean
from naval_env.storm.events import Purpose
from naval_env.storm.hazard import is_hampered
from naval_env.storm.scoring import LOST_REWARD, distance_worth
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.stations import difficulty, is_aboard, is_helped
from naval_env.storm.terms import HAZARD_STATIONS, Band

D20 = 20
MOST_DICE = HAZARD_STATIONS + 2
TOTALS = MOST_DICE * D20 + 2
DISADVANTAGE = 3
"""About what it takes off a d20."""


def _chances_below() -> NDArray[np.float64]:
    """Row n, column t: the chance that n d20s come to less than t."""
    rows, ways = np.ones((MOST_DICE + 1, TOTALS)), np.ones(1, np.int64)
    for dice in range(MOST_DICE + 1):
        rows[dice, : len(ways) + 1] = np.concatenate(([0], ways.cumsum())) / D20**dice
        ways = np.convolve(ways, np.array([0] + [1] * D20, np.int64))
    return rows.ravel()


BELOW = _chances_below()


@rule
def chance_below(dice: int, total: int) -> float:
    chance: float = BELOW[dice * TOTALS + min(max(total, 0), TOTALS - 1)]
    return chance


@rule
def hazard_dice(storm: Storm, phase: int) -> tuple[int, int]:
    """How many d20s the total would have now, and what would be added to them."""
    vessel, dice = storm.ship.vessel, 2
    bonus = vessel.crew_quality + vessel.modifiers[Stat.CON]
    bonus -= DISADVANTAGE if storm.segment.disarray else 0
    for station in range(HAZARD_STATIONS):
        if is_aboard(storm, station):
            dice += 1
            bonus += storm.officers[station].bonuses[Purpose.HAZARD]
            bonus -= DISADVANTAGE if is_hampered(storm, station, phase) else 0
    return dice, bonus


@rule
def chance_to_pass(storm: Storm, station: int, purpose: int) -> float:
    if not is_aboard(storm, station):
        return 0.0
    fail = chance_below(1, difficulty(storm, purpose) - storm.officers[station].bonuses[purpose])
    return 1.0 - (fail * fail if is_helped(storm, purpose) else fail)


@rule
def chance_to_reach(dice: Formula, points: int) -> float:
    """Taking the roll as uniform, with about its variance."""
    width = dice.sides * (dice.count + 3) / 3.5
    return min(max(0.5 + (doubled_mean(dice) / 2 - points + 0.5) / width, 0.0), 1.0)


@rule
def cost_of(dice: Formula, points: int, weight: int, at_start: int, ruin: float) -> float:
    """The reward lost to a roll against the hull or the crew. Losing all of it costs `ruin`."""
    taken = min(doubled_mean(dice) / 2, points) * weight / (WHOLE * max(at_start, 1))
    return taken + chance_to_reach(dice, points) * ruin


@rule
def hull_cost(storm: Storm, dice: Formula) -> float:
    hull, ruin = storm.ship.vessel.parts[PartSlot.HULL].hp, storm.result.standing - LOST_REWARD
    return cost_of(dice, hull, storm.rules.reward.hull, storm.outset.hull, ruin)


@rule
def band_cost(storm: Storm, band: int) -> float:
    """The reward that a result takes from the ship and crew."""
    if band >= Band.SUCCESS:
        return 0.0
    rules, vessel, outset = storm.rules, storm.ship.vessel, storm.outset
    dice = rules.disaster_damage if band == Band.DISASTER else rules.partial_damage
    mean, taken = doubled_mean(dice) // 2, 0
    for slot in range(PartSlot.HELM, vessel.part_count):
        taken += min(vessel.parts[slot].hp, mean)
    cost = taken * rules.reward.components / (WHOLE * max(outset.components, 1))
    if band == Band.DISASTER:
        ruin = storm.result.standing - LOST_REWARD
        cost += cost_of(rules.disaster_crew, storm.ship.crew, rules.reward.crew, outset.crew, ruin)
    return cost + hull_cost(storm, dice)


@rule
def check_stake(storm: Storm, purpose: int) -> float:
    """The reward that hangs directly on a complication's check."""
    rules = storm.rules
    if purpose == Purpose.WATER:
        return hull_cost(storm, rules.water_damage)
    if purpose == Purpose.FLOTSAM:
        return hull_cost(storm, rules.flotsam_damage)
    if purpose == Purpose.DEBRIS:
        return hull_cost(storm, rules.debris_hull_damage)
    if purpose == Purpose.SQUALL_COMMAND or purpose == Purpose.SQUALL_HELM:
        return 0.0 if storm.trouble.failed else hull_cost(storm, rules.squall_damage)
    if purpose == Purpose.FIRE and storm.trouble.fire_round + 1 >= rules.fire_spreads:
        return hull_cost(storm, rules.fire_damage)
    if purpose == Purpose.LOST:
        return distance_worth(storm, doubled_mean(rules.lost_miles) * rules.lost_distance // 2)
    return 0.0
