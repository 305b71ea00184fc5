"""The battle's vocabulary. Sets of members are stored as bits: `1 << member`."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from naval_env.compiler import rule
from naval_env.events import Cited


@rule
def has(members: int, member: int) -> bool:
    return members >> member & 1 == 1


_DE_BRUIJN = 0x03F79D71B4CB0A89
"""Each run of six bits in it is different, so its top six tell how far it has been shifted."""
_SHIFT_OF = np.argsort([_DE_BRUIJN << shift >> 58 & 63 for shift in range(64)]).astype(np.int8)


@rule
def take_lowest(members: int) -> tuple[int, int]:
    """The lowest member of a set, and the rest."""
    lowest = int(members & -members)
    return int(_SHIFT_OF[lowest * _DE_BRUIJN >> 58 & 63]), members & members - 1


def bits(*members: int) -> int:
    return sum(1 << member for member in set(members))


class Kind(IntEnum):
    VESSEL = 0
    OFFICER = 1
    UNIT = 2
    MONSTER = 3
    PC = 4
    NPC = 5
    BOOM = 6


class Status(IntEnum):
    UNUSED = 0
    """A spare slot for a unit that splits."""
    WAITING = 1
    ACTIVE = 2
    DOWN = 3
    SURRENDERED = 4
    CAPTURED = 5
    SCATTERED = 6
    ESCAPED = 7
    LOST = 8
    """Sunk, dead or destroyed."""


class Post(IntEnum):
    NONE = 0
    CAPTAIN = 1
    FIRST_MATE = 2
    PILOT = 3
    MASTER_GUNNER = 4
    SHIPWRIGHT = 5
    BOSUN = 6
    SURGEON = 7
    SPELLCASTER = 8


class Preset(IntEnum):
    FLEET = 0
    DUEL = 1


class Facing(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


class Turn(IntEnum):
    PORT = -1
    NONE = 0
    STARBOARD = 1


class Size(IntEnum):
    MEDIUM = 1
    LARGE = 2
    HUGE = 3
    GARGANTUAN = 4


class Stat(IntEnum):
    STR = 0
    DEX = 1
    CON = 2
    INT = 3
    WIS = 4
    CHA = 5


class Skill(IntEnum):
    ATHLETICS = 0
    ACROBATICS = 1
    SLEIGHT_OF_HAND = 2
    PERSUASION = 3
    INTIMIDATION = 4
    INVESTIGATION = 5
    MEDICINE = 6
    WATER_VEHICLES = 7
    CARPENTERS_TOOLS = 8


class PartSlot(IntEnum):
    """Where a vessel keeps each part. Any other target is all HULL."""

    HULL = 0
    HELM = 1
    SAILS = 2
    OARS = 3
    RAM = 4
    FIRST_MOUNT = 5


class WeaponKind(IntEnum):
    CANNON = 0
    BALLISTA = 1


class Arc(IntEnum):
    PORT = 0
    STARBOARD = 1
    WIDE = 2
    ALL_ROUND = 3


class Cover(IntEnum):
    NONE = 0
    HALF = 1
    THREE_QUARTERS = 2
    TOTAL = 3


class Helm(IntEnum):
    UNHELMED = 0
    SUCCESS = 1
    TIGHT = 2
    FAILED = 3
    BOTCHED = 4


class Wind(IntEnum):
    CALM = 0
    LIGHT = 1
    MODERATE = 2
    STRONG = 3


class Current(IntEnum):
    WEAK = 0
    MODERATE = 1
    STRONG = 2


class Terrain(IntEnum):
    ISLAND = 0
    ISLET = 1
    ROCKS = 2
    WEED = 3
    DEBRIS = 4
    REEF = 5
    SANDBAR = 6
    WHIRLPOOL = 7
    FOG = 8
    CURRENT = 9


LAND = bits(Terrain.ISLAND, Terrain.ISLET, Terrain.ROCKS)
DIFFICULT = bits(Terrain.WEED, Terrain.DEBRIS)
HAZARDS = bits(Terrain.DEBRIS, Terrain.REEF, Terrain.SANDBAR, Terrain.WHIRLPOOL)


class Objective(IntEnum):
    DESTROY = 0
    CAPTURE = 1
    ESCORT = 2
    ESCAPE = 3
    HOLD = 4


class Motive(IntEnum):
    NONE = 0
    """Win the battle."""
    FIGHT = 1
    PRIZE = 2
    PROTECT = 3
    ESCAPE = 4
    HUNT = 5


class Depth(IntEnum):
    SURFACE = 0
    SUBMERGED = 1
    AIR = 2


class LinkKind(IntEnum):
    GRAPPLE = 0
    LOCK = 1
    SEIZE = 2


class Condition(IntEnum):
    INCAPACITATED = 0
    RESTRAINED = 1
    FRIGHTENED = 2
    PRONE = 3
    BLINDED = 4


class DamageType(IntEnum):
    BLUDGEONING = 0
    PIERCING = 1
    SLASHING = 2
    ACID = 3
    COLD = 4
    FIRE = 5
    FORCE = 6
    LIGHTNING = 7
    NECROTIC = 8
    POISON = 9
    PSYCHIC = 10
    RADIANT = 11
    THUNDER = 12
    NONMAGICAL = 13
    """Only in resistances: the first three, from a weapon that is not magical."""


class Delivery(IntEnum):
    """How an effect reaches its target. Those up to AUTOMATIC are hostile."""

    MELEE = 0
    RANGED = 1
    SAVE = 2
    AUTOMATIC = 3
    HEAL = 4
    BLESS = 5
    FOG = 6
    SPEED = 7


class Grade(IntEnum):
    MISS = 0
    HIT = 1
    CRITICAL = 2


class Stage(IntEnum):
    """What is left of the turn in progress."""

    MOVE = 0
    ACTION = 1
    WITHDRAW = 2
    """A crossing, after Disengage."""
    LEGENDARY = 3
    DONE = 4


class Trigger(Cited):
    HALF_HULL = "MORALE-2", "half the hull gone"
    HELM = "MORALE-2", "the helm destroyed"
    SAILS = "MORALE-2", "the sails destroyed"
    CANNONS = "MORALE-2", "the last cannon destroyed"
    CAPTAIN = "MORALE-2", "the captain down"
    FIRST_MATE = "MORALE-2", "the first mate down"
    SHORT_HANDED = "MORALE-2", "too few hands"
    OVERWHELMED = "MORALE-2", "an overwhelming foe"
    OUTGUNNED = "MORALE-3", "heavy damage from a superior foe"
    FOOTHOLD = "MORALE-3", "boarders on deck"
    HALF_TOKENS = "MORALE-5", "half their number lost"
    OUTNUMBERED = "MORALE-5", "an overwhelming attack"
    SHIP_STRUCK = "MORALE-5", "their ship in trouble"
    LAST_TOKEN = "MORALE-5", "only a handful left"
