"""VOYAGE-16 to VOYAGE-24: a storm, hour by hour."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.table import best_d20
from naval_env.voyage.chart import flags_around, is_beside_land, look_around, travel
from naval_env.voyage.checks import (
    EASY,
    HARD,
    advantage_at,
    bonus_at,
    is_manned,
    primary_damage,
    secret_die,
    secret_seat,
    station_check,
)
from naval_env.voyage.events import EventKind, Motion, Purpose, tell
from naval_env.voyage.hexes import LAND, PORT, UNCHARTED
from naval_env.voyage.repairs import HALF, WHOLE, batter, harm, is_sunk, patch
from naval_env.voyage.sailing import can_sail, canvas
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import FACES, Breeze, Job, Plan, Station
from naval_env.voyage.weather import end_spell

MAX_DC = 99


@rule
def break_storm(voyage: Voyage) -> None:
    sky, watch = voyage.sky, voyage.watch
    watch.hour, watch.foreseen = sky.storm_hour, True
    if watch.conjured:
        sky.wind.heading = secret_die(voyage, Purpose.STORM_HEADING, FACES) - 1
    sky.wind.strength = Breeze.HEAVY
    tell(voyage, EventKind.STORM_HIT, int(sky.hurricane), watch.hour, sky.wind.heading)
    end_spell(voyage)
    if voyage.condition.beached or (
        watch.plan >= Plan.REST and is_beside_land(voyage, voyage.cell)
    ):
        drop_anchor(voyage)


@rule
def drop_anchor(voyage: Voyage) -> None:
    if not voyage.storm.anchored:
        voyage.storm.anchored = True
        tell(voyage, EventKind.ANCHORED)


@rule
def fury(voyage: Voyage) -> int:
    """VOYAGE-18: what multiplies a ridden hour's hexes and damage."""
    return 2 if voyage.sky.hurricane else 1


@rule
def can_ride(voyage: Voyage) -> bool:
    return not voyage.storm.struck and can_sail(voyage)


@rule
def riding_dc(voyage: Voyage) -> int:
    return min(HARD + voyage.storm.hours_ridden, MAX_DC)


@rule
def look_for_land(voyage: Voyage) -> bool:
    """VOYAGE-23, VOYAGE-24. A failure leaves no trace, since the land may be uncharted."""
    if not is_manned(voyage, Station.LOOKOUT):
        return False
    around = flags_around(voyage, voyage.cell) | voyage.chart.ground[voyage.cell]
    if around & (LAND | UNCHARTED) == 0:
        return False
    advantage = advantage_at(voyage, Station.LOOKOUT) - (around & PORT == 0)
    die, _ = best_d20(voyage.table, secret_seat(voyage), Purpose.SIGHT_LAND, advantage)
    if die + bonus_at(voyage, Station.LOOKOUT) < EASY:
        return False
    look_around(voyage, False)
    tell(voyage, EventKind.LAND_SIGHTED, 0, voyage.watch.hour)
    return True


@rule
def drive(voyage: Voyage, motion: int, heading: int, hexes: int) -> None:
    """VOYAGE-22."""
    if is_sunk(voyage):
        return
    if travel(voyage, motion, heading, hexes) and not voyage.watch.grounded:
        voyage.watch.grounded = True
        tell(voyage, EventKind.GROUNDED)
        batter(voyage, voyage.rules.grounding_damage)


@rule
def drift(voyage: Voyage) -> None:
    voyage.watch.drifted = True
    drive(voyage, Motion.DRIFTED, voyage.wind.heading, 1)


@rule
def weather_hurricane(voyage: Voyage) -> None:
    """VOYAGE-17, VOYAGE-20."""
    if voyage.sky.hurricane and not voyage.watch.rigged:
        voyage.watch.rigged = True
        passed = station_check(voyage, Station.RIGGER, Purpose.HURRICANE, HARD) >= HARD
        batter(voyage, HALF if passed else WHOLE)


@rule
def lie_to(voyage: Voyage) -> None:
    """VOYAGE-16, VOYAGE-20: an hour with the sails struck."""
    watch = voyage.watch
    if not voyage.storm.struck:
        voyage.storm.struck = True
        tell(voyage, EventKind.STRUCK)
    weather_hurricane(voyage)
    if not watch.rigged:
        watch.rigged = True
        if station_check(voyage, Station.RIGGER, Purpose.STRIKE, EASY) < EASY:
            batter(voyage, HALF)
    watch.struck_hours += 1
    if voyage.sky.hurricane or watch.struck_hours % 2 == 0:
        drift(voyage)


@rule
def ride(voyage: Voyage, heading: int) -> None:
    """VOYAGE-18, VOYAGE-19, VOYAGE-21."""
    storm, parts = voyage.storm, voyage.ship.vessel.parts
    tell(voyage, EventKind.RIDING, 0, voyage.watch.hour, heading)
    weather_hurricane(voyage)
    drive(voyage, Motion.RODE, heading, voyage.speed * fury(voyage))
    if is_sunk(voyage):
        return
    dc = riding_dc(voyage)
    passed = station_check(voyage, Station.RIGGER, Purpose.RIDE, dc) >= dc
    damage = primary_damage(voyage, Purpose.DAMAGE, HALF if passed else WHOLE) * fury(voyage)
    harm(voyage, PartSlot.HULL, damage)
    storm.hours_ridden += 1
    storm.riding_damage += damage
    if is_sunk(voyage):
        return
    if 2 * storm.riding_damage >= parts[PartSlot.HULL].max_hp:
        parts[canvas(voyage)].hp = 0
        storm.struck = True
        tell(voyage, EventKind.SAILS_WRECKED)
    if voyage.watch.job == Job.HOURLY:
        patch(voyage)


@rule
def seek_shelter(voyage: Voyage) -> None:
    """VOYAGE-23, VOYAGE-24."""
    shortfall = HARD - station_check(voyage, Station.PILOT, Purpose.SHELTER, HARD)
    if shortfall <= 0:
        drop_anchor(voyage)
        return
    batter(voyage, voyage.rules.shelter_damage)
    if shortfall >= voyage.rules.beaching_margin and not is_sunk(voyage):
        voyage.condition.beached = voyage.storm.anchored = True
        tell(voyage, EventKind.BEACHED)


@rule
def refloat(voyage: Voyage) -> None:
    dc = voyage.rules.refloat_dc
    if station_check(voyage, Station.PILOT, Purpose.REFLOAT, dc) >= dc:
        voyage.condition.beached = False
        tell(voyage, EventKind.REFLOATED)
