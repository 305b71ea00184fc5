"""VOYAGE-12 to VOYAGE-15, VOYAGE-29, VOYAGE-30, VOYAGE-40, VOYAGE-41: a watch's move."""

from __future__ import annotations

from naval_env.battle.morale import is_wrecked
from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.table import roll, roll_formula
from naval_env.voyage.chart import travel
from naval_env.voyage.checks import EASY, band, station_check
from naval_env.voyage.events import Accident, EventKind, Motion, Purpose, tell
from naval_env.voyage.hexes import faces_between
from naval_env.voyage.numbers import MAX_MOVE, MAX_SPEED
from naval_env.voyage.repairs import harm
from naval_env.voyage.state import Voyage
from naval_env.voyage.stores import coin_slots, stress
from naval_env.voyage.terms import CAPTAIN, FACES, HOURS, WATCHES_A_DAY, Breeze, Plan, Station

CLOSE = 2
"""Faces off the wind."""
COIN_PENALTY = 2


@rule
def canvas(voyage: Voyage) -> int:
    """VOYAGE-13: the part that drives the ship. A skiff's oars stand in for sails."""
    has_sails = voyage.ship.vessel.parts[PartSlot.SAILS].max_hp > 0
    return PartSlot.SAILS if has_sails else PartSlot.OARS


@rule
def speed_rating(voyage: Voyage) -> int:
    """VOYAGE-5, VOYAGE-43."""
    vessel = voyage.ship.vessel
    factor = vessel.sail_factor if canvas(voyage) == PartSlot.SAILS else vessel.oar_factor
    speed = min(factor + vessel.quality_speed, MAX_SPEED)
    if 2 * coin_slots(voyage) > voyage.setup.hold.slots:
        speed -= COIN_PENALTY
    return max(speed, 1)


@rule
def can_sail(voyage: Voyage) -> bool:
    vessel = voyage.ship.vessel
    crippled = is_wrecked(vessel, canvas(voyage)) or is_wrecked(vessel, vessel.steering)
    return not crippled and not voyage.condition.beached


@rule
def can_row(voyage: Voyage) -> bool:
    return not is_wrecked(voyage.ship.vessel, PartSlot.OARS) and not voyage.condition.beached


@rule
def pace(voyage: Voyage, strength: int, faces: int) -> int:
    """VOYAGE-12, VOYAGE-13: hexes a watch, that many faces off the wind."""
    rules = voyage.rules
    if strength == Breeze.CALM or faces > CLOSE:
        return 0
    if strength == Breeze.LIGHT:
        percent = rules.light_close if faces == CLOSE else rules.light_with
    else:
        percent = rules.heavy_close if faces == CLOSE else rules.heavy_with
    return min(max((voyage.speed * percent + 50) // 100, 1), MAX_MOVE)


@rule
def allowance(voyage: Voyage, plan: int, heading: int) -> int:
    if plan == Plan.ROW:
        return voyage.rules.rowing if can_row(voyage) else 0
    faces = faces_between(heading, voyage.wind.heading)
    return pace(voyage, voyage.wind.strength, faces) if can_sail(voyage) else 0


@rule
def plot(voyage: Voyage, plan: int, heading: int, hexes: int) -> None:
    watch, condition = voyage.watch, voyage.condition
    watch.plan, watch.heading, watch.hexes = plan, heading, hexes
    tell(voyage, EventKind.PLANNED, plan, hexes, heading)
    if plan == Plan.ROW:
        condition.rowed += 1
        if condition.rowed > WATCHES_A_DAY:  # VOYAGE-15
            stress(voyage)
    if hexes > 0:
        result = band(station_check(voyage, Station.CAPTAIN, Purpose.PLOT, EASY))
        watch.luck, watch.pushed = result - 1, result == 0
        watch.hexes = max(hexes - watch.pushed, 1)


@rule
def cut_short(voyage: Voyage) -> None:
    """VOYAGE-9."""
    hours = voyage.sky.storm_hour - 1
    if hours >= 0:
        voyage.watch.hexes = (voyage.watch.hexes * hours + HOURS // 2) // HOURS


@rule
def reef(voyage: Voyage) -> None:
    watch, table = voyage.watch, voyage.table
    watch.hexes //= 2
    if station_check(voyage, Station.RIGGER, Purpose.REEF, EASY) >= EASY:
        voyage.storm.struck = watch.rigged = True
        tell(voyage, EventKind.STRUCK)
        return
    face = roll(table, CAPTAIN, Purpose.ACCIDENT, 1, 6)
    if face <= Accident.TORN_SAILS:
        tell(voyage, EventKind.ACCIDENT, Accident.TORN_SAILS)
        damage = roll_formula(table, CAPTAIN, Purpose.DAMAGE, voyage.rules.accident_damage)
        harm(voyage, canvas(voyage), damage)
    elif face <= Accident.DELAY:
        tell(voyage, EventKind.ACCIDENT, Accident.DELAY)
        watch.hexes = max(watch.hexes - 1, 0)
    else:
        tell(voyage, EventKind.ACCIDENT, Accident.OVERBOARD)
        voyage.ship.crew -= 1


@rule
def make_way(voyage: Voyage) -> None:
    watch = voyage.watch
    motion = Motion.ROWED if watch.plan == Plan.ROW else Motion.SAILED
    travel(voyage, motion, watch.heading, watch.hexes)
    if watch.pushed:
        travel(voyage, Motion.PUSHED, roll(voyage.table, CAPTAIN, Purpose.PUSH, 1, FACES) - 1, 1)
