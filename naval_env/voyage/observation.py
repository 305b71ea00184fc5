"""What the officers see. They share one view, apart from who is looking."""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.terms import PartSlot, has
from naval_env.compiler import rule
from naval_env.dice import doubled_mean
from naval_env.records import Record
from naval_env.voyage.chart import distance_left, is_beside_land, is_in_port, open_run, sea_room
from naval_env.voyage.checks import bonus_at, is_stressed, known_storm_hour, skill_at
from naval_env.voyage.hexes import STEPS, faces_between, hexes_between
from naval_env.voyage.outlook import SEA_ROOM
from naval_env.voyage.sailing import can_sail, canvas
from naval_env.voyage.state import COURSES, Voyage
from naval_env.voyage.storms import fury, riding_dc
from naval_env.voyage.terms import (
    HOURS,
    STATIONS,
    Breeze,
    Foe,
    Job,
    Season,
    Stage,
    Station,
)

HEXES = 4.0
"""Hexes gained are in these units."""
MOST = 10.0


class Progress(Record):
    distance: float
    near: float
    """1 at the goal, falling to 0 at eight hexes."""
    watches_used: float
    watches_left: float
    speed: float
    gain: float
    gain_by_oar: float
    gain_from_cast: float
    """How much further the best cast would take the ship."""
    can_arrive: float
    sea_room: float
    ashore: float
    in_port: float
    next_port: float


class Weather(Record):
    summer: float
    winter: float
    calm: float
    heavy: float
    storm_unknown: float
    wind_jumped: float
    """It has turned by more than a fair wind does: a storm is coming."""
    storm_coming: float
    storm_blowing: float
    hurricane: float
    storm_hours: float
    drift_gain: float
    """Of lying to for the rest of a known storm's watch."""
    drift_grounds: float
    casts: float
    sustaining: float
    points: float


class Aboard(Record):
    hull: float
    sails: float
    helm: float
    can_sail: float
    temporary_hp: float
    blow: float
    """The mean of D, as a share of the whole hull."""
    peril: float
    """The mean of D, as a share of what is left."""
    crew: float
    crew_quality: float
    food: float
    food_margin: float
    repairs: float
    gold: float
    stressed: float
    rowed: float
    beached: float
    struck: float
    anchored: float
    riding_odds: float
    riding_damage: float
    """As a share of what wrecks the sails."""
    land_sighted: float
    repairing: float
    hourly: float
    boosts_left: float
    lookout: float
    monster: float


class CourseView(Record):
    open: float
    gain: float
    arrives: float
    sea_room: float
    hits_land: float
    ashore: float


class Observation(Record):
    stage: Annotated[list[float], Stage.OVER]
    still_to_choose: float
    skills: Annotated[list[float], STATIONS]
    """The observer's own, at each station."""
    hands: Annotated[list[float], STATIONS]
    boosted: Annotated[list[float], STATIONS]
    progress: Progress
    weather: Weather
    aboard: Aboard
    courses: Annotated[list[CourseView], COURSES]
    """In the order of the actions from `sail_best`, or in a storm from `ride_best`."""


@rule
def observe_progress(voyage: Voyage, view: Progress) -> None:
    outlook, places, left = voyage.outlook, voyage.places, distance_left(voyage)
    view.distance, view.near = min(left / 30, MOST), max(1 - left / 8, 0.0)
    view.watches_used = voyage.round / voyage.rules.watch_limit
    view.watches_left = (voyage.rules.watch_limit - voyage.round) / 40
    view.speed = voyage.speed / HEXES
    view.gain, view.gain_by_oar = outlook.gain / HEXES, outlook.gain_by_oar / HEXES
    view.gain_from_cast = (outlook.gain_with_cast - outlook.gain) / 2
    view.can_arrive = outlook.gain >= left
    view.sea_room, view.ashore = outlook.sea_room / SEA_ROOM, outlook.ashore
    view.in_port = is_in_port(voyage)
    nearest = 30
    for index in range(1, places.port_count):
        nearest = min(nearest, hexes_between(voyage.cell, places.ports[index].cell))
    view.next_port = nearest / 30


@rule
def observe_weather(voyage: Voyage, view: Weather) -> None:
    watch, sky, hour = voyage.watch, voyage.sky, known_storm_hour(voyage)
    view.summer = voyage.setup.season == Season.SUMMER
    view.winter = voyage.setup.season == Season.WINTER
    view.calm = voyage.wind.strength == Breeze.CALM
    view.heavy = voyage.wind.strength == Breeze.HEAVY
    view.casts, view.sustaining = min(voyage.spell.casts, 6) / 3, voyage.spell.casts > 0
    view.points = voyage.setup.points / 4
    if not watch.foreseen:
        view.storm_unknown = 1
        view.wind_jumped = faces_between(sky.wind.heading, voyage.last_sky.wind.heading) > 1
    elif hour > 0:
        hours = HOURS + 1 - max(hour, watch.hour)
        view.storm_coming, view.storm_blowing = watch.hour == 0, watch.hour > 0
        view.hurricane, view.storm_hours = sky.hurricane, hours / HOURS
        drift, heading = max(hours * fury(voyage) // 2, 1), sky.wind.heading
        end = voyage.cell + open_run(voyage, voyage.cell, heading, drift) * STEPS[heading]
        view.drift_gain = (distance_left(voyage) - voyage.chart.distance[end]) / HEXES
        view.drift_grounds = sea_room(voyage, voyage.cell, heading, drift) < drift


@rule
def soundness(voyage: Voyage, part: int) -> float:
    fitted = voyage.ship.vessel.parts[part]
    return fitted.hp / fitted.max_hp if fitted.max_hp > 0 else 1.0


@rule
def observe_aboard(voyage: Voyage, view: Aboard) -> None:
    vessel, stores, condition = voyage.ship.vessel, voyage.stores, voyage.condition
    watch, storm, hull = voyage.watch, voyage.storm, vessel.parts[PartSlot.HULL]
    blow = doubled_mean(voyage.setup.hold.damage) / 2
    view.hull, view.sails = hull.hp / hull.max_hp, soundness(voyage, canvas(voyage))
    view.helm, view.can_sail = soundness(voyage, vessel.steering), can_sail(voyage)
    view.temporary_hp = condition.temporary_hp / hull.max_hp
    view.blow, view.peril = min(5 * blow / hull.max_hp, MOST), min(blow / max(hull.hp, 1), 2.0)
    view.crew = min(voyage.ship.crew / voyage.setup.crew, MOST)
    view.crew_quality = vessel.crew_quality / 10
    view.food, view.repairs = min(stores.meals / 12, 3.0), min(stores.repairs / 3, 3.0)
    spare = stores.meals - distance_left(voyage) / (0.75 * voyage.speed)
    view.food_margin = min(max(spare / 6, -2.0), 2.0)
    view.gold = min(stores.gold / 100, 2.0)
    view.stressed, view.rowed = is_stressed(voyage), min(condition.rowed, 3) / 2
    view.beached, view.struck, view.anchored = condition.beached, storm.struck, storm.anchored
    faces = 21 + bonus_at(voyage, Station.RIGGER) - riding_dc(voyage)
    view.riding_odds = min(max(faces, 0), 20) / 20
    view.riding_damage = min(2 * storm.riding_damage / hull.max_hp, 2.0)
    view.land_sighted = watch.sighted
    view.repairing, view.hourly = watch.job == Job.REPAIR, watch.job == Job.HOURLY
    view.boosts_left, view.lookout = watch.boosts_left / 3, watch.lookout / 20
    view.monster = watch.foe == Foe.MONSTER


@rule
def observe_courses(voyage: Voyage, view: Observation) -> None:
    left, downwind = distance_left(voyage), voyage.sky.wind.heading
    for index in range(COURSES):
        course, seen = voyage.outlook.courses[index], view.courses[index]
        if course.open:
            seen.open, seen.hits_land = 1, course.hits_land
            seen.gain = (left - voyage.chart.distance[course.end]) / HEXES
            seen.arrives = course.end == voyage.places.goal
            seen.sea_room = sea_room(voyage, course.end, downwind, SEA_ROOM) / SEA_ROOM
            seen.ashore = is_beside_land(voyage, course.end)


@rule
def observe(voyage: Voyage, agent: int, view: Observation) -> None:
    watch = voyage.watch
    if voyage.stage < Stage.OVER:
        view.stage[voyage.stage] = 1.0
    view.still_to_choose = (voyage.table.count.agents - watch.chooser) / 3
    for station in range(STATIONS):
        view.skills[station] = skill_at(voyage.setup.officers[agent], station) / 10
        view.hands[station] = float(watch.hands[station])
        view.boosted[station] = 1.0 if has(watch.boosts, station) else 0.0
    observe_progress(voyage, view.progress)
    observe_weather(voyage, view.weather)
    observe_aboard(voyage, view.aboard)
    if voyage.stage == Stage.COURSE or voyage.stage == Stage.STORM:
        observe_courses(voyage, view)
