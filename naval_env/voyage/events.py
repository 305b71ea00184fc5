"""What a voyage's log can hold."""

from __future__ import annotations

from enum import IntEnum

from naval_env.compiler import rule
from naval_env.events import Cited
from naval_env.records import NOBODY
from naval_env.table import note
from naval_env.voyage.hexes import column_of, row_of
from naval_env.voyage.state import Voyage


class EventKind(Cited):
    """Each text says what the event's fields hold. `x` and `y` are a hex."""

    TEST = "VOYAGE-4", "a d20 check"
    ROLL = "VOYAGE-5", "any other open roll"
    WATCH = "VOYAGE-6", "watch `amount`, `against` hexes off: wind `detail` to heading `part`"
    CAST = "VOYAGE-25", "the wind is now `detail` to heading `part`, on sustain `amount`"
    SPELL_ENDED = "VOYAGE-25", "the cantrip ends"
    STATION = "VOYAGE-28", "the actor takes station `detail`"
    BOOSTED = "VOYAGE-31", "station `detail` gets a d4"
    CALMED = "VOYAGE-31", "Stressed is suspended"
    STORM_SEEN = "VOYAGE-34", "a storm will hit in hour `amount`"
    ISLAND_FOUND = "VOYAGE-34", "an island is charted"
    PLANNED = "VOYAGE-13", "plan `detail`, for `amount` hexes on heading `part`"
    MOVED = "VOYAGE-13", "`amount` hexes on heading `part`, by Motion `detail`"
    STRESSED = "VOYAGE-14", "the ship is Stressed"
    RESTED = "VOYAGE-42", "a rest: Safe if `detail`, and it ends Stressed if `amount`"
    STORM_HIT = "VOYAGE-9", "from hour `amount` to heading `part`: a hurricane if `detail`"
    STRUCK = "VOYAGE-16", "the sails come down"
    RIDING = "VOYAGE-18", "hour `amount` is ridden"
    SAILS_WRECKED = "VOYAGE-19", "riding has wrecked the sails"
    GROUNDED = "VOYAGE-22", "the storm drives the ship onto land"
    LAND_SIGHTED = "VOYAGE-23", "in hour `amount`"
    ANCHORED = "VOYAGE-23", "the anchor is down"
    BEACHED = "VOYAGE-24", "the ship is stuck"
    REFLOATED = "VOYAGE-24", "the ship is free"
    DAMAGED = "VOYAGE-5", "`part` loses `amount`, leaving `against`"
    ABSORBED = "VOYAGE-39", "`amount` temporary HP are lost, leaving `against`"
    REPAIRED = "VOYAGE-36", "`part` gains `amount`, making `against`"
    PATCHED = "VOYAGE-37", "`amount` temporary HP are gained, making `against`"
    LAPSED = "VOYAGE-39", "`amount` temporary HP lapse"
    ACCIDENT = "VOYAGE-41", "the Accident `detail`"
    GAINED = "VOYAGE-45", "`amount` of goods `detail` are stowed"
    BOUGHT = "VOYAGE-46", "one of goods `detail`, for `amount` gp, at `against` per cent off"
    HUNGRY = "VOYAGE-44", "Crew Quality falls to `amount`"
    ESCAPED = "VOYAGE-44", "`amount` prisoners escape"
    FLOTSAM = "VOYAGE-35", "flotsam is found"
    ENCOUNTER = "VOYAGE-35", "foe `detail` appears"
    EVADED = "VOYAGE-35", "foe `detail` is left behind"
    FIGHT = "VOYAGE-35", "foe `detail` is fought"
    HANDED_OVER = "VOYAGE-35", "game `detail` is to be played"
    RESUMED = "VOYAGE-35", "with `amount` VP, `against` crew and Crew Quality `detail`"
    HEALED = "STORM-39", "Crew Quality rises to `amount`"
    ENDED = "VOYAGE-1", "ending `detail`, in watch `amount`, `against` hexes off"


class Motion(IntEnum):
    SAILED = 0
    ROWED = 1
    PUSHED = 2
    DRIFTED = 3
    RODE = 4
    BLOWN = 5


class Accident(IntEnum):
    """VOYAGE-41: the highest face of the d6 that gives each."""

    TORN_SAILS = 3
    DELAY = 5
    OVERBOARD = 6


class Purpose(Cited):
    WIND = "VOYAGE-6", "the wind, in secret"
    STORM_RISK = "VOYAGE-7", "a storm, in secret"
    CALM = "VOYAGE-7", "a calm, in secret"
    SHIFT = "VOYAGE-7", "a shift of wind, in secret"
    STORM_HEADING = "VOYAGE-8", "the storm's direction, in secret"
    STORM_HOUR = "VOYAGE-8", "the storm's hour, in secret"
    AFTER_STORM = "VOYAGE-10", "the weather after a storm, in secret"
    SUSTAIN = "VOYAGE-25", "sustaining the cantrip, in secret"
    SIGHT_LAND = "VOYAGE-23", "sighting land, in secret"
    DAMAGE = "VOYAGE-5", "damage"
    STRIKE = "VOYAGE-16", "striking the sails"
    HURRICANE = "VOYAGE-17", "weathering the hurricane"
    RIDE = "VOYAGE-18", "riding the storm"
    SHELTER = "VOYAGE-23", "making the anchorage"
    REFLOAT = "VOYAGE-24", "refloating the ship"
    PLOT = "VOYAGE-29", "plotting the course"
    PUSH = "VOYAGE-30", "the way off course"
    MORALE = "VOYAGE-31", "raising morale"
    BOOST = "VOYAGE-31", "the bosun's help"
    LOOKOUT = "VOYAGE-33", "keeping a lookout"
    ENCOUNTER = "VOYAGE-35", "an encounter"
    STEALTH = "VOYAGE-35", "the foe's approach"
    PURSUIT = "VOYAGE-35", "the foe's pursuit"
    EVADE = "VOYAGE-35", "evading"
    REPAIR = "VOYAGE-36", "repairs"
    MENDED = "VOYAGE-36", "the points repaired"
    REEF = "VOYAGE-40", "reefing the sails"
    ACCIDENT = "VOYAGE-41", "an accident"
    ESCAPE = "VOYAGE-44", "guarding the prisoners"
    FORAGE = "VOYAGE-45", "foraging"
    HAGGLE = "VOYAGE-47", "haggling"


@rule
def tell(
    voyage: Voyage, kind: int, detail: int = 0, amount: int = 0, part: int = 0, against: int = 0
) -> None:
    """Log something that happens to the whole ship, where it now lies."""
    if voyage.table.logging:
        x, y = column_of(voyage.cell), row_of(voyage.cell)
        note(voyage.table, kind, NOBODY, part, detail, amount, against, x, y)
