"""The layout of what an agent sees. Every field is one float, and every name is a slice.

Offsets are measured ahead of, and to starboard of, the agent's own deck, in units of 300 ft.
An empty slot is all zeros.
"""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.actions import ABILITY_SLOTS, AIMS, Asking, Slot
from naval_env.battle.orders import OrderKind
from naval_env.battle.scene import Offset, PieceView, SeaView
from naval_env.battle.swimming import Station
from naval_env.battle.terms import Condition, Facing, Helm, Kind, Objective, Post, Stage
from naval_env.game import Lamp
from naval_env.records import Record


class BattleView(Record):
    rounds_left: float
    scale: float
    wind_from: Offset
    wind: float
    rain: Lamp
    own_strength: float
    enemy_strength: float
    own_members: float
    enemy_members: float
    round_gone: float


class SwitchesView(Record):
    """The first seven are 1 for `duel` and 0 for `fleet`."""

    officer_turns: Lamp
    volley: Lamp
    hull_sources: Lamp
    ram_style: Lamp
    deck_combat: Lamp
    morale_triggers: Lamp
    morale_failure: Lamp
    crit_effects: Lamp
    boarding_lock: Lamp
    raking: Lamp
    heroes_hold: Lamp
    legendary_actions: Lamp
    proportional_saves: Lamp
    shifting_weather: Lamp
    attack_surrendered: Lamp
    limited_sight: Lamp


class ObjectiveView(Record):
    kind: Annotated[list[float], len(Objective)]
    attacking: Lamp
    goal: Offset
    """Towards the goal edge, or the middle of the hold area."""
    goal_distance: float
    marked: Offset
    """Towards the nearest marked vessel that is still in the battle."""
    way_round: Offset
    """Towards the corner to steer for, when land lies between it and its goal or nearest foe."""
    own_hold: float
    enemy_hold: float


class MotiveView(Record):
    """What a DM wants of its ship or monster. All zeros in the built-in scenarios."""

    fight: Lamp
    prize: Lamp
    protect: Lamp
    escape: Lamp
    hunt: Lamp
    flee_at: float
    strike_at: float
    subject: Offset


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
    crossed: Lamp


class CreatureView(Record):
    present: float
    unit: float
    officer: Lamp
    hp: float
    health: float
    tokens: float
    ac: float
    melee_damage: float
    ranged_damage: float
    distance: float
    same_zone: Lamp
    engaged: float
    engaged_with_me: Lamp
    mustered: Lamp
    routed: Lamp
    down: Lamp
    hindered: Lamp


class SelfView(Record):
    kind: Annotated[list[float], len(Kind) - 1]
    post: Annotated[list[float], len(Post)]
    body: CreatureView
    conditions: Annotated[list[float], len(Condition)]
    at_home: Lamp
    hostile_deck: Lamp
    working: Lamp
    phalanx: Lamp
    embedded: Lamp
    concentrating: Lamp
    spell_slots: float
    dive_turns: float
    legendary_points: float


class ShipView(Record):
    """More about the vessel that the agent is, or stands on."""

    speeds: Annotated[list[float], len(Facing)]
    """Ahead, after a turn to starboard, astern, after a turn to port."""
    helm: Annotated[list[float], len(Helm)]
    parts: Annotated[list[float], AIMS]
    """The health of the part that each aim names."""
    crew_quality: float
    shaken: Lamp
    on_fire: Lamp
    pinned: Lamp
    mustered: Lamp
    inspired: Lamp
    gunnery: Lamp
    weak_spot: Lamp
    repair_kits: float
    dressings: float


class AimView(Record):
    """The health of each part of the vessel being aimed at."""

    parts: Annotated[list[float], AIMS]


class AbilityView(Record):
    ready: Lamp
    melee: Lamp
    attack_bonus: float
    dc: float
    damage: float
    healing: float
    range: float
    tokens: float
    cost: float
    hinders: Lamp
    blesses: Lamp
    fogs: Lamp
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
