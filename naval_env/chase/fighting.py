"""CHASE-9 to CHASE-12: a ship's one combat action, which the battle's own rules carry out."""

from __future__ import annotations

from naval_env.battle.actions import AIMS, Aim
from naval_env.battle.boarding import board
from naval_env.battle.events import EventKind, announce
from naval_env.battle.gunnery import check_guns, check_volley, fire
from naval_env.battle.offers import part_of
from naval_env.battle.orders import OrderKind, Reason, new_order
from naval_env.battle.ramming import ram
from naval_env.battle.targeting import has_part
from naval_env.battle.terms import Arc, Facing, PartSlot, Preset, WeaponKind
from naval_env.chase.sailing import full_dice, is_stopped, take_station
from naval_env.chase.state import Action, Band, Chase, firing, ship_on, vessel_on
from naval_env.compiler import rule
from naval_env.game import Side


@rule
def present_broadside(chase: Chase, side: int) -> None:
    """CHASE-11: the broadside with more shot in it is turned to the enemy."""
    loaded = vessel_on(chase, side).loaded_damage
    to_port = loaded[Arc.PORT] > loaded[Arc.STARBOARD]
    take_station(chase, side, Facing.NORTH if to_port == (side == Side.BLUE) else Facing.SOUTH)


@rule
def volleys(chase: Chase, side: int, kind: int) -> int:
    """The set of actions that fire that kind of weapon and are legal."""
    battle, ship, target = chase.battle, ship_on(chase, side), ship_on(chase, Side.BLUE - side)
    if check_guns(battle, ship, kind) != Reason.OK:
        return 0
    legal, parts_in_range = 0, False
    for aim in range(AIMS):
        part = part_of(battle, target, aim)
        if not has_part(battle, target, part):
            continue
        # GUN-8: every component is in range if one is.
        if not parts_in_range:
            order = new_order(OrderKind.FIRE, target.id, part, kind)
            if check_volley(battle, ship, target, order) != Reason.OK:
                break
            parts_in_range = aim != Aim.HULL
        legal |= 1 << firing(kind, aim)
    return legal


@rule
def combat_actions(chase: Chase, side: int) -> int:
    """The set of legal actions. MORALE-9, MOVE-10: a routed or unmanned ship has only the pass."""
    vessel, legal = vessel_on(chase, side), 1 << Action.PASS
    if ship_on(chase, side).routed or vessel.hands == 0:
        return legal
    if chase.entered and chase.runners[side].pick == Action.CLOSE and not is_stopped(vessel):
        legal |= 1 << Action.RAM  # CHASE-9, CHASE-10
    if chase.band == Band.BOARDING and side == Side.RED:
        legal |= 1 << Action.BOARD
    legal |= volleys(chase, side, WeaponKind.CANNON)
    # GUN-1: a fleet's volley is of every kind at once, so one run of actions does for it.
    if chase.battle.rules.volley == Preset.DUEL:
        legal |= volleys(chase, side, WeaponKind.BALLISTA)
    return legal


@rule
def fight(chase: Chase, side: int, action: int) -> None:
    battle, ship, target = chase.battle, ship_on(chase, side), ship_on(chase, Side.BLUE - side)
    if action == Action.RAM:
        announce(battle, EventKind.ORDER, ship.id, target.id, PartSlot.HULL, OrderKind.RAM)
        battle.turn.final_factor = full_dice(vessel_on(chase, side))
        ram(battle, ship, target, side == Side.RED)
    elif action == Action.BOARD:
        announce(battle, EventKind.ORDER, ship.id, target.id, PartSlot.HULL, OrderKind.BOARD)
        board(battle, ship, target)
    elif action >= Action.FIRE:
        kind = (action - Action.FIRE) // AIMS
        part = part_of(battle, target, (action - Action.FIRE) % AIMS)
        announce(battle, EventKind.ORDER, ship.id, target.id, part, OrderKind.FIRE, kind)
        fire(battle, ship, target, new_order(OrderKind.FIRE, target.id, part, kind))
        chase.runners[side].fired = True
