"""The storm's vocabulary."""

from __future__ import annotations

from enum import IntEnum


class Station(IntEnum):
    """The agents, in the order that breaks ties (STORM-17)."""

    CAPTAIN = 0
    FIRST_MATE = 1
    BOSUN = 2
    QUARTERMASTER = 3
    SURGEON = 4
    COOK = 5
    HELMSMAN = 6


STATIONS = len(Station)
HAZARD_STATIONS = int(Station.HELMSMAN)
"""STORM-4: all but the last."""
SHIP = int(Station.CAPTAIN)
"""The seat that throws every die that is no one officer's, whether or not it is filled."""


class Severity(IntEnum):
    MILD = 0
    STANDARD = 1
    FEROCIOUS = 2


class Phase(IntEnum):
    GALE = 0
    TEMPEST = 1
    SUBSIDING = 2


class Band(IntEnum):
    DISASTER = 0
    PARTIAL_DISASTER = 1
    SUCCESS = 2
    GREAT_SUCCESS = 3


PHASES, BANDS = len(Phase), len(Band)


class Sign(IntEnum):
    SKIES = 0
    WINDS = 1
    OMENS = 2
    PASSING_SHIP = 3


class Task(IntEnum):
    BATTEN_DOWN = 0
    STRIKE_SAILS = 1
    SECURE_HELM = 2
    CHECK_STORES = 3


SIGNS, TASKS = len(Sign), len(Task)


class Complication(IntEnum):
    """The Minor, Major and Aftermath tables, end to end."""

    RIGGING = 0
    WAVE = 1
    WATER = 2
    FLOTSAM = 3
    MAST = 4
    SQUALL = 5
    FIRE = 6
    PANIC = 7
    MONSTER = 8
    LOST = 9
    DEBRIS = 10
    STORES = 11
    WOUNDED = 12
    DISCOVERY = 13


class Spoilage(IntEnum):
    CARGO = 0
    PROVISIONS = 1
    TOOL = 2
    VALUABLE = 3


class Fate(IntEnum):
    AFLOAT = 0
    SUNK = 1
    CREWLESS = 2
    BEATEN = 3
    """Sunk by the monster, or surrendered to it."""


class Stage(IntEnum):
    WARNING = 0
    ORDER = 1
    EFFORT = 2
    JETTISON = 3
    CHECK = 4
    HANDOVER = 5
    LULL = 6
    """Between one thing and the next. Play never stops here."""
    DONE = 7


class Action(IntEnum):
    PASS = 0
    EFFORT = 1
    JETTISON = 2
    HOLD = 3
    HEAVE_TO = 4
    PRESS = 5
    BATTEN_DOWN = 6
    STRIKE_SAILS = 7
    SECURE_HELM = 8
    CHECK_STORES = 9
    PREPARE = 10
    """An hour of preparation with no task."""
    RUN = 11


class Talent(IntEnum):
    """The skills, tools and saves that a storm calls on."""

    ACROBATICS = 0
    ATHLETICS = 1
    CARPENTERS_TOOLS = 2
    COOKS_UTENSILS = 3
    DEX_SAVE = 4
    INTIMIDATION = 5
    INVESTIGATION = 6
    MEDICINE = 7
    NATURE = 8
    NAVIGATORS_TOOLS = 9
    PERCEPTION = 10
    PERSUASION = 11
    RELIGION = 12
    RIGGING = 13
    SLEIGHT_OF_HAND = 14
    STR_SAVE = 15
    SURVIVAL = 16
    WATER_VEHICLES = 17
