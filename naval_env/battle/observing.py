"""Filling in an agent's observation."""

from __future__ import annotations

from naval_env.battle.abilities import check_supply, is_hostile
from naval_env.battle.actions import ABILITY_SLOTS, AIMS, VERBS, Asking, Slot
from naval_env.battle.bonds import CONDITIONS, are_engaged
from naval_env.battle.errands import errand
from naval_env.battle.fetching import fetch_abilities
from naval_env.battle.grid import (
    Pose,
    box_of,
    pose_of,
    rotated,
    squares_apart,
    squares_between,
    squares_to_edge,
)
from naval_env.battle.lookout import CREATURES, look_out
from naval_env.battle.measures import (
    PER_DAMAGE,
    PER_DC,
    PER_FOOT,
    PER_FOUR,
    PER_POINT,
    PER_TEN,
    capped,
    per_square,
    show_direction,
    show_offset,
)
from naval_env.battle.navigation import way_round
from naval_env.battle.observation import (
    AbilityView,
    CreatureView,
    DecisionView,
    MotiveView,
    ObjectiveView,
    Observation,
    SelfView,
    ShipView,
)
from naval_env.battle.offers import part_of
from naval_env.battle.orders import OrderKind, Reason
from naval_env.battle.roster import (
    ability_of,
    block_of,
    is_creature,
    living,
    main_effect,
    tokens_of,
    vessel_of,
)
from naval_env.battle.scenery import show_piece, show_scene
from naval_env.battle.state import MAX_SPELL_LEVEL, Agent, Battle
from naval_env.battle.terms import (
    Delivery,
    Kind,
    Motive,
    Objective,
    Post,
    Status,
    has,
    take_lowest,
)
from naval_env.compiler import rule
from naval_env.game import Side, lit
from naval_env.records import NOBODY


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


@rule
def show_motive(battle: Battle, home: Agent, eye: Pose, view: MotiveView) -> None:
    draft = battle.draft
    if draft.motive == Motive.NONE and home.flee_at == 0 and home.strike_at == 0:
        return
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
def show_parts(battle: Battle, ship: Agent, view: list[float]) -> None:
    vessel = vessel_of(battle, ship)
    for aim in range(AIMS):
        slot = part_of(battle, ship, aim)
        part = vessel.parts[max(slot, 0)]
        view[aim] = part.hp * (slot != NOBODY) / max(part.max_hp, 1)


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
def show_ability(battle: Battle, creature: Agent, option: int, view: AbilityView) -> None:
    ability, effect = ability_of(battle, creature, option), main_effect(battle, creature, option)
    amount = ability.mean * PER_DAMAGE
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
def show_creatures(battle: Battle, viewer: Agent, view: Observation) -> None:
    filled = battle.draft.filled & CREATURES
    while filled != 0:
        slot, filled = take_lowest(filled)
        if slot < Slot.DECK:
            shown = view.foe_creatures[slot - Slot.FOE_CREATURES]
        else:
            shown = view.friend_creatures[slot - Slot.FRIEND_CREATURES]
        show_creature(battle, viewer, battle.agents[battle.draft.targets[slot]], shown)


@rule
def observe(battle: Battle, agent: int, view: Observation) -> None:
    """An agent that has left the battle, or is yet to join it, sees only the totals."""
    viewer = battle.agents[agent]
    if viewer.deck == NOBODY:
        show_battle(battle, viewer, pose_of(viewer), view)
        return
    deck = battle.agents[viewer.deck]
    if is_creature(viewer):
        fetch_abilities(battle, viewer)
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
    show_piece(battle, deck, view.deck)
    show_scene(battle, viewer, deck, view)
    show_creatures(battle, viewer, view)
    if deck.kind == Kind.VESSEL:
        show_ship(battle, deck, view.ship)
    for option in range(
        min(block_of(battle, viewer).ability_count, ABILITY_SLOTS) if is_creature(viewer) else 0
    ):
        show_ability(battle, viewer, option, view.abilities[option])
    if not deciding and not battle.result.over:
        look_out(battle, battle.agents[battle.turn.agent])
