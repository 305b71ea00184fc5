"""A new encounter for each seed, built from the catalogue in the template and varied widely.

The template's red side lists the vessels to draw from, and its neutrals the monsters.
"""

from __future__ import annotations

from naval_env.battle.abilities import rate_block
from naval_env.battle.grid import in_squares, new_box, new_pose, overlap, place, square, store_box
from naval_env.battle.roster import block_of, member_at, vessel_of
from naval_env.battle.state import Agent, Battle, Vessel
from naval_env.battle.terms import (
    LAND,
    Arc,
    Depth,
    Facing,
    Kind,
    Objective,
    PartSlot,
    Post,
    Preset,
    Terrain,
    Wind,
    has,
)
from naval_env.battle.terrain import add_patch, terrain_in
from naval_env.compiler import rule
from naval_env.dice import Formula, doubled_mean, draw, draw_between
from naval_env.game import Side
from naval_env.records import NOBODY

MOST_PER_SIDE = 7
POSTS = len(Post)


@rule
def percent_chance(battle: Battle, percent: int) -> bool:
    return draw(battle.dice.stream, 100) < percent


@rule
def between(battle: Battle, least: int, most: int) -> int:
    return draw_between(battle.dice.stream, least, most)


@rule
def scaled(battle: Battle, amount: int, least_percent: int, most_percent: int) -> int:
    return max(amount * between(battle, least_percent, most_percent) // 100, 1)


@rule
def vary_dice(battle: Battle, dice: Formula) -> None:
    if dice.count > 0:
        dice.count = max(dice.count + between(battle, -1, 1), 1)


@rule
def draw_rules(battle: Battle) -> None:
    rules = battle.rules
    preset = draw(battle.dice.stream, 2)
    rules.officer_turns = rules.volley = rules.hull_sources = rules.ram_style = preset
    rules.deck_combat = rules.morale_triggers = rules.morale_failure = preset
    rules.crit_effects, rules.boarding_lock = preset == Preset.DUEL, preset == Preset.FLEET
    rules.raking = percent_chance(battle, 50)
    rules.proportional_saves = percent_chance(battle, 20)
    rules.shifting_weather = percent_chance(battle, 20)
    rules.attack_surrendered = percent_chance(battle, 5)
    rules.legendary_actions = percent_chance(battle, 85)


@rule
def draw_sea(battle: Battle) -> None:
    sea, opening = battle.sea, battle.opening
    sea.scale = (15, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 60, 60, 100)[
        between(battle, 0, 14)
    ]
    sea.width = sea.height = max(in_squares(battle, between(battle, 1350, 1800)), 24)
    sea.rain = percent_chance(battle, 10)
    if percent_chance(battle, 3):
        opening.wind_strengths = 1 << Wind.CALM
    opening.least_gap, opening.most_gap = in_squares(battle, 240), in_squares(battle, 600)
    opening.stagger = 180 // sea.scale
    x, y, reach = sea.width // 2, sea.height // 2, 60 // sea.scale
    store_box(sea.hold_area, new_box(x - reach, y - reach, x + reach, y + reach))


@rule
def draw_terrain(battle: Battle) -> None:
    sea = battle.sea
    if percent_chance(battle, 20):
        add_patch(battle, Terrain.CURRENT, new_box(0, 0, sea.width - 1, sea.height - 1))
        battle.patches[0].flow, battle.patches[0].strength = (
            between(battle, 0, 3),
            between(battle, 0, 2),
        )
    if sea.objective != Objective.HOLD and percent_chance(battle, 12):  # An island between them.
        x, y = sea.width // 2, sea.height // 2
        across, along = between(battle, 0, 60) // sea.scale, between(battle, 30, 150) // sea.scale
        add_patch(battle, Terrain.ISLAND, new_box(x - across, y - along, x + across, y + along))
    for _ in range(between(battle, 1, 8) if percent_chance(battle, 60) else 0):
        widest = 270 if percent_chance(battle, 25) else 120
        x, y = (
            between(battle, sea.width // 5, 3 * sea.width // 4),
            between(battle, sea.height // 5, 3 * sea.height // 4),
        )
        box = new_box(
            x,
            y,
            x + between(battle, 0, widest) // sea.scale,
            y + between(battle, 0, widest) // sea.scale,
        )
        kind = between(battle, Terrain.ISLAND, Terrain.FOG)
        if not (has(LAND, kind) and overlap(box, sea.hold_area)):
            add_patch(battle, kind, box)


@rule
def vary_monsters(battle: Battle, template: Battle) -> None:
    for index in range(template.count.members):
        if member_at(template, index).kind == Kind.MONSTER:
            block = block_of(battle, member_at(template, index))
            if block.swim_speed > 0:
                block.swim_speed = 10 * between(battle, 3, 7)
            first = battle.abilities[block.first_ability].first_effect
            last = battle.abilities[block.first_ability + block.ability_count - 1]
            skill = between(battle, -2, 2)
            for effect in range(first, last.first_effect + last.effect_count):
                vary_dice(battle, battle.effects[effect].damage)
                battle.effects[effect].bonus += skill if battle.effects[effect].bonus > 0 else 0
            rate_block(battle, block)


@rule
def vary_guns(battle: Battle, vessel: Vessel) -> None:
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        if battery.arc == Arc.STARBOARD:
            port = vessel.batteries[index - 1]
            battery.damage, battery.count = port.damage, port.count
            battery.normal_range, battery.long_range = port.normal_range, port.long_range
            continue
        vary_dice(battle, battery.damage)
        battery.count = max(battery.count - between(battle, 0, 1), 1)
        battery.normal_range = scaled(battle, battery.normal_range, 80, 130)
        battery.long_range = 4 * battery.normal_range


@rule
def vary_vessel(battle: Battle, ship: Agent) -> None:
    vessel = vessel_of(battle, ship)
    hull = vessel.parts[PartSlot.HULL]
    if percent_chance(battle, 50):  # A home-made class.
        vessel.class_hull = scaled(battle, vessel.class_hull, 60, 130)
        vessel.length_feet = scaled(battle, vessel.length_feet, 75, 130)
        vessel.sail_factor += (
            between(battle, -1, 1) if vessel.sail_factor > 3 else between(battle, 0, 1)
        )
        hull.ac += between(battle, -2, 1)
        hull.threshold = max(hull.threshold + between(battle, -5, 2), 0)
        vary_guns(battle, vessel)
    vessel.quality_attack = between(battle, -1, 3) if percent_chance(battle, 40) else 0
    vessel.quality_speed = vessel.quality_attack - (vessel.quality_attack > 0)
    hull.hp = hull.max_hp = (
        vessel.class_hull * (80, 100, 110, 125, 150)[vessel.quality_attack + 1] // 100
    )
    if percent_chance(battle, 15):
        hull.hp = scaled(battle, hull.max_hp, 55, 95)
    vessel.crew_quality = vessel.starting_quality = between(battle, 0, 7)
    ship.length = in_squares(battle, vessel.length_feet)


@rule
def copy_member(battle: Battle, template: Battle, listed: int, side: int) -> Agent:
    """Add the catalogue's member, and the agents that follow it there, to a side."""
    count, first = battle.count, template.members[listed]
    end = (
        template.members[listed + 1]
        if listed + 1 < template.count.members
        else template.count.agents
    )
    shift, group = count.agents - first, 0
    for index in range(count.members):
        group += member_at(battle, index).side == side
    for source in range(first, end):
        battle.agents[source + shift] = template.agents[source]
        agent = battle.agents[source + shift]
        agent.id, agent.home, agent.side, agent.group = source + shift, first + shift, side, group
        agent.unit += 0 if agent.unit == NOBODY else shift
    member = battle.agents[count.agents]
    battle.members[count.members] = member.id
    count.agents, count.members = end + shift, count.members + 1
    if member.kind == Kind.VESSEL:
        battle.vessels[count.vessels] = vessel_of(template, member)
        member.vessel = count.vessels
        count.vessels += 1
        officers = vessel_of(battle, member).officers
        for post in range(POSTS):
            officers[post] += 0 if officers[post] == NOBODY else shift
    return member


@rule
def enlist_copy(battle: Battle, template: Battle, listed: int, side: int) -> Agent:
    member = copy_member(battle, template, listed, side)
    if member.kind == Kind.VESSEL:
        vary_vessel(battle, member)
    elif member.kind == Kind.MONSTER:
        member.hp = member.max_hp = scaled(battle, member.max_hp, 60, 130)
        member.ac += between(battle, -2, 1)
    return member


@rule
def root(number: int) -> int:
    result = 0
    while (result + 1) * (result + 1) <= number:
        result += 1
    return result


@rule
def might(battle: Battle, member: Agent) -> int:
    """A rough measure that adds up: the root of what it can take times what it deals."""
    if member.kind == Kind.MONSTER:
        block = block_of(battle, member)
        damage = max(block.melee_damage * block.hull_multiplier, block.ranged_damage)
        return root(member.hp * member.ac * (damage + 15 * block.legendary_points) // 14)
    vessel, damage = vessel_of(battle, member), 10
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        damage += battery.count * doubled_mean(battery.damage) // (6 if battery.reload > 1 else 5)
    hull = vessel.parts[PartSlot.HULL]
    return root(hull.hp * (hull.ac + hull.threshold) * damage // 30)


@rule
def pick(battle: Battle, template: Battle, kind: int, fort: bool) -> int:
    while True:
        listed = draw(battle.dice.stream, template.count.members)
        member = member_at(template, listed)
        if member.kind == kind and (
            kind != Kind.VESSEL or vessel_of(template, member).fort == fort
        ):
            return listed


@rule
def discharge_last(battle: Battle) -> None:
    last = member_at(battle, battle.count.members - 1)
    battle.count.vessels -= last.kind == Kind.VESSEL
    battle.count.agents = last.id
    battle.count.members -= 1


@rule
def raise_force(battle: Battle, template: Battle, side: int, wanted: int, monsters: int) -> int:
    """Draw until the side's might is about `wanted`, with that per cent of monsters. Returns it."""
    total = members = 0
    for _ in range(6 * MOST_PER_SIDE):
        if members == MOST_PER_SIDE or (members > 0 and 10 * total >= 9 * wanted):
            break
        kind = Kind.MONSTER if percent_chance(battle, monsters) else Kind.VESSEL
        fort = members > 0 and side == Side.BLUE and battle.sea.objective == Objective.DESTROY
        member = enlist_copy(
            battle, template, pick(battle, template, kind, fort and percent_chance(battle, 8)), side
        )
        if 10 * (total + might(battle, member)) > 11 * wanted:
            discharge_last(battle)
            continue
        total += might(battle, member)
        members += 1
        if members > 2 and percent_chance(battle, 10):
            arrival = between(battle, 2, 4)
            for index in range(member.id, battle.count.agents):
                battle.agents[index].arrival = arrival
    if members == 0:
        total = might(
            battle, enlist_copy(battle, template, pick(battle, template, Kind.VESSEL, False), side)
        )
    return total


@rule
def mark_defenders(battle: Battle) -> None:
    """SETUP-11."""
    objective = battle.sea.objective
    for index in range(battle.count.members):
        first, chosen = index == 0, objective == Objective.ESCORT and percent_chance(battle, 50)
        wanted = first or chosen or objective == Objective.ESCAPE
        member_at(battle, index).marked = (
            wanted and objective != Objective.DESTROY and objective != Objective.HOLD
        )


@rule
def lay_booms(battle: Battle, template: Battle) -> None:
    x, y = battle.sea.width // 2, battle.sea.height // 2 + between(battle, -6, 3)
    for north in range(between(battle, 2, 4)):
        if terrain_in(battle, square(x, y + north)) & LAND == 0:
            boom = enlist_copy(
                battle, template, pick(battle, template, Kind.BOOM, False), Side.BLUE
            )
            place(boom, new_pose(x, y + north, Facing.NORTH, 1))


@rule
def add_neutral(battle: Battle, template: Battle) -> None:
    monster = enlist_copy(
        battle, template, pick(battle, template, Kind.MONSTER, False), Side.NEUTRAL
    )
    first = member_at(battle, 0)
    if monster.depth == Depth.SURFACE and first.kind == Kind.VESSEL and percent_chance(battle, 30):
        monster.depth = Depth.SUBMERGED
        battle.opening.ambusher, battle.opening.ambushed = monster.id, first.id


@rule
def draw_encounter(battle: Battle, template: Battle) -> None:
    count, sea = battle.count, battle.sea
    count.agents = count.vessels = count.members = count.patches = 0
    draw_rules(battle)
    draw_sea(battle)
    vary_monsters(battle, template)
    sea.objective = max(between(battle, -4, Objective.HOLD), Objective.DESTROY)
    sea.goal_edge = Facing.WEST
    draw_terrain(battle)
    open_fight = sea.objective == Objective.DESTROY
    wanted = between(battle, 90, 400) if percent_chance(battle, 85) else between(battle, 400, 900)
    blue = raise_force(battle, template, Side.BLUE, wanted, 10 if open_fight else 0)
    mark_defenders(battle)
    # Whoever must catch a ship, or take it whole, needs the bigger force.
    odds = 100 if open_fight or sea.objective == Objective.HOLD else 140
    raise_force(battle, template, Side.RED, blue * odds // 100, 30 if open_fight else 0)
    if percent_chance(battle, 5):
        lay_booms(battle, template)
    if percent_chance(battle, 12):
        add_neutral(battle, template)
