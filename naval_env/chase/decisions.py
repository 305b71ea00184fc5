"""The round: two picks, the range, and an action each. What is offered, and what a choice does."""

from __future__ import annotations

from naval_env.battle.events import EventKind, announce
from naval_env.battle.gunnery import reload
from naval_env.battle.opening import resample as redraw_dice
from naval_env.battle.settling import settle
from naval_env.battle.terms import Facing
from naval_env.battle.turns import begin_turn
from naval_env.chase.ending import fate, finish, rate_standing
from naval_env.chase.events import ChaseEvent
from naval_env.chase.fighting import combat_actions, fight, present_broadside
from naval_env.chase.opening import open_chase
from naval_env.chase.sailing import may_pick, set_band, take_station
from naval_env.chase.state import Action, Band, Chase, Ending, Phase, ship_on, vessel_on
from naval_env.compiler import rule
from naval_env.dice import draw_between
from naval_env.game import Side
from naval_env.records import NOBODY


@rule
def deciding_side(chase: Chase) -> int:
    if chase.phase == Phase.FIRST_ACTS:
        return chase.first
    if chase.phase == Phase.SECOND_ACTS:
        return Side.BLUE - chase.first
    return Side.BLUE if chase.phase == Phase.QUARRY_PICKS else Side.RED


@rule
def legal_actions(chase: Chase, side: int) -> int:
    """As a set."""
    if chase.result.over or chase.phase == Phase.HANDED_OVER:
        return 1 << Action.PASS
    if chase.phase >= Phase.FIRST_ACTS:
        return combat_actions(chase, side)
    legal = 0
    for pick in range(Action.CLOSE, Action.OPEN + 1):
        legal |= may_pick(chase, side, pick) << pick
    return legal


@rule
def list_choices(chase: Chase) -> None:
    decision, side = chase.decision, deciding_side(chase)
    decision.agent, decision.side = chase.runners[side].ship, side
    decision.handover = chase.phase == Phase.HANDED_OVER and not chase.result.over
    legal, action, count = legal_actions(chase, side), 0, 0
    while legal >> action != 0:
        if legal >> action & 1:
            decision.actions[count] = action
            count += 1
        action += 1
    decision.count = count
    rate_standing(chase)


@rule
def begin_round(chase: Chase) -> None:
    if chase.round >= chase.rules.round_limit:
        finish(chase, Ending.OUTLASTED)
        return
    chase.round += 1
    chase.battle.round, chase.phase, chase.entered = chase.round, Phase.PURSUER_PICKS, False
    announce(chase.battle, EventKind.ROUND, NOBODY, amount=chase.round)


@rule
def plays_on(chase: Chase) -> bool:
    """Settle what has happened, morale and all, and finish the chase if that decides it."""
    if chase.battle.turn.unsettled and fate(chase) == Ending.NONE:
        settle(chase.battle)
    if fate(chase) != Ending.NONE:
        finish(chase, fate(chase))
    return not chase.result.over


@rule
def end_round(chase: Chase) -> None:
    battle = chase.battle
    battle.turn.agent = NOBODY
    for side in range(2):
        reload(battle, ship_on(chase, side))
    if not plays_on(chase):
        return
    if not chase.handovers or chase.band != Band.BOARDING:
        begin_round(chase)
        return
    for side in range(2):
        take_station(chase, side, Facing.NORTH)
    chase.phase = Phase.HANDED_OVER
    chase.request.first, chase.request.outcome = chase.first, Ending.NONE
    announce(battle, ChaseEvent.HANDED_OVER, NOBODY)


@rule
def begin_action(chase: Chase, phase: int) -> None:
    """INIT-8: fire and a rout take their toll as a ship's turn begins."""
    chase.phase = phase
    side = deciding_side(chase)
    begin_turn(chase.battle, ship_on(chase, side))
    if plays_on(chase):
        present_broadside(chase, side)


@rule
def reveal(chase: Chase, quarry_pick: int) -> None:
    set_band(chase, chase.sealed, quarry_pick)
    chase.sealed = Action.PASS
    if chase.band == Band.ESCAPING:
        finish(chase, Ending.ESCAPED)  # CHASE-9: there is no parting shot.
    else:
        begin_action(chase, Phase.FIRST_ACTS)


@rule
def take_action(chase: Chase, action: int) -> None:
    side = deciding_side(chase)
    fight(chase, side, action)
    if not plays_on(chase):
        return
    vessel = vessel_on(chase, side)
    vessel.shaken_turns = max(vessel.shaken_turns - 1, 0)  # MORALE-7
    if chase.phase == Phase.FIRST_ACTS:
        begin_action(chase, Phase.SECOND_ACTS)
    else:
        end_round(chase)


@rule
def resume(chase: Chase) -> None:
    """After a handover. The ships may have been written to, so they are counted afresh."""
    for side in range(2):
        ship_on(chase, side).touched = True
    chase.battle.turn.unsettled = True
    if chase.request.outcome != Ending.NONE:
        finish(chase, chase.request.outcome)
    elif plays_on(chase):
        begin_round(chase)


@rule
def choose(chase: Chase, action: int) -> None:
    if chase.phase == Phase.PURSUER_PICKS:
        chase.sealed, chase.phase = action, Phase.QUARRY_PICKS
    elif chase.phase == Phase.QUARRY_PICKS:
        reveal(chase, action)
    elif chase.phase == Phase.HANDED_OVER:
        resume(chase)
    else:
        take_action(chase, action)
    list_choices(chase)


@rule
def is_forced(chase: Chase) -> bool:
    decision = chase.decision
    if chase.result.over or decision.handover or decision.count > 1:
        return False
    return not chase.battle.agents[decision.agent].person


@rule
def next_forced(chase: Chase) -> int:
    """While logging it stops at each, so that the caller can empty the event buffer."""
    return chase.decision.actions[0] if is_forced(chase) and not chase.battle.logging else NOBODY


@rule
def act(chase: Chase, action: int) -> None:
    """Play an action, if it is not NOBODY, and then whatever is forced."""
    while action != NOBODY and not chase.result.over:
        choose(chase, action)
        action = next_forced(chase)


@rule
def start(chase: Chase, template: Chase, seed: int) -> None:
    open_chase(chase, template, seed)
    begin_round(chase)
    list_choices(chase)
    act(chase, next_forced(chase))


@rule
def resample(chase: Chase, side: int, seed: int) -> None:
    """CHASE-4: the quarry cannot know the pursuer's pick. Neither knows the dice to come."""
    redraw_dice(chase.battle, side, seed)
    if side == Side.BLUE and chase.phase == Phase.QUARRY_PICKS and not chase.result.over:
        chase.sealed = Action.PASS
        while chase.sealed == Action.PASS or not may_pick(chase, Side.RED, chase.sealed):
            chase.sealed = draw_between(chase.battle.dice.stream, Action.CLOSE, Action.OPEN)
