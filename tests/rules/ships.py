"""Shorthand for tests of the ships' rules. Squares here are (x, y), and a vessel's is its bow."""

from collections import Counter
from fractions import Fraction
from functools import cache

import yaml

from naval_env import LiveBattle
from naval_env.adapters.live import RollNeeded
from naval_env.battle.actions import Action
from naval_env.battle.events import EventKind, Purpose
from naval_env.battle.grid import bow_of
from naval_env.battle.names import agent_name, square_name
from naval_env.battle.orders import Order, OrderKind
from naval_env.battle.terms import Kind, Stage, Status
from tests.harness import answering, d20s, hp, idle, order, outcomes, scenario, skip_to, uneventful

RED, BLUE = "red_0_ship", "blue_0_ship"
PASS, FLEE, SURRENDER = Order(OrderKind.PASS), Order(OrderKind.FLEE), Order(OrderKind.SURRENDER)
ONE_CANNON = {"cannon": 1, "ballista": 0}
ONE_BALLISTA = {"cannon": 0, "ballista": 1}


def piece(kind, x, y, facing="north", **keys):
    return {"class": kind, "at": square_name(x, y), "facing": facing, **keys}


def red(kind="galleon", **keys):
    """A Galleon here covers (20, 17) to (20, 20), and its pivot is (20, 19)."""
    return piece(kind, 20, 20, **keys)


def blue(kind="galleon", squares=4, **keys):
    """Abreast of `red()`, that many squares to starboard."""
    return piece(kind, 20 + squares, 20, **keys)


def patch(kind, x, y, x1=None, y1=None, **keys):
    corner = "" if x1 is None else f"-{square_name(x1, y1)}"
    return {"kind": kind, "at": square_name(x, y) + corner, **keys}


def wind(source, strength="moderate"):
    return {"from": source, "strength": strength}


def text(**keys):
    given = {key: value for key, value in keys.items() if value is not None}
    return yaml.safe_dump({"version": 1, **given}, sort_keys=False)


@cache
def _opened(plan, initiative, seed):
    """As `table`, but with all the initiative dice given at once, which is much quicker."""
    template = scenario(plan).template[0]
    rolls = [
        dict(initiative).get(agent_name(template, agent), 10)
        for agent in template.agents[: template.count.agents]
        if agent.arrival == 0 and agent.kind not in (Kind.UNIT, Kind.BOOM)
    ]

    def start(rolls):
        return LiveBattle(scenario(plan), seed, people=True, table_dice=True, rolls=rolls)

    return answering(start, dice(initiative=10), rolls)


def sea(reds=None, blues=None, initiative=None, seed=0, **keys):
    """The fleet preset and a west wind, at the start of round 1. Red is first and blue last."""
    keys = {"preset": "fleet", "wind": wind("west"), **keys}
    rolls = {RED: 20, BLUE: 1, **(initiative or {})}
    plan = text(red=reds or red(), blue=blues or blue(), **keys)
    return _opened(plan, tuple(rolls.items()), seed).copy()


def dice(**script):
    """Answers by purpose: a number every time, or a list in turn. Shots otherwise miss."""
    queues = {Purpose[key.upper()]: value for key, value in {"shot": 1, **script}.items()}
    queues = {key: list(v) if isinstance(v, list) else v for key, v in queues.items()}

    def answer(need):
        queue = queues.get(need.purpose)
        if isinstance(queue, int):
            return queue
        return queue.pop(0) if queue else 1 if need.purpose == Purpose.SHOT else uneventful(need)

    return answer


def play(live, given, overrule=False, **script):
    return answering(lambda rolls: live.give(given, rolls, overrule=overrule), dice(**script))


def hurt(live, name, amount, part="hull", **script):
    return answering(lambda rolls: live.damage(name, amount, part, rolls), dice(**script))


def put_aboard(live, name, deck, **script):
    return answering(lambda rolls: live.edit(name, rolls, aboard=deck), dice(**script))


def at_action(live, name=RED):
    skip_to(live, name, Stage.ACTION)
    return live


def next_turn(live, name=RED, **script):
    """Idle until the next turn of `name`, or until it is out. Returns the events on the way."""
    seen, answer = len(live.events), dice(**script)
    while live.acting == name:
        idle(live, answer)
    while live.acting != name and not live.over and live.agent(name).status <= Status.DOWN:
        idle(live, answer)
    return live.events[seen:]


def aim(live, target=BLUE, part="hull", kind=0):
    return order(live, OrderKind.FIRE, target, part, kind)


def volley(live, target=BLUE, part="hull", kind=0, firer=RED, **script):
    at_action(live, firer)
    return play(live, aim(live, target, part, kind), **script)


def duty(live, officer, kind, target=None, part="hull", option=0, **script):
    """An officer's action, on its next turn."""
    skip_to(live, officer)
    return play(live, order(live, kind, target, part, option), **script)


def why_not(live, name, kind, target=None, part="hull", option=0):
    skip_to(live, name)
    return live.check(order(live, kind, target, part, option))


def grapple(live, boarder=RED, target=BLUE):
    at_action(live, boarder)
    return play(live, order(live, OrderKind.BOARD, target), approach=20, grapple=20, fend_off=1)


def shots(events):
    return d20s(events, Purpose.SHOT)


def checks(events, live=None, name=None):
    """Morale checks, or only those of one combatant."""
    found = d20s(events, Purpose.MORALE)
    return [e for e in found if name is None or e.actor == live.agent(name).id]


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def thrown(events, purpose):
    """The (count, sides) of each roll that was not a d20 test."""
    return [(e.count, e.sides) for e in of_kind(events, EventKind.ROLL) if e.detail == purpose]


def only(found):
    (one,) = found
    return one


def terms(event):
    """What a d20 added and what it had to meet."""
    return event.bonus, event.against


def bow(live, name=RED):
    return bow_of(live.agent(name))


def squares(live, name=RED):
    area = live.agent(name).area
    return area.west, area.south, area.east, area.north


def offered(live):
    decision = live.state.decision
    return {Action(int(action)) for action in decision.actions[: decision.count]}


def turn_order(live):
    """Who acts in the rest of this round, in order."""
    names, current = [], live.state.round
    while live.state.round == current and not live.over:
        if live.acting not in names:
            names.append(live.acting)
        play(live, PASS)
    return names


def losses(live, given, target, part="hull", free=(0,), later=0, known=None):
    """The chance of each loss to a target, from the d20s at the `free` places on the tape.

    Earlier shots miss, as do the `later` ones. The d20s are enumerated first, and then the damage
    for each kind of result, unless `known` has that from another shot of the same weapon.
    """
    before, tape = hp(live, target, part), []
    known = {} if known is None else known

    def call(battle, rolls):
        tape[:] = rolls
        try:
            return battle.give(given, rolls)
        except RollNeeded as need:
            if need.purpose != Purpose.SHOT or len(rolls) <= max(free):
                raise
        return battle.give(given, rolls + [1] * later)

    def d20s_only(need, rolls):
        return 1 if len(rolls) < min(free) else None if len(rolls) in free else uneventful(need)

    kinds, examples = Counter(), {}
    for chance, battle, events in outcomes(live, call, d20s_only):
        kind = hp(battle, target, part), *thrown(events, Purpose.DAMAGE)
        kinds[kind] += chance
        examples.setdefault(kind, tape[: max(free) + 1])

    found = Counter()
    for kind, chance in kinds.items():

        def damage_only(need, rolls, example=examples[kind]):
            if len(rolls) < len(example):
                return example[len(rolls)]
            return None if need.purpose == Purpose.DAMAGE else uneventful(need)

        if kind not in known:
            ways = outcomes(live, call, damage_only)
            known[kind] = [(before - hp(battle, target, part), odds) for odds, battle, _ in ways]
        for loss, odds in known[kind]:
            found[loss] += chance * odds
    assert sum(found.values()) == 1
    return found


def mean(chances):
    return sum((loss * chance for loss, chance in chances.items()), Fraction(0))
