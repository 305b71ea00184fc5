"""How a chase ends, and what it is worth."""

from __future__ import annotations

from naval_env.battle.bonds import are_grappled
from naval_env.battle.events import announce
from naval_env.battle.state import Vessel
from naval_env.battle.stock import take_stock
from naval_env.battle.terms import PartSlot, Status
from naval_env.chase.events import ChaseEvent
from naval_env.chase.odds import odds_of_catch
from naval_env.chase.sailing import full_dice
from naval_env.chase.state import Chase, Ending, ship_on, vessel_on
from naval_env.compiler import rule
from naval_env.game import Side
from naval_env.records import NOBODY


@rule
def fate(chase: Chase) -> int:
    """The Ending that the ships have come to, if any. An abandoned ship counts as surrendered."""
    pursuer, quarry = ship_on(chase, Side.RED), ship_on(chase, Side.BLUE)
    if pursuer.status == Status.LOST:
        return Ending.BOTH_SUNK if quarry.status == Status.LOST else Ending.PURSUER_SUNK
    if pursuer.status != Status.ACTIVE:
        return Ending.PURSUER_SURRENDERED
    if quarry.status != Status.ACTIVE:
        return Ending.SUNK if quarry.status == Status.LOST else Ending.SURRENDERED
    caught = are_grappled(chase.battle, pursuer.id, quarry.id) and not chase.request.fought_out
    return Ending.GRAPPLED if caught else Ending.NONE


@rule
def payoff(chase: Chase, ending: int) -> tuple[int, int]:
    """The winner, and the pursuer's reward in hundredths."""
    rules = chase.rules
    winner, reward = NOBODY, rules.both_sunk_reward
    if ending == Ending.GRAPPLED or ending == Ending.SURRENDERED:
        winner, reward = Side.RED, rules.catch_reward
    elif ending == Ending.SUNK:
        winner, reward = Side.RED, rules.sinking_reward
    elif ending == Ending.ESCAPED or ending == Ending.OUTLASTED:
        winner, reward = Side.BLUE, rules.escape_reward
    elif ending != Ending.BOTH_SUNK:
        winner, reward = Side.BLUE, rules.defeat_reward
    return winner, reward


@rule
def finish(chase: Chase, ending: int) -> None:
    result, pursuer, quarry = chase.result, ship_on(chase, Side.RED), ship_on(chase, Side.BLUE)
    winner, reward = payoff(chase, ending)
    chase.ending, result.winner, result.reward = ending, winner, reward / 100
    result.over, result.timed_out = True, ending == Ending.OUTLASTED
    for side in range(2):
        if ship_on(chase, side).touched:
            take_stock(chase.battle, ship_on(chase, side))
    announce(chase.battle, ChaseEvent.ENDED, pursuer.id, quarry.id, 0, ending)


@rule
def share_left(vessel: Vessel, part: int) -> float:
    return vessel.parts[part].hp / max(vessel.parts[part].max_hp, 1)


@rule
def rate_standing(chase: Chase) -> None:
    """Mostly the odds of a catch by sailing alone, and a little of the state of the hulls."""
    pursuer, quarry = vessel_on(chase, Side.RED), vessel_on(chase, Side.BLUE)
    catch = odds_of_catch(full_dice(pursuer), full_dice(quarry), chase.band)
    hulls = share_left(pursuer, PartSlot.HULL) - share_left(quarry, PartSlot.HULL)
    chase.result.standing = min(max(0.8 * catch - 0.4 + 0.2 * hulls, -0.5), 0.5)
