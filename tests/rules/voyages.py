"""Driving a voyage as a DM would, with every die, secret or not, from the tape."""

from functools import cache

import yaml

from naval_env import parse_scenario
from naval_env.adapters.live import LiveGame
from naval_env.voyage.actions import ACTION_NAMES
from naval_env.voyage.events import EventKind, Purpose
from naval_env.voyage.hexes import cell_at, offset
from naval_env.voyage.terms import Stage
from tests.harness import answering, outcomes

START = (4, 20)
# A light wind holds, checks come to 15, nothing turns up, and D is 10.
USUAL = {"WIND": 4, "SHIFT": 3, "STORM_HEADING": 1, "AFTER_STORM": 4, "SUSTAIN": 6, "CALM": 6}
USUAL |= {"BOOST": 3, "PUSH": 4, "SIGHT_LAND": 1}
HEAVY, CALM = {"WIND": 3}, {"WIND": 6, "CALM": 1}
WATCH = ("lookout", "rigger", "carpenter")


def storm_at(hour):
    return {"WIND": 1, "STORM_RISK": 1, "STORM_HOUR": hour}


def chart(marks=()):
    """9 by 24 hexes, with the goal in a corner. Marks are placed by axial offset from the start."""
    rows = [["."] * 9 for _ in range(24)]
    rows[0][0], rows[1][0], rows[START[1]][START[0]] = "X", "G", "S"
    for (q, r), mark in dict(marks).items():
        rows[START[1] + r + (q >> 1)][START[0] + q] = mark
    return ["".join(row) for row in rows]


def text(marks=(), rules=(), **keys):
    usual = {"game": "voyage", "ship": "caravel", "season": "spring", "wind_to": "north"}
    rules = {"secret_dice_at_table": "on"} | dict(rules)
    return yaml.safe_dump(usual | {"chart": chart(marks), "rules": rules} | keys)


scenario = cache(parse_scenario)


def answers(dice):
    """A number answers every roll of its purpose, and a list answers them in turn."""
    left = {name: list(given) for name, given in dice.items() if isinstance(given, list)}

    def answer(need):
        name = need.purpose.name
        if name in dice and name not in left:
            return dice[name]
        return left[name].pop(0) if left.get(name) else USUAL.get(name, 10)

    return answer


class Trip:
    def __init__(self, first=(), **keys):
        loaded = scenario(text(**keys))
        self.live = answering(
            lambda rolls: LiveGame(loaded, people=True, table_dice=True, rolls=rolls),
            answers(dict(first)),
        )

    @property
    def state(self):
        return self.live.state

    @property
    def legal(self):
        decision = self.state.decision
        return [ACTION_NAMES[action] for action in decision.actions[: decision.count]]

    @property
    def place(self):
        return offset(cell_at(*START), self.state.cell)

    def part(self, slot=0):
        return self.state.ship.vessel.parts[slot]

    @property
    def damage(self):
        return self.part().max_hp - self.part().hp

    def furthest(self, order):
        return max(
            (int(n.rpartition("_")[2]) for n in self.legal if n[:-1].rstrip("1") == order + "_"),
            default=0,
        )

    def do(self, *actions, **dice):
        answer = answers(dice)
        for action in map(ACTION_NAMES.index, actions):
            answering(lambda rolls, action=action: self.live.act(action, rolls), answer)
        return self

    def resume(self, **dice):
        answering(self.live.resume, answers(dice))
        return self

    def man(self, *stations, **dice):
        """No cast if none has been made, and then these stations."""
        waiting = ["pass"] if self.state.stage == Stage.CAST else []
        return self.do(*waiting, *(stations or WATCH), **dice)

    def ready(self, *stations, **dice):
        """On to the captain's order, with no repairs."""
        self.man(*stations, **dice)
        return self.do("pass", **dice) if self.state.stage == Stage.CARPENTER else self

    def watch(self, order, **dice):
        return self.ready(**dice).do(order, **dice)

    def events(self, kind):
        return [event for event in self.live.events if event.kind == EventKind[kind]]

    def checks(self, purpose):
        return [event for event in self.events("TEST") if event.detail == Purpose[purpose]]

    def every(self, action, free, **dice):
        """(chance, state, events) for each total of the `free` purposes' rolls."""
        usual = answers(dice)
        for chance, live, events in outcomes(
            self.live,
            lambda live, rolls: live.act(ACTION_NAMES.index(action), rolls),
            lambda need, _rolls: None if need.purpose.name in free else usual(need),
        ):
            yield chance, live.state, events


def in_storm(hour=1, stations=WATCH, dice=(), **keys):
    """At the captain's first choice in a new storm to the north, not having moved."""
    trip = Trip(storm_at(hour), **keys).ready(*stations, **dict(dice))
    return trip.do("rest", **dict(dice)) if hour > 1 else trip


def in_hurricane(**keys):
    """It follows an hour of storm, which has left the ship whole, one hex north, sails struck."""
    trip = Trip({"WIND": 1, "STORM_RISK": 1, "STORM_HOUR": 12}, season="winter", **keys)
    return trip.watch("rest")
