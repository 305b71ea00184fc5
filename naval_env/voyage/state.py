"""Everything that a voyage remembers."""

from __future__ import annotations

from typing import Annotated

from naval_env.game import Decision, Result
from naval_env.records import Coded, Int8, Int16, Int32, Record
from naval_env.ship import Ship
from naval_env.table import MAX_SEATS, Table
from naval_env.voyage.hexes import CELLS, MAX_SIDE
from naval_env.voyage.numbers import MAX_MOVE, MAX_WATCHES, Hold, Rules, Switches
from naval_env.voyage.terms import (
    FACES,
    STATIONS,
    Breeze,
    Ending,
    Foe,
    Handover,
    Job,
    Plan,
    Season,
    Stage,
)

MAX_PORTS = 12
MAX_SHIPS = 4
COURSES = 10


class Officer(Record):
    """VOYAGE-3."""

    name: Int16
    influence: Int8
    finesse: Int8
    might: Int8
    lore: Int8
    examination: Int8
    naturecraft: Int8
    perception: Int8


class Wind(Record):
    strength: Coded[Breeze]
    heading: Int8


class Sky(Record):
    """One watch's natural weather."""

    wind: Wind
    storm_hour: Int8
    """When its storm hits, or 0 for none. Secret until the watch's `foreseen`."""
    hurricane: bool


class Spell(Record):
    """VOYAGE-26: the cantrip's summed changes."""

    casts: Int16
    """Watches running that it has been cast in."""
    turn: Int8
    step: Int16


class Storm(Record):
    """What lasts until a storm is over."""

    struck: bool
    anchored: bool
    hours_ridden: Int16
    riding_damage: Int32


class Watch(Record):
    """What lasts for one watch."""

    hands: Annotated[list[Int8], STATIONS]
    holders: Annotated[list[Int8], STATIONS]
    """Who rolls for each station that has hands."""
    chooser: Int8
    boosts: Int8
    """The stations that have a d4 in hand, as bits."""
    boosts_left: Int8
    may_calm: bool
    calmed: bool
    foreseen: bool
    """Everyone knows whether a storm comes this watch, and when."""
    conjured: bool
    lookout: Int8
    far_sight: bool
    job: Coded[Job]
    part: Int8
    plan: Coded[Plan]
    heading: Int8
    hexes: Int8
    pushed: bool
    luck: Int8
    """VOYAGE-29: added to the encounter roll."""
    hour: Int8
    """The storm's hour, or 0 until one is blowing."""
    struck_hours: Int8
    rigged: bool
    """The watch's roll for VOYAGE-16 or VOYAGE-17 is over with."""
    drifted: bool
    grounded: bool
    sighted: bool
    safe_rest: bool
    foe: Coded[Foe]


class Stores(Record):
    meals: Int32
    """Half days of food and water."""
    repairs: Int32
    gold: Int32
    prisoners: Int16
    cargo: Int8
    """Slots that hold something else."""


class Condition(Record):
    """Of the ship and its crew, from watch to watch."""

    stressed: bool
    beached: bool
    calmed_in: Int16
    rowed: Int16
    off_oars: Int16
    temporary_hp: Int16
    temporary_until: Int16
    """The hour of the voyage at which they lapse."""
    wounded_quality: Int16
    healed_at: Int32
    """STORM-39: the Crew Quality that a storm's wounded bring back, and at what hour."""


class Course(Record):
    """A move that the captain is offered, and where the chart says that it ends."""

    open: bool
    heading: Int8
    hexes: Int8
    hits_land: bool
    end: Int16
    rank: Int32


class Line(Record):
    """The charted water along one heading."""

    length: Int8
    best: Annotated[list[Int8], MAX_MOVE + 1]
    """For each allowance of hexes, how many to take to end nearest the goal."""
    nearest: Annotated[list[Int16], MAX_MOVE + 1]


class Outlook(Record):
    """Worked out from the chart for the decision in hand. It holds no secret."""

    best_cast: Int8
    gain: Int16
    """Hexes nearer the goal that the best sail ends."""
    gain_with_cast: Int16
    gain_by_oar: Int16
    sea_room: Int8
    ashore: bool
    courses: Annotated[list[Course], COURSES]
    lines: Annotated[list[Line], FACES]


class Port(Record):
    cell: Int16
    haggled: bool
    discount: Int8
    bill: Int32
    """All that has been bought here, before the discount."""


class Island(Record):
    """VOYAGE-47: what is left on one that has been foraged."""

    cell: Int16
    days: Int16
    repairs: Int16


class Places(Record):
    width: Int8
    height: Int8
    goal: Int16
    uncharted: Int16
    """How many islands are still to be found."""
    start_distance: Int16
    port_count: Int8
    island_count: Int16
    ports: Annotated[list[Port], MAX_PORTS]


class Chart(Record):
    ground: Annotated[list[Int8], CELLS]
    """Each hex's flags."""
    distance: Annotated[list[Int16], CELLS]
    """To the goal by sea, as far as the crew knows."""
    queue: Annotated[list[Int16], MAX_SIDE * MAX_SIDE + 1]
    islands: Annotated[list[Island], MAX_WATCHES]


class Request(Record):
    """What the next game needs, and what it sends back beside the ship itself."""

    game: Coded[Handover]
    foe: Coded[Foe]
    wind: Wind
    stressed: bool
    hurricane: bool
    hours: Int8
    """Of storm."""
    temporary_hp: Int16
    """Write back what is left."""
    lost: bool
    """Write back: it surrendered, or was taken or wrecked."""
    caught: bool
    """Write back after a chase: the fight is still to come."""
    distance: Int16
    """Write back after a storm, with the next."""
    miles_off_course: Int16


class Draws(Record):
    """What the seed is to choose among. Sets are bits."""

    seasons: Int8
    headings: Int8
    ships: Int8
    chart: bool
    land: Int16
    least_distance: Int16
    most_distance: Int16
    way_ports: Int8


class Setup(Record):
    """What never changes once a voyage has begun."""

    season: Coded[Season]
    caster: Int8
    points: Int8
    ship: Int8
    """Which of the scenario's ships is sailing."""
    crew: Int16
    gold: Int32
    hold: Hold
    switches: Switches
    officers: Annotated[list[Officer], MAX_SEATS]
    new_watch: Watch
    new_storm: Storm


class Berth(Record):
    ship: Ship
    hold: Hold


class Voyage(Record):
    round: Int16
    """The watch."""
    handovers: bool
    stage: Coded[Stage]
    ending: Coded[Ending]
    cell: Int16
    speed: Int8
    last_sky: Sky
    sky: Sky
    wind: Wind
    """As the ship has it, after any cantrip."""
    spell: Spell
    storm: Storm
    watch: Watch
    stores: Stores
    condition: Condition
    request: Request
    result: Result
    rules: Rules
    setup: Setup
    places: Places
    outlook: Outlook
    decision: Decision
    ship: Ship
    table: Table
    chart: Chart
    draws: Draws
    berths: Annotated[list[Berth], MAX_SHIPS]
    """This and `draws` are filled only in a template."""
