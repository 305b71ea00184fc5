"""Who decides at each stage, and what they may do."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot, has
from naval_env.compiler import rule
from naval_env.game import Side, offer
from naval_env.voyage.actions import (
    CASTS,
    FIRST_CAST,
    FIRST_RIDE,
    FIRST_ROW,
    FIRST_SAIL,
    RIDES,
    Action,
)
from naval_env.voyage.chart import is_in_port
from naval_env.voyage.checks import can_take, known_storm_hour, rolls
from naval_env.voyage.numbers import MAX_MOVE, MAX_ROW
from naval_env.voyage.outlook import (
    can_cast,
    clear_courses,
    find_best_cast,
    list_courses,
    list_rides,
    reach,
    survey,
)
from naval_env.voyage.repairs import missing, worst_fitting
from naval_env.voyage.state import COURSES, Voyage
from naval_env.voyage.stores import can_buy
from naval_env.voyage.terms import CAPTAIN, FACES, STATIONS, Goods, Plan, Stage, Station


@rule
def names_moves(voyage: Voyage) -> bool:
    return voyage.rules.every_action or voyage.table.agents[voyage.decision.agent].person


@rule
def offer_casts(voyage: Voyage) -> None:
    voyage.decision.agent = voyage.setup.caster
    survey(voyage)
    find_best_cast(voyage)
    offer(voyage, Action.PASS)
    offer(voyage, Action.CAST_BEST)
    for index in range(CASTS if names_moves(voyage) else 0):
        offer(voyage, FIRST_CAST + index, can_cast(voyage, index))


@rule
def offer_stations(voyage: Voyage) -> None:
    voyage.decision.agent = voyage.watch.chooser
    if voyage.watch.chooser == CAPTAIN + 1:
        survey(voyage)
    for station in range(Station.BOSUN, STATIONS):
        offer(voyage, Action.BOSUN + station - Station.BOSUN, can_take(voyage, station))


@rule
def offer_boosts(voyage: Voyage) -> None:
    """VOYAGE-32. The captain, pilot and rigger always roll, so each d4 has somewhere to go."""
    watch = voyage.watch
    voyage.decision.agent = watch.holders[Station.BOSUN]
    for station in range(STATIONS):
        if station == Station.BOSUN:
            offer(voyage, Action.CALM_CREW, watch.may_calm)
        elif rolls(voyage, station) and not has(watch.boosts, station):
            offer(voyage, Action.BOOST_CAPTAIN + station)


@rule
def offer_repairs(voyage: Voyage) -> None:
    voyage.decision.agent = voyage.watch.holders[Station.CARPENTER]
    offer(voyage, Action.PASS)
    if voyage.stores.repairs > 0:
        for part in range(PartSlot.RAM):
            offer(voyage, Action.REPAIR_HULL + part, missing(voyage, part) > 0)
        offer(voyage, Action.REPAIR_WEAPON, missing(voyage, worst_fitting(voyage)) > 0)
        offer(voyage, Action.CONVERT, voyage.condition.temporary_hp > 0)
    offer(voyage, Action.HOURLY, known_storm_hour(voyage) > 0 or not voyage.watch.foreseen)


@rule
def offer_courses(voyage: Voyage) -> None:
    survey(voyage)
    list_courses(voyage)
    for index in range(COURSES):
        offer(voyage, Action.SAIL_BEST + index, voyage.outlook.courses[index].open)
    offer(voyage, Action.REST)
    offer(voyage, Action.FORAGE_FOOD, voyage.outlook.ashore)
    offer(voyage, Action.FORAGE_REPAIRS, voyage.outlook.ashore)
    if is_in_port(voyage):
        offer(voyage, Action.BUY_FOOD, can_buy(voyage, Goods.FOOD))
        offer(voyage, Action.BUY_REPAIRS, can_buy(voyage, Goods.REPAIRS))
    for heading in range(FACES if names_moves(voyage) else 0):
        for hexes in range(reach(voyage, Plan.ROW, heading)):
            offer(voyage, FIRST_ROW + heading * MAX_ROW + hexes)
        for hexes in range(reach(voyage, Plan.SAIL, heading)):
            offer(voyage, FIRST_SAIL + heading * MAX_MOVE + hexes)


@rule
def offer_storm_orders(voyage: Voyage) -> None:
    list_rides(voyage)
    offer(voyage, Action.STRIKE)
    offer(voyage, Action.SHELTER, voyage.watch.sighted)
    for index in range(RIDES):
        course = voyage.outlook.courses[index]
        if course.open:
            offer(voyage, Action.RIDE_BEST + index)
            offer(voyage, FIRST_RIDE + course.heading, names_moves(voyage))


@rule
def list_choices(voyage: Voyage) -> None:
    decision, stage = voyage.decision, voyage.stage
    decision.agent, decision.side, decision.count = CAPTAIN, Side.RED, 0
    decision.handover = stage == Stage.HANDOVER
    clear_courses(voyage)
    if stage == Stage.CAST:
        offer_casts(voyage)
    elif stage == Stage.STATIONS:
        offer_stations(voyage)
    elif stage == Stage.BOSUN:
        offer_boosts(voyage)
    elif stage == Stage.CARPENTER:
        offer_repairs(voyage)
    elif stage == Stage.COURSE:
        offer_courses(voyage)
    elif stage == Stage.STORM:
        offer_storm_orders(voyage)
    elif stage == Stage.REEF:
        decision.agent = voyage.watch.holders[Station.RIGGER]
        offer(voyage, Action.PASS)
        offer(voyage, Action.REEF)
    elif stage == Stage.ENCOUNTER:
        offer(voyage, Action.EVADE)
        offer(voyage, Action.FIGHT)
    else:
        offer(voyage, Action.PASS)
