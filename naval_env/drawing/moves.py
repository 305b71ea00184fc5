"""Telling a move, whose legs and turn are separate events, in one sentence."""

from __future__ import annotations

from itertools import pairwise

from naval_env.battle.events import EventKind
from naval_env.battle.movement import BACK_ASTERN
from naval_env.battle.names import square_name
from naval_env.battle.orders import OrderKind
from naval_env.battle.terms import Facing, Turn
from naval_env.drawing.account import Account
from naval_env.drawing.wording import counted, listed, word
from naval_env.events import Event

_ENDS = (EventKind.STOPPED, EventKind.STATUS)


def _course(account: Account, mover: int) -> list[Event]:
    """Its legs and its turn, then the event at which it stops, sinks or leaves the map."""
    course = []
    for event in account.rest_of_order():
        if event.actor == mover and event.kind in (EventKind.AHEAD, EventKind.TURNED, *_ENDS):
            course.append(event)
            if event.kind in _ENDS:
                break
    account.strike_out(event for event in course if event.kind != EventKind.STATUS)
    return course


def leg_text(leg: Event, end: Event | None = None) -> str:
    if leg.kind == EventKind.TURNED:
        return f"turns to {word(Turn(leg.amount).name)}"
    if leg.amount == BACK_ASTERN:
        return "backs one square astern"
    # A reef, or the edge of the map, may cut a leg short.
    squares = leg.amount if end is None else abs(end.x - leg.x) + abs(end.y - leg.y)
    distance = f"{counted(squares, 'square')} " if squares else ""
    return f"runs {distance}{word(Facing(leg.detail).name)}"


def tell_sailing(account: Account, order: Event) -> None:
    course = _course(account, order.actor)
    steps = [
        leg_text(leg, after if after.kind in _ENDS else None) for leg, after in pairwise(course)
    ]
    fleeing = order.detail == OrderKind.FLEE
    if not steps:
        template = "{who} cannot get away." if fleeing else "{who} lies still at {square}."
        account.begin(account.phrase(template, order))
        return
    end, ending = course[-1], ""
    if end.kind == EventKind.STOPPED:
        ending = f", ending at {square_name(end.x, end.y)}"
        if course[-2].kind == EventKind.TURNED:
            ending += f" facing {word(Facing(end.detail).name)}"
    template = "{who}, in flight, {steps}." if fleeing else "{who} {steps}."
    account.begin(account.phrase(template, order, steps=listed(steps) + ending))


def tell_swimming(account: Account, order: Event) -> None:
    block = account.battle.blocks[account.cast.agents[order.actor].block]
    verb = "swims" if not block.fly_speed else "moves" if block.swim_speed else "flies"
    ends = [event for event in _course(account, order.actor) if event.kind == EventKind.STOPPED]
    where = f"to {square_name(ends[0].x, ends[0].y)}" if ends else "away"
    if ends and (ends[0].x, ends[0].y) == (order.x, order.y):
        verb, where = "stays", f"at {square_name(order.x, order.y)}"
    account.begin(account.phrase("{who} {verb} {where}.", order, verb=verb, where=where))


def tell_stop(account: Account, event: Event) -> None:
    """A vessel that passed its move. It is no news of one that never moves."""
    agent = account.cast.agents[event.actor]
    if account.cast.is_ship(agent.id) and not account.battle.vessels[agent.vessel].anchored:
        account.begin(account.phrase("{who} lies still at {square}.", event))


def tell_leg(account: Account, leg: Event) -> None:
    account.begin(account.phrase("{who} {step}.", leg, step=leg_text(leg)))


def tell_second_turn(account: Account, order: Event) -> None:
    if turn := account.take(EventKind.TURNED):
        template = "{who} comes round hard and {step}, ending at {square} facing {facing}."
        facing = word(Facing(turn.detail).name)
        step = leg_text(turn)
        account.begin(account.phrase(template, turn, step=step, facing=facing))
    else:
        account.begin(account.phrase("{who} turns again.", order))
