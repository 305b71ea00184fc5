"""What a ship sees: everything but a sealed pick, with the odds that its choices turn on."""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.state import Vessel
from naval_env.battle.stock import is_short_handed
from naval_env.battle.terms import Arc, PartSlot, Stat, WeaponKind
from naval_env.chase.ending import share_left
from naval_env.chase.odds import odds_higher, odds_of_catch
from naval_env.chase.sailing import after_firing, full_dice, speed_dice, squares_at
from naval_env.chase.state import Action, Band, Chase, Phase, ship_on, vessel_on
from naval_env.compiler import rule
from naval_env.dice import doubled_mean
from naval_env.game import Side
from naval_env.records import Record

DICE_SCALE = 0.2
POINT_SCALE = 0.01
MOST = 4.0
"""Home-made ships can be huge, so sizes are cut off here."""


class GunView(Record):
    volley: float
    """The mean damage of the mounts that are loaded and bear, if all hit, in hundreds."""
    at_hull: float
    at_parts: float
    """1 if the enemy is within long range just now, and within normal range."""


class ShipView(Record):
    hull: float
    hull_points: float
    threshold: float
    sail_points: float
    oar_points: float
    helm: float
    hands: float
    crew_quality: float
    grappling: float
    has_ram: float
    dice: float
    """Speed dice, before any is lost to firing."""
    dice_without_sails: float
    fired: float
    closed: float
    opened: float
    """Its last revealed pick."""
    routed: float
    shaken: float
    on_fire: float
    guns: Annotated[list[GunView], len(WeaponKind)]


class Observation(Record):
    pursuing: float
    picking: float
    acts_first: float
    rounds_left: float
    band: Annotated[list[float], len(Band)]
    wins_roll: float
    loses_roll: float
    wins_roll_if_firing: float
    """The odds of the next speed roll."""
    catch: float
    """The odds of boarding range before escape, if one closes and one opens and neither fires."""
    catch_if_firing: float
    """The same if this ship fires every round."""
    catch_if_crippled: float
    """The same if the other ship had lost its sails."""
    own: ShipView
    foe: ShipView


@rule
def dice_without_sails(vessel: Vessel) -> int:
    rowed = vessel.oar_factor + vessel.quality_speed if vessel.parts[PartSlot.OARS].hp > 0 else 1
    return min(max(rowed // (1 + is_short_handed(vessel)), 1), full_dice(vessel))


@rule
def view_guns(vessel: Vessel, feet: int, view: ShipView) -> None:
    to_port = vessel.loaded_damage[Arc.PORT] > vessel.loaded_damage[Arc.STARBOARD]
    turned_away = Arc.STARBOARD if to_port else Arc.PORT
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        if battery.arc != turned_away and battery.working > 0:
            guns = view.guns[battery.kind]
            damage = battery.loaded * doubled_mean(battery.damage) * POINT_SCALE / 2
            guns.volley = min(guns.volley + damage, MOST)
            if feet <= battery.long_range:
                guns.at_hull = 1
            if feet <= battery.normal_range:
                guns.at_parts = 1


@rule
def view_ship(chase: Chase, side: int, feet: int, view: ShipView) -> None:
    vessel, runner = vessel_on(chase, side), chase.runners[side]
    parts = vessel.parts
    view.hull, view.helm = share_left(vessel, PartSlot.HULL), share_left(vessel, PartSlot.HELM)
    view.hull_points = min(parts[PartSlot.HULL].hp * POINT_SCALE / 3, MOST)
    view.threshold = parts[PartSlot.HULL].threshold * 0.05
    view.sail_points = min(parts[PartSlot.SAILS].hp * POINT_SCALE, MOST)
    view.oar_points = min(parts[PartSlot.OARS].hp * POINT_SCALE, MOST)
    view.hands = min(vessel.hands / vessel.crew, MOST)
    view.crew_quality = vessel.crew_quality * 0.1
    view.grappling = (vessel.modifiers[Stat.STR] + vessel.crew_quality) * 0.1
    view.has_ram = parts[PartSlot.RAM].hp > 0
    view.dice = full_dice(vessel) * DICE_SCALE
    view.dice_without_sails = dice_without_sails(vessel) * DICE_SCALE
    view.fired = runner.fired
    view.closed, view.opened = runner.pick == Action.CLOSE, runner.pick == Action.OPEN
    view.routed = ship_on(chase, side).routed
    view.shaken, view.on_fire = vessel.shaken_turns > 0, vessel.on_fire
    view_guns(vessel, feet, view)


@rule
def catch_odds(chase: Chase, side: int, own_dice: int, foe_dice: int) -> float:
    if side == Side.RED:
        return odds_of_catch(own_dice, foe_dice, chase.band)
    return odds_of_catch(foe_dice, own_dice, chase.band)


@rule
def observe(chase: Chase, agent: int, view: Observation) -> None:
    side = Side.RED if agent < chase.runners[Side.BLUE].ship else Side.BLUE
    other = Side.BLUE - side
    view.pursuing, view.acts_first = side == Side.RED, side == chase.first
    view.picking = chase.phase <= Phase.QUARRY_PICKS
    view.rounds_left = min((chase.rules.round_limit - chase.round) / 30, MOST)
    view.band[chase.band] = 1
    own, foe = full_dice(vessel_on(chase, side)), full_dice(vessel_on(chase, other))
    own_next, foe_next = speed_dice(chase, side), speed_dice(chase, other)
    view.wins_roll = odds_higher(own_next, foe_next)
    view.loses_roll = odds_higher(foe_next, own_next)
    view.wins_roll_if_firing = odds_higher(after_firing(chase, own), foe_next)
    view.catch = catch_odds(chase, side, own, foe)
    view.catch_if_firing = catch_odds(chase, side, after_firing(chase, own), foe)
    crippled = dice_without_sails(vessel_on(chase, other))
    view.catch_if_crippled = catch_odds(chase, side, own, crippled)
    feet = squares_at(chase, chase.band) * chase.battle.sea.scale
    view_ship(chase, side, feet, view.own)
    view_ship(chase, other, feet, view.foe)
