"""What happened, written to the battle's buffer when `logging` is on."""

from __future__ import annotations

from naval_env.battle.grid import bow_of
from naval_env.battle.state import MAX_EVENTS, Agent, Battle
from naval_env.compiler import rule
from naval_env.events import MAX_AMOUNT, Cited, Event, blank_event
from naval_env.records import NOBODY


class EventKind(Cited):
    """Each says what its fields hold, beyond the actor.

    `x, y` is the actor's square at that moment: a vessel's bow, or the bow of the deck that it
    stands on. What an officer does for a ship has the ship as its actor.
    """

    TEST = "", "detail: a Purpose; natural, bonus; against: the DC or AC; edge, dropped"
    ROLL = "", "detail: a Purpose; count, sides, bonus; natural: the sum of the dice"
    ORDER = "INIT-8", "detail: an OrderKind other than PASS; target, part; amount: its option"
    ROUND = "INIT-10", "amount: its number"
    ARRIVED = "SETUP-15"
    SURPRISED = "INIT-7"
    AHEAD = "MOVE-3", "before the leg. amount: squares meant, or -1 for astern; detail: the Facing"
    TURNED = "MOVE-3", "amount: a Turn; detail: the new Facing"
    STOPPED = "MOVE-3", "detail: the Facing"
    DRIFTED = "OFFICER-4", "detail: the Facing that it drifts towards"
    RAN_OVER = "MOVE-13", "target: the victim"
    DISPLACED = "MOVE-14"
    SHOT = "GUN-1", "target, part; detail: the battery; amount: mounts firing; against: squares"
    RAKING = "GUN-15", "target: the vessel raked"
    EFFECT = "CREW-19", "target, part; amount: the effect's label; against: tokens attacking"
    GLANCED = "GUN-6", "part; amount: the damage; against: the threshold"
    DAMAGED = "GUN-6", "part; amount: the damage; against: what is left"
    RESTORED = "MAGIC-8", "part; amount: the points; against: the new total"
    WRECKED = "GUN-8", "part"
    CASUALTIES = "GUN-11", "amount: hands lost"
    CAUGHT_FIRE = "GUN-13"
    FIRE_OUT = "GUN-13"
    CLUTTERED = "GUN-12"
    RAIL_BROKEN = "GUN-12"
    STATUS = "SETUP-10", "detail: the new Status"
    OVERBOARD = "GUN-14"
    LINKED = "BOARD-4", "target: the one held; detail: a LinkKind"
    LINE_CUT = "BOARD-6", "target: the other end; amount: lines left"
    UNLINKED = "BOARD-5", "target: the one held; detail: a LinkKind"
    MUSTERED = "CREW-4"
    STOOD_DOWN = "CREW-4"
    CROSSED = "BOARD-7", "target: the deck reached"
    SPLIT = "CREW-13", "target: the new unit; amount: its tokens"
    HELM_SET = "OFFICER-4", "detail: a Helm"
    INSPIRED = "OFFICER-3"
    WEAK_SPOT = "OFFICER-5", "target: the one that has it"
    STEADIED = (
        "OFFICER-11",
        "detail: turns shaken before; against: shirkers before; amount: the Crew Quality now",
    )
    RALLIED = "OFFICER-7"
    TRIGGERED = "MORALE-4", "amount: a set of Triggers"
    ROUTED = "MORALE-6"
    SHAKEN = "MORALE-7", "amount: turns"
    DISHEARTENED = "MORALE-7", "amount: the Crew Quality"
    SHIRKERS = "MORALE-7", "amount: how many more"
    WENT_BELOW = "MORALE-12"
    RELEASED = "MORALE-14"
    DEPTH = "MONSTER-3", "detail: a Depth"
    RECHARGED = "MONSTER-9", "amount: the ability's label"
    AFFLICTED = "MAGIC-24", "amount: a set of Conditions"
    RECOVERED = "MAGIC-24", "amount: a set of Conditions"
    BLESSED = "MAGIC-19"
    SPELL_ENDED = "MAGIC-1", "amount: the effect's label"
    AGROUND = "WEATHER-8"
    REFLOATED = "WEATHER-8"
    WEATHER = (
        "WEATHER-4",
        "part: a Shift; detail: the Wind; amount: the Facing it is from; against: 1 for rain",
    )
    HOLDING = "SETUP-11", "detail: the Side; amount: rounds in a row"
    ENDED = "SETUP-12", "detail: the winning Side, or NOBODY"


class Purpose(Cited):
    """What a roll is for. The first three are attack rolls."""

    SHOT = "GUN-2", "shot"
    RAM_ATTACK = "RAM-2", "ram"
    ATTACK = "CREW-8", "attack"
    RAM_CHECK = "RAM-2", "ram"
    INITIATIVE = "INIT-1", "initiative"
    AMBUSH = "INIT-7", "ambush"
    DAMAGE = "GUN-3", "damage"
    RAM_DAMAGE = "RAM-3", "ram die"
    CRIT_EFFECT = "GUN-12", "critical effect"
    SPLINTER_VICTIM = "GUN-12", "who the splinters find"
    FIRE_DAMAGE = "GUN-13", "fire"
    DOUSE = "GUN-13", "bucket chain"
    SAVE = "MAGIC-4", "saving throw"
    SHIP_SAVE = "MAGIC-10", "ship save"
    CONCENTRATION = "MAGIC-1", "concentration"
    BLESS = "MAGIC-19", "bless"
    BYSTANDER = "MAGIC-5", "caught on a 1"
    HEALING = "MAGIC-8", "healing"
    DEATH_SAVE = "CREW-20", "death save"
    APPROACH = "BOARD-2", "approach"
    GRAPPLE = "BOARD-4", "grapple"
    FEND_OFF = "BOARD-4", "fending off"
    CUT_LOOSE = "BOARD-6", "cutting loose"
    CROSSING = "BOARD-7", "crossing"
    INSPIRE = "OFFICER-3", "inspiring"
    HELM = "OFFICER-4", "helm"
    WEAK_SPOT = "OFFICER-5", "Investigation"
    RALLY = "OFFICER-7", "rally"
    REPAIR = "OFFICER-8", "Carpenter's Tools"
    REPAIR_AMOUNT = "OFFICER-8", "repair"
    FIGHT_FIRE = "OFFICER-9", "Athletics"
    STEADY = "OFFICER-11", "steadying"
    MEDICINE = "OFFICER-13", "Medicine"
    MORALE = "MORALE-1", "morale"
    FALTER = "MORALE-7", "how morale falters"
    SHAKEN_TURNS = "MORALE-7", "turns shaken"
    RECHARGE = "MONSTER-9", "recharge"
    DEBRIS = "WEATHER-8", "steering through debris"
    REEF = "WEATHER-8", "steering over the reef"
    SANDBAR = "WEATHER-8", "steering over the sandbar"
    REFLOAT = "WEATHER-8", "refloating"
    WHIRLPOOL = "WEATHER-9", "steering in the whirlpool"
    WEATHER = "WEATHER-4", "weather"


def rule_of(event: Event) -> str:
    """The id of the rule that an event comes from."""
    if event.kind in (EventKind.TEST, EventKind.ROLL):
        return Purpose.numbered(event.detail).rule
    return EventKind.numbered(event.kind).rule


@rule
def new_event(battle: Battle, kind: int, actor: int) -> Event:
    """A blank event. The buffer holds any one order; its last slot takes the overflow."""
    event = battle.events[min(battle.count.events, MAX_EVENTS - 1)]
    battle.count.events = min(battle.count.events + 1, MAX_EVENTS)
    blank_event(event, kind, actor)
    if actor != NOBODY and battle.agents[actor].deck != NOBODY:
        event.x, event.y = bow_of(battle.agents[battle.agents[actor].deck])
    return event


@rule
def announce(
    battle: Battle,
    kind: int,
    actor: int,
    target: int = NOBODY,
    part: int = 0,
    detail: int = 0,
    amount: int = 0,
    against: int = 0,
) -> None:
    if battle.logging:
        event = new_event(battle, kind, actor)
        event.target = target
        event.part = part
        event.detail = detail
        event.amount = min(amount, MAX_AMOUNT)
        event.against = against


@rule
def set_status(battle: Battle, agent: Agent, status: int) -> None:
    agent.status = status
    announce(battle, EventKind.STATUS, agent.id, detail=status)
