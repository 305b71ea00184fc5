"""Filling in an agent's observation."""

from __future__ import annotations

from naval_env.battle.abilities import check_supply, is_hostile, mean_damage
from naval_env.battle.actions import ABILITY_SLOTS, AIMS, VERBS, Asking, Slot
from naval_env.battle.bonds import CONDITIONS, are_engaged, link_between
from naval_env.battle.errands import errand
from naval_env.battle.grid import (
    FAR,
    Pose,
    bearing,
    box_of,
    pose_of,
    range_as_seen,
    rotated,
    seen_from,
    squares_apart,
    squares_between,
    squares_to_edge,
    step_x,
    step_y,
)
from naval_env.battle.lookout import look_out
from naval_env.battle.navigation import way_round
from naval_env.battle.observation import (
    NEAREST_FEATURES,
    AbilityView,
    CreatureView,
    DecisionView,
    FeatureView,
    MotiveView,
    ObjectiveView,
    Observation,
    Offset,
    PieceView,
    SeaView,
    SelfView,
    ShipView,
)
from naval_env.battle.offers import part_of
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.roster import (
    ability_of,
    armour_class,
    block_of,
    hit_points,
    is_creature,
    living,
    main_effect,
    piece_at,
    threshold,
    tokens_of,
    vessel_of,
)
from naval_env.battle.sight import is_in_sight
from naval_env.battle.state import MAX_SPELL_LEVEL, Agent, Battle, Patch
from naval_env.battle.stock import current_factor
from naval_env.battle.terms import (
    DIFFICULT,
    HAZARDS,
    LAND,
    Arc,
    Delivery,
    Depth,
    Kind,
    Motive,
    Objective,
    Post,
    Status,
    Terrain,
    has,
    take_lowest,
)
from naval_env.battle.terrain import current_at
from naval_env.compiler import rule
from naval_env.game import OBSERVATION_BOUND, Side, lit
from naval_env.records import NOBODY

PER_FOOT = 1 / 300
PER_POINT = 1 / 300
PER_DAMAGE = 1 / 100
PER_DC = 1 / 20
PER_TEN = 1 / 10
PER_FOUR = 1 / 4


@rule
def per_square(battle: Battle) -> float:
    return battle.sea.scale * PER_FOOT


@rule
def capped(amount: float) -> float:
    return min(amount, OBSERVATION_BOUND)


@rule
def show_offset(view: Offset, eye: Pose, x: int, y: int, unit: float) -> None:
    ahead, starboard = bearing(eye, x, y)
    view.ahead, view.starboard = ahead * unit, starboard * unit


@rule
def show_direction(view: Offset, eye: Pose, facing: int, length: float) -> None:
    relative = rotated(facing, -eye.facing)
    view.ahead, view.starboard = step_y(relative) * length, step_x(relative) * length


@rule
def show_battle(battle: Battle, viewer: Agent, eye: Pose, view: Observation) -> None:
    shown, sea = view.battle, battle.sea
    shown.rounds_left = (battle.rules.round_limit - battle.round) * (1 / 30)
    shown.scale = sea.scale * (1 / 30)
    show_direction(shown.wind_from, eye, sea.wind_from, 1.0)
    shown.wind = sea.wind * (1 / 3)
    shown.rain = lit(sea.rain)
    own = battle.tallies[int(viewer.side == Side.BLUE)]
    enemy = battle.tallies[int(viewer.side != Side.BLUE)]
    shown.own_strength, shown.enemy_strength = own.strength, enemy.strength
    shown.own_members, shown.enemy_members = own.members * PER_FOUR, enemy.members * PER_FOUR
    shown.round_gone = battle.turn.place / max(battle.turn.round_length, 1)
    view.objective.own_hold = min(own.hold_rounds, 99) * PER_FOUR
    view.objective.enemy_hold = min(enemy.hold_rounds, 99) * PER_FOUR

    switches, rules = view.switches, battle.rules
    switches.officer_turns = lit(rules.officer_turns)
    switches.volley = lit(rules.volley)
    switches.hull_sources = lit(rules.hull_sources)
    switches.ram_style = lit(rules.ram_style)
    switches.deck_combat = lit(rules.deck_combat)
    switches.crit_effects = lit(rules.crit_effects)
    switches.morale_triggers = lit(rules.morale_triggers)
    switches.morale_failure = lit(rules.morale_failure)
    switches.boarding_lock = lit(rules.boarding_lock)
    switches.raking = lit(rules.raking)
    switches.heroes_hold = lit(rules.heroes_hold)
    switches.legendary_actions = lit(rules.legendary_actions)
    switches.proportional_saves = lit(rules.proportional_saves)
    switches.shifting_weather = lit(rules.shifting_weather)
    switches.attack_surrendered = lit(rules.attack_surrendered)
    switches.limited_sight = lit(rules.limited_sight)


@rule
def show_objective(battle: Battle, viewer: Agent, deck: Agent, view: ObjectiveView) -> None:
    sea, eye, here = battle.sea, pose_of(deck), box_of(deck.area)
    view.kind[sea.objective] = 1
    view.attacking = lit(viewer.side == Side.RED)
    if battle.count.patches > 0 and viewer.id == deck.id:
        goal = errand(battle, deck)
        corner = way_round(battle, here, goal)
        if corner != goal:
            show_offset(view.way_round, eye, corner.west, corner.south, per_square(battle))
    if sea.objective == Objective.DESTROY:
        return
    if sea.objective == Objective.HOLD:
        area = sea.hold_area
        show_offset(
            view.goal,
            eye,
            (area.west + area.east) // 2,
            (area.south + area.north) // 2,
            per_square(battle),
        )
        view.goal_distance = squares_apart(here, box_of(area)) * per_square(battle)
        return
    if sea.objective != Objective.CAPTURE:
        show_direction(view.goal, eye, sea.goal_edge, 1.0)
        view.goal_distance = squares_to_edge(battle, here, sea.goal_edge) * per_square(battle)
    nearest = FAR
    for index in range(battle.count.pieces):
        other = piece_at(battle, index)
        if (
            other.marked
            and other.status == Status.ACTIVE
            and squares_between(battle, deck, other) < nearest
            and (other.side == viewer.side or is_in_sight(battle, deck, other))
        ):
            nearest = squares_between(battle, deck, other)
            show_offset(view.marked, eye, other.x, other.y, per_square(battle))


@rule
def show_motive(battle: Battle, home: Agent, eye: Pose, view: MotiveView) -> None:
    draft = battle.draft
    view.fight = lit(draft.motive == Motive.FIGHT)
    view.prize = lit(draft.motive == Motive.PRIZE)
    view.protect = lit(draft.motive == Motive.PROTECT)
    view.escape = lit(draft.motive == Motive.ESCAPE)
    view.hunt = lit(draft.motive == Motive.HUNT)
    view.flee_at, view.strike_at = home.flee_at * (1 / 100), home.strike_at * (1 / 100)
    if draft.subject != NOBODY:
        subject = battle.agents[draft.subject]
        show_offset(view.subject, eye, subject.x, subject.y, per_square(battle))


@rule
def show_decision(battle: Battle, view: DecisionView) -> None:
    draft, turn = battle.draft, battle.turn
    view.stage[turn.stage] = view.asking[draft.asking] = 1
    view.run = turn.run * per_square(battle)
    view.crossed = lit(turn.crossed)
    if draft.asking == Asking.VERB:
        return
    verb = VERBS[draft.verb]
    view.kind[verb.kind] = 1
    if verb.kind == OrderKind.USE:
        view.ability[verb.option] = 1
    elif verb.kind == OrderKind.SWIM:
        view.station[verb.option] = 1
    else:
        view.option = verb.option
    if draft.slot != NOBODY:
        view.slot[draft.slot] = 1


@rule
def show_creature(battle: Battle, viewer: Agent, creature: Agent, view: CreatureView) -> None:
    block, heads = block_of(battle, creature), 1
    view.present = 1
    if creature.kind == Kind.UNIT:
        heads = living(battle, creature)
        view.unit = 1
        view.mustered = lit(creature.mustered)
        view.routed = lit(creature.routed)
        view.tokens = tokens_of(battle, creature) * PER_FOUR
    view.officer = lit(creature.post != Post.NONE)
    view.hp, view.health = creature.hp * PER_POINT, creature.hp / max(creature.max_hp, 1)
    view.ac = creature.ac * PER_DC
    view.melee_damage = capped(heads * block.melee_damage * PER_DAMAGE)
    view.ranged_damage = capped(heads * block.ranged_damage * PER_DAMAGE)
    view.down = lit(creature.status == Status.DOWN)
    view.hindered = lit(creature.conditions != 0)
    if creature.deck != viewer.deck:
        view.distance = squares_between(battle, viewer, creature) * per_square(battle)
    view.same_zone = lit(creature.deck == viewer.deck)
    if creature.engagements > 0:
        view.engaged = 1
        view.engaged_with_me = lit(are_engaged(battle, viewer, creature))


@rule
def show_self(battle: Battle, viewer: Agent, view: SelfView) -> None:
    view.kind[viewer.kind] = view.post[viewer.post] = 1
    view.at_home = lit(viewer.deck == viewer.home)
    view.hostile_deck = lit(battle.agents[viewer.deck].side != viewer.side)
    for condition in range(CONDITIONS if viewer.conditions != 0 else 0):
        view.conditions[condition] = has(viewer.conditions, condition)
    if is_creature(viewer):
        show_creature(battle, viewer, viewer, view.body)
        view.working = lit(block_of(battle, viewer).working)
        view.phalanx = lit(viewer.phalanx)
        view.embedded = lit(viewer.unit != NOBODY)
        view.concentrating = lit(viewer.concentrating)
        view.dive_turns, view.legendary_points = (
            viewer.dive_turns * PER_FOUR,
            viewer.legendary_points * PER_FOUR,
        )
        slots = 0
        for level in range(MAX_SPELL_LEVEL):
            slots += viewer.slots[level]
        view.spell_slots = slots * PER_TEN


@rule
def show_vessel(battle: Battle, ship: Agent, view: PieceView) -> None:
    vessel = vessel_of(battle, ship)
    loaded, working = vessel.loaded_damage, vessel.working_damage
    view.fixed = lit(vessel.fort or vessel.anchored)
    if not vessel.pinned:
        view.speed = vessel.speeds[ship.facing] * per_square(battle)
    view.port_loaded, view.starboard_loaded = (
        loaded[Arc.PORT] * PER_DAMAGE,
        loaded[Arc.STARBOARD] * PER_DAMAGE,
    )
    view.other_loaded = (loaded[Arc.WIDE] + loaded[Arc.ALL_ROUND]) * PER_DAMAGE
    broadside = max(working[Arc.PORT], working[Arc.STARBOARD])
    view.full_damage = (broadside + working[Arc.WIDE] + working[Arc.ALL_ROUND]) * PER_DAMAGE
    view.range = vessel.normal_range * PER_FOOT
    view.tokens = vessel.tokens * PER_TEN
    view.deck_hp, view.deck_damage = (
        capped(vessel.deck_hp * PER_POINT),
        capped(vessel.deck_damage * PER_POINT),
    )
    if vessel.boarded:
        view.hostile_hp = capped(vessel.hostile_hp * PER_POINT)
        view.hostile_damage = capped(vessel.hostile_damage * PER_POINT)
    view.hands = min(vessel.hands / vessel.crew, 2.0)
    view.routed = lit(ship.routed)
    view.grappled = lit(vessel.grappled)


@rule
def show_beast(battle: Battle, creature: Agent, view: PieceView) -> None:
    block = block_of(battle, creature)
    view.monster = lit(creature.kind == Kind.MONSTER)
    view.speed = (
        max(block.swim_speed, block.fly_speed)
        * battle.rules.monster_speed_factor
        * (PER_FOOT / 100)
    )
    view.full_damage = block.melee_damage * PER_DAMAGE
    view.other_loaded = block.ranged_damage * PER_DAMAGE
    view.range = block.longest_range * PER_FOOT
    view.submerged = lit(creature.depth == Depth.SUBMERGED)
    view.flying = lit(creature.depth == Depth.AIR)


@rule
def show_piece(battle: Battle, deck: Agent, piece: Agent, view: PieceView) -> None:
    current, maximum = hit_points(battle, piece)
    view.present = 1
    view.neutral = lit(piece.side == Side.NEUTRAL)
    view.out = lit(piece.status != Status.ACTIVE)
    view.marked = lit(piece.marked)
    view.subject = lit(piece.id == battle.draft.subject)
    view.length, view.size = piece.length * per_square(battle), piece.size * PER_FOUR
    view.hp, view.health = current * PER_POINT, current / maximum
    view.ac, view.threshold = (
        armour_class(battle, piece) * PER_DC,
        threshold(battle, piece) * PER_DC,
    )
    view.worth = piece.value * (1 / 20_000)
    view.has_acted = lit(piece.turn_round == battle.round)
    if piece.kind == Kind.VESSEL:
        show_vessel(battle, piece, view)
    elif piece.kind == Kind.BOOM:
        view.fixed = lit(True)
    else:
        show_beast(battle, piece, view)
    if piece.id == deck.id:
        return
    eye = pose_of(deck)
    seen, seeing = seen_from(eye, box_of(piece.area)), seen_from(pose_of(piece), box_of(deck.area))
    squares = range_as_seen(deck.length, Arc.ALL_ROUND, seen)
    show_offset(view.offset, eye, piece.x, piece.y, per_square(battle))
    show_direction(view.heading, eye, piece.facing, 1.0)
    view.distance, view.closeness = squares * per_square(battle), 1 / max(squares, 1)
    view.in_my_port = lit(range_as_seen(deck.length, Arc.PORT, seen) != FAR)
    view.in_my_starboard = lit(range_as_seen(deck.length, Arc.STARBOARD, seen) != FAR)
    view.in_my_wide = lit(range_as_seen(deck.length, Arc.WIDE, seen) != FAR)
    view.me_in_port = lit(range_as_seen(piece.length, Arc.PORT, seeing) != FAR)
    view.me_in_starboard = lit(range_as_seen(piece.length, Arc.STARBOARD, seeing) != FAR)
    view.me_in_wide = lit(range_as_seen(piece.length, Arc.WIDE, seeing) != FAR)
    view.linked_to_me = lit(link_between(battle, deck.id, piece.id) != NOBODY)
    view.weak_spot_found = lit(
        deck.kind == Kind.VESSEL and vessel_of(battle, deck).weak_spot == piece.id
    )


@rule
def show_parts(battle: Battle, ship: Agent, view: list[float]) -> None:
    vessel = vessel_of(battle, ship)
    for aim in range(AIMS):
        part = part_of(battle, ship, aim)
        if part != NOBODY and vessel.parts[part].hp > 0:
            view[aim] = vessel.parts[part].hp / vessel.parts[part].max_hp


@rule
def show_ship(battle: Battle, ship: Agent, view: ShipView) -> None:
    vessel = vessel_of(battle, ship)
    for turns in range(4):
        view.speeds[turns] = vessel.speeds[rotated(ship.facing, turns)] * per_square(battle)
    view.helm[vessel.helm] = 1
    show_parts(battle, ship, view.parts)
    view.crew_quality = vessel.crew_quality * PER_TEN
    view.shaken = lit(vessel.shaken_turns > 0)
    view.on_fire = lit(vessel.on_fire)
    view.pinned = lit(vessel.pinned)
    view.mustered = lit(vessel.mustered)
    view.inspired = lit(vessel.inspired)
    view.gunnery = lit(vessel.gunnery)
    view.weak_spot = lit(vessel.weak_spot != NOBODY)
    view.repair_kits, view.dressings = vessel.repair_kits * PER_TEN, vessel.dressings * PER_TEN


@rule
def show_feature(battle: Battle, eye: Pose, patch: Patch, view: FeatureView) -> None:
    view.land, view.difficult = has(LAND, patch.kind), has(DIFFICULT, patch.kind)
    view.hazard = has(HAZARDS, patch.kind) * (0.5 if patch.kind == Terrain.DEBRIS else 1.0)
    if patch.kind == Terrain.ISLAND or patch.kind == Terrain.FOG:
        view.cover = 1
    elif has(LAND, patch.kind):
        view.cover = 0.5 if patch.kind == Terrain.ROCKS else 0.75
    seen, unit = seen_from(eye, box_of(patch.area)), per_square(battle)
    view.least.ahead, view.least.starboard = seen.south * unit, seen.west * unit
    view.most.ahead, view.most.starboard = seen.north * unit, seen.east * unit


@rule
def show_sea(battle: Battle, deck: Agent, view: SeaView) -> None:
    eye, here = pose_of(deck), box_of(deck.area)
    for turns in range(4):
        view.edges[turns] = squares_to_edge(battle, here, rotated(deck.facing, turns)) * per_square(
            battle
        )
    if battle.count.patches == 0:
        return
    current = current_at(battle, deck.x, deck.y)
    view.current.ahead = current_factor(battle, current, deck.facing)
    view.current.starboard = current_factor(battle, current, rotated(deck.facing, 1))
    shown = -1
    for rank in range(NEAREST_FEATURES):
        nearest, least = NOBODY, FAR * FAR
        for index in range(battle.count.patches):
            order = squares_apart(here, box_of(battle.patches[index].area)) * FAR + index
            if shown < order < least and battle.patches[index].kind != Terrain.CURRENT:
                nearest, least = index, order
        if nearest == NOBODY:
            return
        show_feature(battle, eye, battle.patches[nearest], view.features[rank])
        shown = least


@rule
def show_ability(battle: Battle, creature: Agent, option: int, view: AbilityView) -> None:
    ability, effect = ability_of(battle, creature, option), main_effect(battle, creature, option)
    amount = mean_damage(battle, ability) * PER_DAMAGE
    view.ready = lit(check_supply(battle, creature, option) == Reason.OK)
    view.melee = lit(effect.delivery == Delivery.MELEE)
    view.attack_bonus, view.dc = effect.bonus * PER_TEN, effect.dc * PER_DC
    view.damage, view.healing = (
        (amount, 0.0) if is_hostile(effect) else (0.0, capped(amount * effect.targets))
    )
    view.range, view.tokens = effect.normal_range * PER_FOOT, min(effect.tokens, 99) * PER_TEN
    view.cost = (ability.level + ability.legendary_cost) * PER_FOUR
    view.hinders = lit(effect.conditions != 0 or effect.escape_dc > 0)
    view.blesses = lit(effect.delivery == Delivery.BLESS)
    view.fogs = lit(effect.delivery == Delivery.FOG)
    view.speed = effect.speed * 0.5


@rule
def show_slots(battle: Battle, viewer: Agent, view: Observation) -> None:
    draft, deck = battle.draft, battle.agents[viewer.deck]
    show_piece(battle, deck, deck, view.deck)
    filled = draft.filled & ~(1 << Slot.DECK | 1 << Slot.SELF)
    while filled != 0:
        slot, filled = take_lowest(filled)
        other = battle.agents[draft.targets[slot]]
        if slot < Slot.FOE_CREATURES:
            show_piece(battle, deck, other, view.foes[slot])
        elif slot < Slot.DECK:
            show_creature(battle, viewer, other, view.foe_creatures[slot - Slot.FOE_CREATURES])
        elif slot < Slot.FRIENDS:
            show_creature(
                battle, viewer, other, view.friend_creatures[slot - Slot.FRIEND_CREATURES]
            )
        else:
            show_piece(battle, deck, other, view.friends[slot - Slot.FRIENDS])


@rule
def observe(battle: Battle, agent: int, view: Observation) -> None:
    """An agent that has left the battle, or is yet to join it, sees only the totals."""
    viewer = battle.agents[agent]
    if viewer.deck == NOBODY:
        show_battle(battle, viewer, pose_of(viewer), view)
        return
    deck = battle.agents[viewer.deck]
    deciding = agent == battle.turn.agent and not battle.result.over
    if deciding:
        show_decision(battle, view.decision)
        if battle.draft.asking == Asking.AIM:
            show_parts(
                battle, battle.agents[battle.draft.targets[battle.draft.slot]], view.aim.parts
            )
    else:
        look_out(battle, viewer)
    show_battle(battle, viewer, pose_of(deck), view)
    show_objective(battle, viewer, deck, view.objective)
    show_motive(battle, battle.agents[viewer.home], pose_of(deck), view.motive)
    show_self(battle, viewer, view.me)
    show_sea(battle, deck, view.sea)
    show_slots(battle, viewer, view)
    if deck.kind == Kind.VESSEL:
        show_ship(battle, deck, view.ship)
    for option in range(
        min(block_of(battle, viewer).ability_count, ABILITY_SLOTS) if is_creature(viewer) else 0
    ):
        show_ability(battle, viewer, option, view.abilities[option])
    if not deciding and not battle.result.over:
        look_out(battle, battle.agents[battle.turn.agent])
