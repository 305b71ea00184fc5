"""Driving the engine as a DM would: a scenario's text, orders, and dice from a tape."""

from fractions import Fraction
from functools import cache
from textwrap import dedent

import numpy as np

from naval_env import LiveBattle, parse_scenario
from naval_env.adapters.live import RollNeeded
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.terms import Stage


@cache
def scenario(text):
    return parse_scenario(dedent(text))


def uneventful(need):
    """A roll that passes checks and starts nothing: 19 on a d20, and the top of other dice."""
    return 19 if (need.count, need.sides) == (1, 20) else need.count * need.sides


def answering(call, answer=uneventful, rolls=()):
    """`call(rolls)`, with `answer(need)` supplying each roll that `rolls` does not."""
    rolls = list(rolls)
    while True:
        try:
            return call(rolls)
        except RollNeeded as need:
            rolls.append(answer(need))


@cache
def _table(text, initiative, seed):
    def answer(need):
        if need.purpose == Purpose.INITIATIVE:
            return dict(initiative).get(need.owner, 10)
        return uneventful(need)

    def start(rolls):
        return LiveBattle(scenario(text), seed, people=True, table_dice=True, rolls=rolls)

    return answering(start, answer)


def table(text, initiative=None, seed=0):
    """A battle that stops for everyone and asks for every roll. Initiative dice default to 10."""
    return _table(text, tuple((initiative or {}).items()), seed).copy()


def order(live, kind, target=None, part="hull", option=0):
    """An order whose target and part are given by name. A repair's target is its own ship."""
    if target is None:
        return Order(kind, option=option)
    return Order(kind, live.agent(target).id, live.part(target, part), option)


def sail(ahead=0, turn=0, onward=0):
    return Order(OrderKind.SAIL, ahead=ahead, turn=turn, onward=onward)


def idle(live, answer=uneventful):
    """The acting combatant passes, or flees if it must."""
    fleeing = live.agent(live.acting).routed and live.state.turn.stage == Stage.MOVE
    given = Order(OrderKind.FLEE if fleeing else OrderKind.PASS)
    return answering(lambda rolls: live.give(given, rolls), answer)


def skip_to(live, name, stage=Stage.MOVE, answer=uneventful):
    """Everyone idles until `name` is at that stage of a turn, which may be at once."""
    while (live.acting, live.state.turn.stage) != (name, stage):
        assert not live.over, f"the battle ended before {name}'s turn"
        idle(live, answer)


def finish_round(live, answer=uneventful):
    current = live.state.round
    while live.state.round == current and not live.over:
        idle(live, answer)


def vessel(live, name):
    return live.state.vessels[live.agent(name).vessel]


def hp(live, name, part="hull"):
    agent = live.agent(name)
    return agent.hp if agent.vessel < 0 else vessel(live, name).parts[live.part(name, part)].hp


def d20s(events, purpose):
    """The d20 events for one purpose."""
    return [event for event in events if event.kind == EventKind.TEST and event.detail == purpose]


@cache
def _totals(count, sides):
    ways = np.array([1], object)
    for _ in range(count):
        ways = np.convolve(ways, np.ones(sides, object))
    return [(count + n, Fraction(int(way), sides**count)) for n, way in enumerate(ways)]


def outcomes(live, call, fixed=lambda _need, _rolls: None):
    """Every way that `call(battle, rolls)` can come out, as (chance, battle, events).

    The engine says which dice it wants and each total is tried. `fixed(need, rolls so far)` may
    pin a roll that the value under test does not depend on. A battle is valid until the next.
    """
    pending, battle = [(Fraction(1), [])], live.copy()
    while pending:
        chance, rolls = pending.pop()
        try:
            events = call(battle, rolls)
        except RollNeeded as need:
            pinned = fixed(need, rolls)
            totals = _totals(need.count, need.sides) if pinned is None else [(pinned, 1)]
            pending += [(chance * odds, [*rolls, total]) for total, odds in totals]
        else:
            yield chance, battle, events
            battle.batch.states[:] = live.batch.states
            battle.events = []
