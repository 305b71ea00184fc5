"""The layout of what an agent sees. Every field is one float, and every name is a slice.

Offsets are measured ahead of, and to starboard of, the agent's own deck, in units of 300 ft.
An empty slot is all zeros.
"""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.actions import ABILITY_SLOTS, AIMS, Asking, Slot
from naval_env.battle.orders import OrderKind
from naval_env.battle.swimming import Station
from naval_env.battle.terms import Condition, Facing, Helm, Kind, Objective, Post, Stage
from naval_env.records import Record

NEAREST_FEATURES = 3


class Offset(Record):
    ahead: float
    starboard: float


class BattleView(Record):
    rounds_left: float
    scale: float
    wind_from: Offset
    wind: float
    rain: float
    own_strength: float
    enemy_strength: float
    own_members: float
    enemy_members: float
    round_gone: float


class SwitchesView(Record):
    """The first seven are 1 for `duel` and 0 for `fleet`."""

    officer_turns: float
    volley: float
    hull_sources: float
    ram_style: float
    deck_combat: float
    morale_triggers: float
    morale_failure: float
    crit_effects: float
    boarding_lock: float
    raking: float
    heroes_hold: float
    legendary_actions: float
    proportional_saves: float
    shifting_weather: float
    attack_surrendered: float


class ObjectiveView(Record):
    kind: Annotated[list[float], len(Objective)]
    attacking: float
    goal: Offset
    """Towards the goal edge, or the middle of the hold area."""
    goal_distance: float
    marked: Offset
    """Towards the nearest marked vessel that is still in the battle."""
    own_hold: float
    enemy_hold: float


class MotiveView(Record):
    """Reserved for what a DM wants of a captain. Nothing sets it yet."""

    fight: float
    prize: float
    protect: float
    escape: float
    hunt: float
    flee_at: float
    strike_at: float


class DecisionView(Record):
    """The turn under way and the half-made order. All zeros when it is someone else's."""

    stage: Annotated[list[float], len(Stage) - 1]
    asking: Annotated[list[float], len(Asking)]
    kind: Annotated[list[float], len(OrderKind)]
    option: float
    ability: Annotated[list[float], ABILITY_SLOTS]
    station: Annotated[list[float], len(Station)]
    slot: Annotated[list[float], Slot.END]
    run: float
    crossed: float


class CreatureView(Record):
    present: float
    unit: float
    officer: float
    hp: float
    health: float
    tokens: float
    ac: float
    melee_damage: float
    ranged_damage: float
    distance: float
    same_zone: float
    engaged: float
    engaged_with_me: float
    mustered: float
    routed: float
    down: float
    hindered: float


class SelfView(Record):
    kind: Annotated[list[float], len(Kind) - 1]
    post: Annotated[list[float], len(Post)]
    body: CreatureView
    conditions: Annotated[list[float], len(Condition)]
    at_home: float
    hostile_deck: float
    working: float
    phalanx: float
    embedded: float
    concentrating: float
    spell_slots: float
    dive_turns: float
    legendary_points: float


class PieceView(Record):
    """A vessel, a monster or a boom."""

    present: float
    monster: float
    fixed: float
    neutral: float
    out: float
    marked: float
    offset: Offset
    heading: Offset
    distance: float
    closeness: float
    length: float
    size: float
    hp: float
    health: float
    ac: float
    threshold: float
    worth: float
    speed: float
    has_acted: float
    port_loaded: float
    starboard_loaded: float
    other_loaded: float
    full_damage: float
    range: float
    tokens: float
    deck_hp: float
    deck_damage: float
    hostile_hp: float
    hostile_damage: float
    hands: float
    routed: float
    grappled: float
    linked_to_me: float
    submerged: float
    flying: float
    weak_spot_found: float
    in_my_port: float
    in_my_starboard: float
    in_my_wide: float
    me_in_port: float
    me_in_starboard: float
    me_in_wide: float


class ShipView(Record):
    """More about the vessel that the agent is, or stands on."""

    speeds: Annotated[list[float], len(Facing)]
    """Ahead, after a turn to starboard, astern, after a turn to port."""
    helm: Annotated[list[float], len(Helm)]
    parts: Annotated[list[float], AIMS]
    """The health of the part that each aim names."""
    crew_quality: float
    shaken: float
    on_fire: float
    pinned: float
    mustered: float
    inspired: float
    gunnery: float
    weak_spot: float
    repair_kits: float
    dressings: float


class AimView(Record):
    """The health of each part of the vessel being aimed at."""

    parts: Annotated[list[float], AIMS]


class FeatureView(Record):
    """A rectangle of terrain."""

    land: float
    cover: float
    difficult: float
    hazard: float
    least: Offset
    most: Offset


class SeaView(Record):
    edges: Annotated[list[float], len(Facing)]
    current: Offset
    features: Annotated[list[FeatureView], NEAREST_FEATURES]


class AbilityView(Record):
    ready: float
    melee: float
    attack_bonus: float
    dc: float
    damage: float
    healing: float
    range: float
    tokens: float
    cost: float
    hinders: float
    blesses: float
    fogs: float
    speed: float


class Observation(Record):
    battle: BattleView
    switches: SwitchesView
    objective: ObjectiveView
    motive: MotiveView
    decision: DecisionView
    me: SelfView
    deck: PieceView
    ship: ShipView
    aim: AimView
    sea: SeaView
    foes: Annotated[list[PieceView], Slot.FOE_CREATURES - Slot.FOES]
    friends: Annotated[list[PieceView], Slot.END - Slot.FRIENDS]
    foe_creatures: Annotated[list[CreatureView], Slot.DECK - Slot.FOE_CREATURES]
    friend_creatures: Annotated[list[CreatureView], Slot.FRIENDS - Slot.FRIEND_CREATURES]
    abilities: Annotated[list[AbilityView], ABILITY_SLOTS]
