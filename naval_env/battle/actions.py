"""The one action space that every kind of agent shares.

An order is a verb, then a target slot if it needs one, then a part of a vessel to aim at.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Any, cast

from naval_env.battle.orders import OrderKind
from naval_env.battle.scene import NEAREST_FOES, NEAREST_FRIENDS
from naval_env.battle.state import TARGET_SLOTS
from naval_env.battle.swimming import Station
from naval_env.battle.terms import Depth, Turn, WeaponKind, bits
from naval_env.records import NOBODY, Int8, Int32, Record

MOVE_STEPS = 6
"""Up to this speed in squares every legal move is a candidate. Beyond it, steps are sixths."""
ABILITY_SLOTS = 12


class Slot(IntEnum):
    """Where each group of target slots begins. Within a group the nearest comes first."""

    FOES = 0
    FOE_CREATURES = NEAREST_FOES
    DECK = 10
    SELF = 11
    FRIEND_CREATURES = 12
    FRIENDS = TARGET_SLOTS - NEAREST_FRIENDS
    END = TARGET_SLOTS


class Asking(IntEnum):
    VERB = 0
    TARGET = 1
    AIM = 2


class Aim(IntEnum):
    """The first five match PartSlot. A gun is the weakest working one of its arc."""

    HULL = 0
    HELM = 1
    SAILS = 2
    OARS = 3
    RAM = 4
    PORT_GUN = 5
    STARBOARD_GUN = 6
    OTHER_GUN = 7


class Verb(Record):
    kind: OrderKind
    option: Int8
    """As in Order. For SWIM, a Station."""
    ahead: Int8
    turn: Int8
    onward: Int8
    aimed: bool
    slot: Int8
    """Its own target slot, or NOBODY."""
    slots: Int32
    """The set of slots to ask about next, if it has none of its own."""


_FOES = bits(*range(Slot.FOES, Slot.FOE_CREATURES))
HOSTILES = bits(*range(Slot.FOES, Slot.DECK))
PIECES = _FOES | bits(*range(Slot.FRIENDS, Slot.END))
COMRADES = bits(*range(Slot.FRIEND_CREATURES, Slot.FRIENDS))
_ANYONE = bits(*range(Slot.END))
SLOT_NAMES = (
    *(f"foe_{n}" for n in range(Slot.FOE_CREATURES)),
    *(f"foe_creature_{n}" for n in range(Slot.DECK - Slot.FOE_CREATURES)),
    *("deck", "self"),
    *(f"friend_creature_{n}" for n in range(Slot.FRIENDS - Slot.FRIEND_CREATURES)),
    *(f"friend_{n}" for n in range(Slot.END - Slot.FRIENDS)),
)


def _verbs() -> dict[str, dict[str, Any]]:
    kinds = OrderKind
    turns = {"port": Turn.PORT, "starboard": Turn.STARBOARD}
    steps = range(MOVE_STEPS + 1)
    fire = {"kind": kinds.FIRE, "aimed": True}
    mend = {"kind": kinds.REPAIR, "aimed": True, "slot": Slot.DECK}
    return {
        "pass": {"kind": kinds.PASS},
        "astern": {"kind": kinds.SAIL, "ahead": -1},
        **{f"ahead_{a}": {"kind": kinds.SAIL, "ahead": a} for a in steps[1:]},
        **{
            f"ahead_{a}_{name}_{b}": {"kind": kinds.SAIL, "ahead": a, "turn": turn, "onward": b}
            for name, turn in turns.items()
            for a in steps
            for b in range(MOVE_STEPS + 1 - a)
        },
        "flee": {"kind": kinds.FLEE},
        "surrender": {"kind": kinds.SURRENDER},
        "instinct": {"kind": kinds.PASS},
        **{f"fire_at_{SLOT_NAMES[slot]}": fire | {"slot": slot} for slot in range(Slot.DECK)},
        "fire_ballistas": fire | {"option": WeaponKind.BALLISTA, "slots": HOSTILES},
        "ram": {"kind": kinds.RAM, "slots": _FOES},
        "ram_and_grapple": {"kind": kinds.RAM, "option": 1, "slots": _FOES},
        "board": {"kind": kinds.BOARD, "slots": _FOES},
        "cast_off": {"kind": kinds.CAST_OFF, "slots": _FOES},
        **{f"second_turn_{n}": {"kind": kinds.SECOND_TURN, "option": t} for n, t in turns.items()},
        "cut_loose": {"kind": kinds.CUT_LOOSE, "slots": PIECES},
        "inspire": {"kind": kinds.INSPIRE},
        "helm": {"kind": kinds.HELM},
        "helm_tight": {"kind": kinds.HELM, "option": 1},
        "weak_spot": {"kind": kinds.WEAK_SPOT, "slots": _FOES},
        "master_gunnery": {"kind": kinds.MASTER_GUNNERY},
        "rally": {"kind": kinds.RALLY, "slots": COMRADES | bits(Slot.DECK)},
        "repair": mend,
        "repair_with_slot": mend | {"option": 1},
        "fight_fire": {"kind": kinds.FIGHT_FIRE},
        "steady": {"kind": kinds.STEADY},
        "set_against_boarding": {"kind": kinds.SET_AGAINST_BOARDING},
        "save_crew": {"kind": kinds.SAVE_CREW, "slots": COMRADES | bits(Slot.SELF)},
        "command": {"kind": kinds.COMMAND, "slots": COMRADES},
        "cross": {"kind": kinds.CROSS, "slots": PIECES},
        "join": {"kind": kinds.JOIN, "slots": COMRADES},
        "leave": {"kind": kinds.LEAVE},
        "phalanx": {"kind": kinds.PHALANX},
        "disengage": {"kind": kinds.DISENGAGE},
        "dodge": {"kind": kinds.DODGE},
        "covering_fire": {"kind": kinds.COVERING_FIRE},
        "regroup": {"kind": kinds.REGROUP, "slots": COMRADES},
        "split": {"kind": kinds.SPLIT},
        "charge": {"kind": kinds.CHARGE, "aimed": True, "slots": HOSTILES | bits(Slot.DECK)},
        **{
            f"swim_{station.name.lower()}": {
                "kind": kinds.SWIM,
                "option": station,
                "slots": PIECES,
            }
            for station in Station
            if station != Station.OFF_THE_MAP
        },
        "swim_off_the_map": {"kind": kinds.SWIM, "option": Station.OFF_THE_MAP},
        "surface": {"kind": kinds.CHANGE_DEPTH, "option": Depth.SURFACE},
        "dive": {"kind": kinds.CHANGE_DEPTH, "option": Depth.SUBMERGED},
        "take_wing": {"kind": kinds.CHANGE_DEPTH, "option": Depth.AIR},
        **{
            f"ability_{n}": {"kind": kinds.USE, "option": n, "aimed": True, "slots": _ANYONE}
            for n in range(ABILITY_SLOTS)
        },
    }


VERBS = Verb.array(len(_verbs()))
VERBS["slot"] = NOBODY
for _verb, _fields in zip(VERBS, _verbs().values(), strict=True):
    for _name, _value in _fields.items():
        _verb[_name] = _value

ACTION_NAMES = (
    *_verbs(),
    *(f"target_{name}" for name in SLOT_NAMES),
    *(f"aim_{aim.name.lower()}" for aim in Aim),
)
Action: Any = cast(Any, IntEnum)("Action", [name.upper() for name in ACTION_NAMES], start=0)
"""Every action by name, such as `Action.AHEAD_2_PORT_1`."""
AIMS = len(Aim)
