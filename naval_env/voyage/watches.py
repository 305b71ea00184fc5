"""The order of a watch: the steps that need nobody's choice."""

from __future__ import annotations

from naval_env.battle.morale import change_quality
from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.voyage.chart import distance_left, is_in_port, look_around
from naval_env.voyage.checks import (
    EASY,
    HARD,
    band,
    is_manned,
    known_storm_hour,
    station_check,
)
from naval_env.voyage.encounters import hand_over, roll_encounter
from naval_env.voyage.endings import finish, has_starved
from naval_env.voyage.events import EventKind, Purpose, tell
from naval_env.voyage.repairs import clock, is_sunk, lapse, repair
from naval_env.voyage.sailing import cut_short, make_way, speed_rating
from naval_env.voyage.state import Voyage
from naval_env.voyage.stores import eat, forage, guard_prisoners
from naval_env.voyage.storms import break_storm, can_ride, drift, lie_to, look_for_land, refloat
from naval_env.voyage.terms import (
    HOURS,
    WATCHES_A_DAY,
    Ending,
    Goods,
    Handover,
    Job,
    Plan,
    Stage,
    Station,
)
from naval_env.voyage.weather import foresee, is_plain_to_see, roll_sky


@rule
def begin_watch(voyage: Voyage) -> None:
    voyage.round += 1
    voyage.watch = voyage.setup.new_watch
    voyage.last_sky = voyage.sky
    roll_sky(voyage)
    voyage.wind = voyage.sky.wind
    voyage.speed = speed_rating(voyage)
    wind, blowing = voyage.wind, voyage.sky.storm_hour == 1
    if not blowing or voyage.last_sky.storm_hour == 0:
        voyage.storm = voyage.setup.new_storm
    tell(voyage, EventKind.WATCH, wind.strength, voyage.round, wind.heading, distance_left(voyage))
    lapse(voyage, 0)
    if is_plain_to_see(voyage):
        foresee(voyage)
    if blowing:
        break_storm(voyage)
    else:
        look_around(voyage, False)
    voyage.stage = Stage.STATIONS if blowing or voyage.setup.caster == NOBODY else Stage.CAST


@rule
def raise_morale(voyage: Voyage) -> None:
    """VOYAGE-31, VOYAGE-32."""
    watch, condition = voyage.watch, voyage.condition
    if is_manned(voyage, Station.BOSUN):
        total = station_check(voyage, Station.BOSUN, Purpose.MORALE, EASY)
        watch.boosts_left = band(total)
        rested = condition.calmed_in == 0 or condition.calmed_in < voyage.round - 1
        watch.may_calm = total >= HARD and condition.stressed and rested
    voyage.stage = Stage.BOSUN if watch.boosts_left > 0 else Stage.LOOK_OUT


@rule
def look_out(voyage: Voyage) -> None:
    """VOYAGE-33, VOYAGE-34."""
    watch, rules = voyage.watch, voyage.rules
    if is_manned(voyage, Station.LOOKOUT):
        dc = rules.storm_warning_dc
        watch.lookout = station_check(voyage, Station.LOOKOUT, Purpose.LOOKOUT, dc)
        if watch.lookout >= dc:
            foresee(voyage)
        watch.far_sight = watch.lookout >= rules.far_sight_dc and watch.hour == 0
        if watch.far_sight:
            look_around(voyage, True)
    voyage.stage = Stage.CARPENTER if is_manned(voyage, Station.CARPENTER) else Stage.PLOT


@rule
def prepare_to_move(voyage: Voyage) -> None:
    blowing = voyage.watch.hour > 0
    if voyage.condition.beached and not blowing:
        refloat(voyage)
    voyage.stage = Stage.MOVE if blowing else Stage.COURSE


@rule
def get_under_way(voyage: Voyage) -> None:
    """After the captain's order."""
    cut_short(voyage)
    may_reef = voyage.watch.plan == Plan.SAIL and known_storm_hour(voyage) > 0
    voyage.stage = Stage.REEF if may_reef else Stage.MOVE


@rule
def move(voyage: Voyage) -> None:
    make_way(voyage)
    if voyage.sky.storm_hour == 0:
        voyage.watch.foreseen = True
        voyage.stage = Stage.CHORES
        return
    if voyage.watch.hour == 0:
        break_storm(voyage)
    voyage.stage = Stage.NEW_HOUR
    if voyage.handovers and voyage.setup.switches.storm and not voyage.storm.anchored:
        lapse(voyage, voyage.watch.hour - 1)
        hand_over(voyage, Handover.STORM)


@rule
def begin_hour(voyage: Voyage) -> None:
    watch = voyage.watch
    if voyage.storm.anchored:
        voyage.stage = Stage.CHORES
        return
    lapse(voyage, watch.hour - 1)
    watch.sighted = look_for_land(voyage)
    if watch.sighted or can_ride(voyage):
        voyage.stage = Stage.STORM
    else:
        lie_to(voyage)
        end_hour(voyage)


@rule
def end_hour(voyage: Voyage) -> None:
    watch = voyage.watch
    watch.sighted = False
    if watch.hour < HOURS:
        watch.hour += 1
        voyage.stage = Stage.NEW_HOUR
        return
    voyage.stage = Stage.CHORES
    if watch.struck_hours > 0 and not (watch.drifted or voyage.storm.anchored or is_sunk(voyage)):
        drift(voyage)  # VOYAGE-20


@rule
def recover(voyage: Voyage) -> None:
    """VOYAGE-15, VOYAGE-42."""
    watch, condition = voyage.watch, voyage.condition
    condition.off_oars = 0 if watch.plan == Plan.ROW else condition.off_oars + 1
    if condition.off_oars >= WATCHES_A_DAY:
        condition.rowed = 0
    if watch.plan == Plan.REST and watch.hour == 0:
        watch.safe_rest = is_in_port(voyage)
        tell(voyage, EventKind.RESTED, int(watch.safe_rest), int(condition.stressed))
        condition.rowed, condition.stressed = 0, False


@rule
def heal(voyage: Voyage) -> None:
    """STORM-39, at a watch's end."""
    condition, vessel = voyage.condition, voyage.ship.vessel
    if condition.wounded_quality > 0 and clock(voyage, HOURS) >= condition.healed_at:
        change_quality(vessel, condition.wounded_quality)
        condition.wounded_quality = 0
        tell(voyage, EventKind.HEALED, 0, vessel.crew_quality)


@rule
def do_chores(voyage: Voyage) -> None:
    watch = voyage.watch
    lapse(voyage, HOURS - 1)
    if watch.job == Job.REPAIR:
        repair(voyage)
    if watch.plan >= Plan.FORAGE_FOOD:
        forage(voyage, Goods.FOOD if watch.plan == Plan.FORAGE_FOOD else Goods.REPAIRS)
    recover(voyage)
    heal(voyage)
    hungry = voyage.stores.meals == 0
    eat(voyage)
    if hungry and has_starved(voyage):
        finish(voyage, Ending.STARVED)
        return
    guard_prisoners(voyage)
    voyage.stage = Stage.END_WATCH
    if watch.hour == 0 and not is_in_port(voyage):
        roll_encounter(voyage)


@rule
def end_watch(voyage: Voyage) -> None:
    if voyage.cell == voyage.places.goal:
        finish(voyage, Ending.ARRIVED)
    elif voyage.round >= voyage.rules.watch_limit:
        finish(voyage, Ending.OUT_OF_TIME)
    else:
        voyage.stage = Stage.NEW_WATCH


@rule
def play_stage(voyage: Voyage) -> None:
    stage = voyage.stage
    if stage == Stage.NEW_WATCH:
        begin_watch(voyage)
    elif stage == Stage.LOOK_OUT:
        look_out(voyage)
    elif stage == Stage.PLOT:
        prepare_to_move(voyage)
    elif stage == Stage.MOVE:
        move(voyage)
    elif stage == Stage.NEW_HOUR:
        begin_hour(voyage)
    elif stage == Stage.CHORES:
        do_chores(voyage)
    else:
        end_watch(voyage)
