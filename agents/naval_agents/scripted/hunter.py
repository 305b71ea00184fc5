"""What the moves of a monster or a swimmer are worth."""

from __future__ import annotations

from naval_agents.scripted.captain import DECISIVE, NEVER, risk_from
from naval_agents.scripted.crew import FREE
from naval_agents.scripted.doctrine import Doctrine
from naval_agents.scripted.fighters import ability_worth
from naval_agents.scripted.odds import PERCENT, POINT
from naval_agents.scripted.survey import FOES, Notes
from naval_env.battle.abilities import check_supply
from naval_env.battle.bonds import link_between
from naval_env.battle.errands import quarry_of
from naval_env.battle.grid import (
    box_of,
    footprint,
    in_squares,
    new_pose,
    squares_apart,
    squares_between,
)
from naval_env.battle.navigation import way_round
from naval_env.battle.orders import Reason
from naval_env.battle.roster import ability_of, block_of, main_effect
from naval_env.battle.state import Agent, Battle
from naval_env.battle.swimming import Station, make_for, swim_squares
from naval_env.battle.terms import Depth, Kind, Motive, PartSlot, Stage, Status, has
from naval_env.compiler import rule
from naval_env.records import NOBODY


@rule
def best_blow(battle: Battle, doctrine: Doctrine, monster: Agent, prey: Agent, squares: int) -> int:
    """Against a hull or a body that far off."""
    best = 0
    for option in range(block_of(battle, monster).ability_count):
        effect = main_effect(battle, monster, option)
        ready = (
            ability_of(battle, monster, option).legendary_cost == 0 and not effect.creatures_only
        )
        if ready and squares <= max(effect.long_range // battle.sea.scale, 1):
            if check_supply(battle, monster, option) == Reason.OK:
                best = max(
                    best, ability_worth(battle, doctrine, monster, option, prey, PartSlot.HULL)
                )
    return best


@rule
def risk_at(
    battle: Battle, doctrine: Doctrine, monster: Agent, notes: Notes, x: int, y: int
) -> int:
    risk = 0
    for slot in range(0 if monster.depth == Depth.SUBMERGED else FOES):
        if has(battle.draft.filled, slot):
            risk += risk_from(battle, notes, slot, new_pose(x, y, monster.facing, 1))
    return risk * doctrine.caution // PERCENT


@rule
def swim_worth(
    battle: Battle, doctrine: Doctrine, creature: Agent, notes: Notes, station: int, target: Agent
) -> int:
    """What the move adds to staying put, with the blow that it allows."""
    if creature.kind != Kind.MONSTER:
        refuge = target.kind == Kind.VESSEL and target.side == creature.side
        return POINT - squares_between(battle, creature, target) // 4 if refuge else NEVER
    if battle.draft.motive == Motive.ESCAPE:
        return DECISIVE if station == Station.OFF_THE_MAP else NEVER
    hostile = target.side != creature.side and target.status == Status.ACTIVE
    if not hostile or station >= Station.AWAY:
        return NEVER
    move = make_for(battle, creature, station, target)
    if move.x == creature.x and move.y == creature.y:
        return NEVER
    squares = squares_apart(footprint(new_pose(move.x, move.y, 0, 1)), box_of(target.area))
    before = squares_between(battle, creature, target)
    may_strike = battle.turn.stage == Stage.MOVE and creature.depth != Depth.SUBMERGED
    blow = best_blow(battle, doctrine, creature, target, squares) if may_strike else 0
    safer = risk_at(battle, doctrine, creature, notes, creature.x, creature.y)
    safer -= risk_at(battle, doctrine, creature, notes, move.x, move.y)
    if blow > 0:
        letting_go = 15 * POINT if link_between(battle, creature.id, target.id) != NOBODY else 0
        return max(blow + min(safer, blow // 2) - letting_go - 1, blow // 2)
    goal = box_of(target.area)
    if target.id != quarry_of(battle, creature):
        return NEVER
    if creature.depth != Depth.AIR and way_round(battle, box_of(creature.area), goal) != goal:
        return POINT if station == Station.ALONGSIDE else NEVER
    if squares >= before:
        return NEVER
    return max(POINT * (before - squares) + safer // 20, 1)


@rule
def depth_worth(battle: Battle, doctrine: Doctrine, monster: Agent, depth: int) -> int:
    if battle.draft.motive == Motive.ESCAPE:
        leaving_the_guns = monster.depth == Depth.SURFACE and depth != Depth.SURFACE
        return DECISIVE + FREE if leaving_the_guns else NEVER
    quarry = quarry_of(battle, monster)
    if quarry == NOBODY:
        return NEVER
    block = block_of(battle, monster)
    reach = swim_squares(battle, monster) + max(in_squares(battle, block.longest_range) - 1, 1)
    in_reach = squares_between(battle, monster, battle.agents[quarry]) <= reach
    if depth == Depth.AIR:
        return FREE
    if depth == Depth.SURFACE:
        return FREE if monster.depth == Depth.SUBMERGED and in_reach else NEVER
    return FREE if doctrine.diving > 0 and block.fly_speed == 0 and not in_reach else NEVER
