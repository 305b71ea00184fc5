"""Orders, and the reasons that one may be refused."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from naval_env.compiler import rule
from naval_env.events import Cited
from naval_env.records import NOBODY


class OrderKind(IntEnum):
    PASS = 0
    FLEE = 1
    SURRENDER = 2
    # Vessels
    SAIL = 3
    SECOND_TURN = 4
    FIRE = 5
    RAM = 6
    BOARD = 7
    CAST_OFF = 8
    CUT_LOOSE = 9
    # Officers
    INSPIRE = 10
    HELM = 11
    WEAK_SPOT = 12
    MASTER_GUNNERY = 13
    RALLY = 14
    REPAIR = 15
    FIGHT_FIRE = 16
    STEADY = 17
    SET_AGAINST_BOARDING = 18
    SAVE_CREW = 19
    # Creatures
    CROSS = 20
    JOIN = 21
    LEAVE = 22
    COMMAND = 23
    PHALANX = 24
    DISENGAGE = 25
    DODGE = 26
    COVERING_FIRE = 27
    REGROUP = 28
    SPLIT = 29
    CHARGE = 30
    USE = 31
    """An attack, a spell or a monster's action."""
    SWIM = 32
    CHANGE_DEPTH = 33


class Order(NamedTuple):
    """What the acting combatant is to do. Each kind reads only the fields that it needs."""

    kind: int
    target: int = NOBODY
    part: int = 0
    option: int = 0
    """FIRE: a WeaponKind. HELM: 1 for a tight turn. REPAIR: 1 to spend a spell slot.
    SECOND_TURN: a Turn. USE and CHARGE: which of its abilities. CHANGE_DEPTH: a Depth."""
    ahead: int = 0
    """SAIL: squares before the turn, or -1 to back astern."""
    turn: int = 0
    onward: int = 0
    x: int = 0
    y: int = 0


# Compiled code builds orders through these, which makes every field the same width.


@rule
def new_order(kind: int, target: int = NOBODY, part: int = 0, option: int = 0) -> Order:
    return Order(kind, target, part, option, 0, 0, 0, 0, 0)


@rule
def sail_order(ahead: int, turn: int, onward: int) -> Order:
    return Order(OrderKind.SAIL, NOBODY, 0, 0, ahead, turn, onward, 0, 0)


@rule
def swim_order(x: int, y: int) -> Order:
    return Order(OrderKind.SWIM, NOBODY, 0, 0, 0, 0, 0, x, y)


class Reason(Cited):
    OK = "", "the order is legal"

    # A DM may overrule these.
    MUST_FLEE = "MORALE-9", "it is routed and must flee"
    ROUTED = "MORALE-9", "the crew is routed"
    NOT_ROUTED = "MORALE-9", "it is not routed"
    INCAPACITATED = "MAGIC-24", "it is incapacitated"
    RESTRAINED = "MAGIC-24", "it is restrained"
    FRIGHTENED = "MAGIC-24", "it is too frightened to go nearer"
    BLINDED = "MAGIC-24", "it cannot see"
    NO_HANDS = "MOVE-10", "there are no hands to work the ship"
    HELD_FAST = "MOVE-11", "it is anchored, aground, or stopped by a reef or a whirlpool"
    TOO_FAR = "MOVE-4", "the move is longer than its speed allows"
    CANNOT_TURN = "MOVE-9", "it cannot turn this turn"
    NO_TIGHT_TURN = "MOVE-8", "a second turn needs a tight-turn success and a first turn"
    HOSTILES_ABOARD = "MOVE-12", "it cannot leave the map with enemies aboard"
    GRAPPLED = "MOVE-11", "it cannot fire while grappled to an enemy"
    NOT_LOADED = "GUN-5", "the guns that bear are reloading"
    OUT_OF_ARC = "GUN-4", "the target is outside the arc of fire"
    OUT_OF_RANGE = "GUN-3", "the target is out of range"
    COMPONENT_TOO_FAR = "GUN-8", "a component can be aimed at only within normal range"
    NO_SIGHT = "GRID-10", "there is no line of fire"
    OWN_DECK = "GUN-1", "the guns cannot fire on their own deck"
    HULL_TOO_STOUT = "GUN-9", "only siege weapons, rams, monsters and fire can hurt a hull"
    NOT_HOSTILE = "SETUP-2", "the target is on its own side"
    NOT_FRIENDLY = "SETUP-2", "the target is not on its side"
    HAS_SURRENDERED = "MORALE-14", "the target has surrendered"
    IS_DOWN = "CREW-20", "the target is unconscious"
    AT_STATIONS = "CREW-4", "the unit is at stations"
    BELOW = "MORALE-12", "the unit has fled below"
    SCREENED = "CREW-16", "the target is screened"
    LEFT_TO_SINGULARS = "BOARD-10", "the crew leaves that fight to its own champions"
    SUBMERGED = "MONSTER-3", "it is under water"
    FLYING = "MONSTER-10", "the target is in the air"
    NOT_AHEAD = "RAM-1", "the target is not in the square ahead of the bow"
    NO_RUN_UP = "RAM-1", "the move did not end with a long enough straight run"
    NOT_ITS_LINES = "BOARD-5", "only the ship that made the grapple may cast off"
    ALREADY_TRIED = "BOARD-6", "that has been tried once this round"
    NOT_GRAPPLED = "BOARD-7", "that deck cannot be reached from here"
    ENGAGED = "CREW-5", "it is engaged in melee"
    NOT_ENGAGED = "CREW-11", "it is not engaged"
    OUT_OF_REACH = "CREW-6", "the target is out of reach"
    NO_ROOM = "CREW-6", "no more attackers can get at the target this round"
    CANNOT_CHARGE = "CREW-9", "it has no clear run for a charge"
    NO_SHIELDS = "CREW-14", "it has no shields"
    TOO_SLOW = "CREW-14", "crossing would take its action too"
    NO_RANGED_WEAPON = "BOARD-11", "it has no ranged weapon"
    SQUAD_MOVED = "CREW-21", "the squad's move has been chosen this round"
    BONUS_USED = "INIT-8", "it has done that once this turn"
    WRONG_POST = "OFFICER-2", "that is not an action of its post"
    NOT_ABOARD = "OFFICER-2", "it is not aboard its own vessel"
    ALREADY_IN_HAND = "OFFICER-2", "that is already in hand"
    NOTHING_TO_DO = "OFFICER-2", "there is no need for that"
    CANNOT_STEER = "OFFICER-4", "the vessel cannot be steered"
    NONE_LEFT = "OFFICER-8", "none is left"
    NOT_READY = "MONSTER-9", "that action is spent or has not recharged"
    NO_SLOT = "MAGIC-2", "it has no spell slot high enough"
    NOT_LEGENDARY = "MONSTER-8", "legendary actions are taken after others' turns, with points"
    CANNOT_DIVE = "MONSTER-3", "it has just attacked, and cannot dive"

    # Nobody can overrule these.
    BATTLE_OVER = "SETUP-12", "the battle is over"
    MALFORMED = "INIT-8", "the order makes no sense as given"
    NOT_ITS_ORDER = "INIT-8", "that is not an order for this kind of combatant"
    NOT_NOW = "INIT-8", "that does not come at this point in the turn"
    NO_SUCH_TARGET = "SETUP-1", "there is no such target in the battle"
    WRONG_TARGET = "SETUP-1", "that order cannot be given against that kind of target"
    NO_SUCH_PART = "GUN-7", "the target has no such working part"
    NO_WEAPON = "GUN-1", "it has no such working weapon"
    NO_SUCH_ABILITY = "CREW-19", "it has no such action"
    BLOCKED = "GRID-7", "something is in the way"
    OFF_THE_MAP = "MOVE-12", "that would put it off the map"
    LASHED = "MOVE-11", "it is grappled, locked or held"
    NOT_ADJACENT = "BOARD-1", "the target is not alongside"
    ALREADY_GRAPPLED = "BOARD-1", "the two are grappled already"
    NO_LINES = "BOARD-6", "there are no such lines"
    DECK_FULL = "BOARD-8", "there is no room on that deck"
    EMBEDDED = "CREW-18", "it is part of a unit"
    NOT_IN_ZONE = "GRID-8", "the target is not on the same deck"
    CANNOT_REGROUP = "CREW-12", "only two weakened units of one type and ship can regroup"
    CANNOT_SPLIT = "CREW-13", "it needs two tokens and a free slot"
    NO_CAPACITY = "SETUP-1", "the battle can hold no more of those"

    @property
    def may_be_overruled(self) -> bool:
        return self != Reason.OK and not impossible(self)


@rule
def impossible(reason: int) -> bool:
    return reason >= Reason.BATTLE_OVER
