"""The voyage's vocabulary."""

from __future__ import annotations

from enum import IntEnum

HOURS = 12
"""VOYAGE-1: in a watch."""
WATCHES_A_DAY = 2
FACES = 6
CAPTAIN = 0
"""The captain's seat. The other officers follow."""


class Heading(IntEnum):
    """VOYAGE-2: a d6 less one. A wind's heading is where it blows to."""

    NORTH = 0
    NORTHEAST = 1
    SOUTHEAST = 2
    SOUTH = 3
    SOUTHWEST = 4
    NORTHWEST = 5


class Season(IntEnum):
    SPRING = 0
    SUMMER = 1
    AUTUMN = 2
    WINTER = 3


class Breeze(IntEnum):
    CALM = 0
    LIGHT = 1
    HEAVY = 2


class Station(IntEnum):
    CAPTAIN = 0
    BOSUN = 1
    PILOT = 2
    LOOKOUT = 3
    RIGGER = 4
    CARPENTER = 5


STATIONS = len(Station)


class Plan(IntEnum):
    """What the captain does with a watch."""

    NONE = 0
    SAIL = 1
    ROW = 2
    REST = 3
    FORAGE_FOOD = 4
    FORAGE_REPAIRS = 5


class Job(IntEnum):
    """What the carpenter does with a watch."""

    NONE = 0
    REPAIR = 1
    HOURLY = 2


class Goods(IntEnum):
    FOOD = 0
    REPAIRS = 1


class Foe(IntEnum):
    NONE = 0
    MONSTER = 1
    SHIP = 2


class Handover(IntEnum):
    NONE = 0
    BATTLE = 1
    CHASE = 2
    STORM = 3


class Ending(IntEnum):
    NONE = 0
    ARRIVED = 1
    OUT_OF_TIME = 2
    SUNK = 3
    NO_CREW = 4
    STARVED = 5
    TAKEN = 6


class Stage(IntEnum):
    """Those up to OVER wait for an action. The rest play themselves."""

    CAST = 0
    STATIONS = 1
    BOSUN = 2
    CARPENTER = 3
    COURSE = 4
    REEF = 5
    STORM = 6
    ENCOUNTER = 7
    HANDOVER = 8
    OVER = 9
    NEW_WATCH = 10
    LOOK_OUT = 11
    PLOT = 12
    MOVE = 13
    NEW_HOUR = 14
    CHORES = 15
    END_WATCH = 16
