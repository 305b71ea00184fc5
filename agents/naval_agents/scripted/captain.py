"""What a vessel's moves and actions are worth."""

from __future__ import annotations

from naval_agents.scripted.doctrine import Doctrine
from naval_agents.scripted.odds import PERCENT, POINT, worth_of
from naval_agents.scripted.pilotage import flight, hazard_cost, passage
from naval_agents.scripted.survey import (
    FOES,
    Notes,
    best_volley,
    boarding_worth,
    mean_shot,
    ram_worth,
    survey_guns,
    volley_after_moving,
    wants_deck_fight,
)
from naval_env.battle.errands import beyond, errand, escape_edge, quarry_of
from naval_env.battle.grid import (
    Pose,
    advanced,
    box_of,
    footprint,
    in_squares,
    margin,
    overlap,
    pose_of,
    rakes,
    range_in_arc,
    spanning,
    squares_apart,
)
from naval_env.battle.gunnery import batteries_firing
from naval_env.battle.movement import bow_square, destination, leaves_map
from naval_env.battle.navigation import legs, way_round
from naval_env.battle.offers import is_called_away
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.roster import block_of, vessel_of
from naval_env.battle.sight import cover_on_line
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import (
    Cover,
    Depth,
    Kind,
    Motive,
    Objective,
    Status,
    Turn,
    WeaponKind,
    has,
)
from naval_env.compiler import rule
from naval_env.records import NOBODY

NEVER = -(1 << 40)
DECISIVE = 1 << 30
WATCHED = 3
"""How many of the nearest foes it expects to manoeuvre against it."""
PLANNED = 2
"""How many it plans next turn's volley against."""
COVER_PERCENT = 20
ESCORT_FEET = 90


@rule
def take_notes(battle: Battle, doctrine: Doctrine, actor: Agent, notes: Notes) -> None:
    for slot in range(FOES):
        if has(battle.draft.filled, slot):
            foe, noted = battle.agents[battle.draft.targets[slot]], notes.foes[slot]
            survey_guns(battle, doctrine, actor, foe, True, noted.mine)
            survey_guns(battle, doctrine, foe, actor, False, noted.theirs)
            noted.boarding = (
                boarding_worth(battle, doctrine, actor, foe) if actor.kind == Kind.VESSEL else 0
            )


@rule
def exposure(battle: Battle, actor: Agent, foe: Agent, there: Pose) -> int:
    """Per cent of a volley that gets past cover."""
    cover = cover_on_line(battle, actor, foe, there.x, there.y, foe.x, foe.y)
    return 0 if cover == Cover.TOTAL else PERCENT - COVER_PERCENT * cover


@rule
def risk_from(battle: Battle, notes: Notes, slot: int, there: Pose) -> int:
    foe = battle.agents[battle.draft.targets[slot]]
    if foe.kind == Kind.MONSTER:
        block = block_of(battle, foe)
        speed = (
            max(block.swim_speed, block.fly_speed) * battle.rules.monster_speed_factor // PERCENT
        )
        within_reach = (
            squares_apart(footprint(there), box_of(foe.area)) <= in_squares(battle, speed) + 1
        )
        return block.melee_damage * block.hull_multiplier * POINT // 2 if within_reach else 0
    if foe.kind != Kind.VESSEL or slot >= WATCHED:
        return 0
    guns, later = notes.foes[slot].theirs, foe.turn_round == battle.round
    return volley_after_moving(battle, guns, foe, pose_of(foe), there, later, NOBODY)[0]


@rule
def fighting_worth(
    battle: Battle, doctrine: Doctrine, ship: Agent, notes: Notes, order: Order, there: Pose
) -> int:
    """The best blow from there, and the best next turn, less the risk."""
    run = order.ahead if order.turn == Turn.NONE else order.onward
    charging = run >= in_squares(battle, battle.rules.ram_run)
    best = risk = 0
    for slot in range(FOES):
        if not has(battle.draft.filled, slot):
            break
        foe, noted = battle.agents[battle.draft.targets[slot]], notes.foes[slot]
        if foe.status != Status.ACTIVE:
            continue
        open_to = exposure(battle, ship, foe, there)
        risk += risk_from(battle, notes, slot, there) * open_to // PERCENT
        blow, spent = best_volley(battle, noted.mine, there, pose_of(foe), False, NOBODY)
        blow = blow * open_to // PERCENT if foe.depth != Depth.SUBMERGED else 0
        if charging and overlap(bow_square(there, 1), foe.area):
            factor = vessel_of(battle, ship).speed_factors[there.facing]
            blow = max(blow, ram_worth(battle, doctrine, ship, foe, factor))
        if legs(footprint(there), box_of(foe.area)) == 1:
            blow = max(blow, noted.boarding)
        if slot < PLANNED:
            most, mean = volley_after_moving(
                battle, noted.mine, ship, there, pose_of(foe), True, spent
            )
            blow += (
                (most * doctrine.foresight + mean * doctrine.sea_room)
                * open_to
                // (PERCENT * PERCENT)
            )
        best = max(best, blow)
    return best - risk * doctrine.caution // PERCENT


@rule
def position_cost(battle: Battle, doctrine: Doctrine, ship: Agent, there: Pose) -> int:
    """How far there is from where the objective, or the enemy, wants it."""
    goal = errand(battle, ship)
    corner = way_round(battle, box_of(ship.area), goal)
    if corner != goal:
        return doctrine.haste * passage(there, corner) * battle.sea.scale // 30
    edge = escape_edge(battle, ship)
    if edge != NOBODY and battle.draft.motive == Motive.ESCAPE:
        return 2 * doctrine.haste * flight(battle, there, edge)
    if edge != NOBODY:
        return 2 * doctrine.haste * passage(there, beyond(battle, there, edge))
    subject = battle.draft.subject
    if subject != NOBODY and battle.draft.motive == Motive.PROTECT:
        return doctrine.haste * max(passage(there, goal) - in_squares(battle, ESCORT_FEET), 0)
    if battle.sea.objective == Objective.HOLD and subject == NOBODY:
        squares = passage(there, box_of(battle.sea.hold_area))
        return doctrine.haste * (squares + 3) if squares > 0 else 0
    quarry = quarry_of(battle, ship)
    if quarry == NOBODY:
        return doctrine.closing * passage(there, goal) if battle.rules.limited_sight else 0
    foe = battle.agents[quarry]
    if foe.marked or foe.id == subject:
        return doctrine.haste * passage(there, footprint(advanced(pose_of(foe), 1)))
    keep_off = (
        0 if wants_deck_fight(battle, doctrine, ship, foe) else doctrine.range // battle.sea.scale
    )
    squares = max(passage(there, box_of(foe.area)) - keep_off, 0)
    # Patience runs out, or two careful captains would never close.
    return doctrine.closing * (8 + battle.round) // 8 * squares * battle.sea.scale // 30


@rule
def course_worth(
    battle: Battle, doctrine: Doctrine, ship: Agent, notes: Notes, order: Order
) -> int:
    there = destination(ship, order)
    if leaves_map(battle, ship, order):
        return DECISIVE if is_called_away(battle, ship, there.facing) else NEVER
    worth = fighting_worth(battle, doctrine, ship, notes, order, there) - position_cost(
        battle, doctrine, ship, there
    )
    if battle.count.patches > 0 and order.ahead + order.onward > 0:
        first, last = bow_square(pose_of(ship), 1), bow_square(there)
        worth -= hazard_cost(battle, spanning(first.west, first.south, last.west, last.south))
    staying = not ship.marked and battle.draft.motive != Motive.ESCAPE
    cornered = staying and margin(battle, footprint(there)) < 2
    return worth - 3 * POINT * cornered


@rule
def volley_worth(
    battle: Battle, doctrine: Doctrine, ship: Agent, target: Agent, order: Order
) -> int:
    vessel, firing = vessel_of(battle, ship), batteries_firing(battle, ship, target, order, False)
    box = box_of(battle.agents[target.deck].area)
    damage = reloading = 0
    for index in range(vessel.battery_count):
        if has(firing, index):
            battery = vessel.batteries[index]
            feet = range_in_arc(pose_of(ship), battery.arc, box) * battle.sea.scale
            far = feet > battery.normal_range
            shot = mean_shot(battle, ship, battery, target, order.part, far)
            raking = (
                battle.rules.raking
                and battery.kind == WeaponKind.CANNON
                and target.kind == Kind.VESSEL
            )
            if raking and not far and rakes(box_of(ship.area), pose_of(target)):
                shot = shot * battle.rules.rake_multiplier // PERCENT
            damage += battery.loaded * shot
            # A long shot now may leave the guns empty for a close one next turn.
            if far and battery.reload > 1 and feet <= 2 * battery.normal_range:
                near = mean_shot(battle, ship, battery, target, order.part, False)
                reloading += battery.loaded * near * doctrine.patience // PERCENT
    return worth_of(battle, doctrine, ship.side, target, order.part, damage) - reloading


@rule
def ship_action_worth(
    battle: Battle, doctrine: Doctrine, ship: Agent, target: Agent, order: Order
) -> int:
    if target.status != Status.ACTIVE and order.kind != OrderKind.CAST_OFF:
        return NEVER
    if order.kind == OrderKind.FIRE:
        return volley_worth(battle, doctrine, ship, target, order)
    fights = wants_deck_fight(battle, doctrine, ship, target)
    if order.kind == OrderKind.RAM:
        return ram_worth(battle, doctrine, ship, target, battle.turn.final_factor) + (
            order.option == fights
        )
    if order.kind == OrderKind.BOARD:
        return boarding_worth(battle, doctrine, ship, target) - 1
    if order.kind == OrderKind.CUT_LOOSE:
        return NEVER if fights else 10 * POINT
    if order.kind == OrderKind.CAST_OFF:
        prize_crew_aboard = vessel_of(battle, target).hostile_tokens > 0
        return (
            NEVER
            if prize_crew_aboard or (fights and target.status == Status.ACTIVE)
            else 20 * POINT
        )
    return NEVER
