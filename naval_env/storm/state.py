"""One storm as a record. Distances and shares are kept in hundredths."""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.state import MAX_MOUNTS
from naval_env.battle.terms import PartSlot, Wind
from naval_env.game import Decision, Result
from naval_env.records import Coded, Int8, Int16, Int32, Record
from naval_env.ship import Ship
from naval_env.storm.events import CHECKS
from naval_env.storm.numbers import Rules
from naval_env.storm.terms import (
    BANDS,
    PHASES,
    STATIONS,
    TASKS,
    Action,
    Band,
    Fate,
    Phase,
    Severity,
    Stage,
)
from naval_env.table import Table

MAX_DRAWS = 8
MAX_PARTS = PartSlot.FIRST_MOUNT + MAX_MOUNTS
WHOLE = 100


class Officer(Record):
    name: Int16
    filled: bool
    overboard: bool
    tempest_disadvantage: bool
    efforts: Int8
    bonuses: Annotated[list[Int8], CHECKS]
    """By Purpose."""


class Readiness(Record):
    """What was made of the warning."""

    hours_left: Int16
    bonus: Int8
    runs: Int8
    done: Annotated[list[Int8], TASKS]
    """1 for each Task that was passed."""


class Segment(Record):
    phase: Coded[Phase]
    order: Coded[Action]
    band: Coded[Band]
    total: Int16
    distance: Int16
    """What the order will make good, short of a Disaster."""
    complications: Int8
    """Still to be drawn."""
    slowed: bool
    disarray: bool
    """These two wait here for the next roll of the dice."""


class Trouble(Record):
    """The complication in hand."""

    check: Int8
    """A Purpose."""
    failed: bool
    burning: Int8
    fire_round: Int8


class Wounded(Record):
    count: Int16
    hours: Int32
    """Of the Surgeon's care that they still need."""
    quality: Int16
    """The Crew Quality that returns with them."""


class Passage(Record):
    """What the storm has come to so far, for whatever follows it."""

    fate: Coded[Fate]
    hours: Int16
    distance: Int32
    miles_off_course: Int32
    cargo: Int8
    provisions: Int8
    wounded: Wounded
    results: Annotated[list[Int8], PHASES * BANDS]
    """How many segments came to each Band, phase by phase."""


class Outset(Record):
    """What the reward is measured against."""

    segments: Int16
    hull: Int16
    crew: Int16
    components: Int32


class Request(Record):
    """STORM-35: the battle to be played."""

    monster: Int16
    """Its label. The scenario has its MemberSpec."""
    gap: Int16
    wind: Coded[Wind]
    rain: bool
    rounds: Int8
    leaves_at: Int8
    crew: Int16
    parts: Annotated[list[Int16], MAX_PARTS]
    """The crew and HP on entry, which the ship may not come back above."""
    lost: bool
    """The outcome, written by whoever played the battle: the ship sank or surrendered."""


class Opening(Record):
    """What the seed draws from. Only a template has it filled in."""

    sign: Int8
    warning: Int16
    """These two are NOBODY when left to the dice."""
    ship_count: Int8
    severity_count: Int8
    urgency_count: Int8
    severities: Annotated[list[Int8], MAX_DRAWS]
    urgencies: Annotated[list[Int16], MAX_DRAWS]
    other_ships: Annotated[list[Ship], MAX_DRAWS - 1]
    """The first is the template's own `ship`."""


class Storm(Record):
    result: Result
    round: Int16
    """The segment, counted from 1. It is 0 during the warning."""
    handovers: bool
    stage: Coded[Stage]
    station: Int8
    """Whose decision it is."""
    severity: Coded[Severity]
    urgency: Int16
    ship_number: Int8
    """Its place in the scenario's list."""
    remaining: Annotated[list[Int8], PHASES]
    """Segments not yet begun."""
    readiness: Readiness
    segment: Segment
    trouble: Trouble
    passage: Passage
    outset: Outset
    officers: Annotated[list[Officer], STATIONS]
    difficulties: Annotated[list[Int8], CHECKS]
    """`rules.dc`, by Purpose."""
    rules: Rules
    ship: Ship
    decision: Decision
    request: Request
    table: Table
    opening: Opening
