"""CHASE-1 to CHASE-8: the bands, the picks and the speed roll."""

from __future__ import annotations

from naval_env.battle.events import announce
from naval_env.battle.grid import in_squares, new_pose, place
from naval_env.battle.rolls import roll
from naval_env.battle.state import Vessel
from naval_env.battle.terms import Facing
from naval_env.chase.events import ChaseEvent, ChasePurpose
from naval_env.chase.odds import SPEED_DIE
from naval_env.chase.state import Action, Band, Chase, ship_on, vessel_on
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY

MAP_SQUARES = 60
PURSUER_COLUMN = 20
ROW = 30
BAND_LIMITS = (29, 120, 300, 600)
"""CHASE-1, CHASE-2: the most feet in each band."""


def band_at(feet: int) -> Band:
    return Band(sum(feet > limit for limit in BAND_LIMITS))


@rule
def squares_at(chase: Chase, band: int) -> int:
    """CHASE-11."""
    if band == Band.BOARDING:
        return 1
    rules = chase.rules
    feet = rules.long_range
    if band < Band.LONG:
        feet = rules.short_range if band == Band.SHORT else rules.medium_range
    return in_squares(chase.battle, feet)


@rule
def take_station(chase: Chase, side: int, facing: int) -> None:
    """The ships lie abeam of each other on the battle's grid, the quarry to the east."""
    ship = ship_on(chase, side)
    x = PURSUER_COLUMN + side * squares_at(chase, chase.band)
    place(ship, new_pose(x, ROW, facing, ship.length))


@rule
def is_stopped(vessel: Vessel) -> bool:
    """MOVE-10, MOVE-11."""
    return vessel.pinned or vessel.hands == 0


@rule
def full_dice(vessel: Vessel) -> int:
    """CHASE-7. The wind is always abeam, where it changes nothing."""
    return 0 if is_stopped(vessel) else vessel.speed_factors[Facing.NORTH]


@rule
def after_firing(chase: Chase, dice: int) -> int:
    """CHASE-8."""
    return max(dice - chase.rules.firing_penalty, min(dice, 1))


@rule
def speed_dice(chase: Chase, side: int) -> int:
    """The d10s of that side's next speed roll."""
    dice = full_dice(vessel_on(chase, side))
    return after_firing(chase, dice) if chase.runners[side].fired else dice


@rule
def may_pick(chase: Chase, side: int, pick: int) -> bool:
    """CHASE-7, CHASE-11."""
    if is_stopped(vessel_on(chase, side)):
        return pick == Action.HOLD
    if ship_on(chase, side).routed:
        return pick == Action.OPEN
    return pick != Action.CLOSE or chase.band != Band.BOARDING


@rule
def roll_speed(chase: Chase, side: int) -> int:
    """CHASE-5, CHASE-7."""
    dice = speed_dice(chase, side)
    if dice == 0:
        return 0
    return roll(chase.battle, ship_on(chase, side), ChasePurpose.SPEED, dice, SPEED_DIE)


@rule
def set_band(chase: Chase, pursuer_pick: int, quarry_pick: int) -> None:
    """CHASE-3 to CHASE-6: reveal the picks, and settle this round's range."""
    battle, pursuer, quarry = chase.battle, chase.runners[Side.RED], chase.runners[Side.BLUE]
    pursuer.pick, quarry.pick = pursuer_pick, quarry_pick
    announce(battle, ChaseEvent.PICKED, pursuer.ship, quarry.ship, quarry_pick, pursuer_pick)
    way, winner = pursuer_pick, NOBODY
    if pursuer_pick != quarry_pick:
        lead = roll_speed(chase, Side.RED) - roll_speed(chase, Side.BLUE)
        if lead == 0:
            way = Action.HOLD
        elif lead > 0:
            winner = pursuer.ship
        else:
            way, winner = quarry_pick, quarry.ship
    before = chase.band
    chase.band = before + way - Action.HOLD
    chase.entered = chase.band == Band.BOARDING and before != Band.BOARDING
    pursuer.fired = quarry.fired = False
    vessel_on(chase, Side.BLUE).evading = quarry_pick == Action.OPEN  # BOARD-2
    take_station(chase, Side.BLUE, Facing.NORTH)
    announce(battle, ChaseEvent.RANGE, winner, NOBODY, 0, chase.band, before)
