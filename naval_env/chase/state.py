"""The whole of a chase as one record. The two ships live in a Battle, whose rules they fight by."""

from __future__ import annotations

from enum import IntEnum
from typing import Annotated

from naval_env.battle.actions import AIMS, Aim
from naval_env.battle.state import Agent, Battle, Vessel
from naval_env.chase.numbers import ChaseRules
from naval_env.compiler import rule
from naval_env.game import Decision, Result
from naval_env.records import Coded, Int8, Int16, Record


class Band(IntEnum):
    """CHASE-1."""

    BOARDING = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    ESCAPING = 4


class Action(IntEnum):
    PASS = 0
    CLOSE = 1
    HOLD = 2
    OPEN = 3
    RAM = 4
    BOARD = 5
    FIRE = 6
    """The first of a run: one for each kind of weapon and each of the battle's Aims."""


ACTION_NAMES = (
    *(action.name.lower() for action in Action if action < Action.FIRE),
    *(f"{kind}_at_{aim.name.lower()}" for kind in ("cannons", "ballistas") for aim in Aim),
)


class Phase(IntEnum):
    PURSUER_PICKS = 0
    QUARRY_PICKS = 1
    FIRST_ACTS = 2
    SECOND_ACTS = 3
    HANDED_OVER = 4


class Ending(IntEnum):
    NONE = 0
    GRAPPLED = 1
    SURRENDERED = 2
    SUNK = 3
    ESCAPED = 4
    OUTLASTED = 5
    """The round limit, which is scored as an escape."""
    PURSUER_SURRENDERED = 6
    PURSUER_SUNK = 7
    BOTH_SUNK = 8


class Runner(Record):
    """One side's ship. Its vessel is the battle's at the side's own index."""

    ship: Int16
    listed: Int8
    """Which of the side's ships in the scenario it is."""
    pick: Coded[Action]
    """The last pick that was revealed."""
    fired: bool
    """CHASE-8: it has fired since speed was last settled."""


class Request(Record):
    """A handover. The ships lie side by side in `Chase.battle`, just as they stand."""

    first: Int8
    """The side that has the initiative."""
    fought_out: bool
    """A grapple does not end the chase, but waits for the battle. A voyage sets this."""
    outcome: Coded[Ending]
    """Written by whoever played the battle. If it is left as NONE, the chase goes on."""


class Chase(Record):
    round: Int16
    handovers: bool
    phase: Coded[Phase]
    band: Coded[Band]
    entered: bool
    """CHASE-10: the ships came into boarding range this round."""
    first: Int8
    """The side that has the initiative."""
    sealed: Coded[Action]
    """CHASE-4: the pursuer's pick, a secret until the quarry has made its own."""
    ending: Coded[Ending]
    pursuers: Int8
    """In a template: how many of the battle's members are pursuers. The rest are quarries."""
    runners: Annotated[list[Runner], 2]
    request: Request
    rules: ChaseRules
    result: Result
    decision: Decision
    battle: Battle


@rule
def ship_on(chase: Chase, side: int) -> Agent:
    return chase.battle.agents[chase.runners[side].ship]


@rule
def vessel_on(chase: Chase, side: int) -> Vessel:
    return chase.battle.vessels[side]


@rule
def firing(kind: int, aim: int) -> int:
    """The action that fires a WeaponKind at an Aim."""
    return Action.FIRE + kind * AIMS + aim
