"""What an officer sees. A storm has no secrets.

Sums of reward are given ten times over, since most decisions turn on a few hundredths.
"""

from __future__ import annotations

from typing import Annotated

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.records import Record
from naval_env.storm.events import Purpose
from naval_env.storm.harm import component_points, is_crippled, sails_of
from naval_env.storm.hazard import (
    can_jettison,
    distance_under,
    heading_of,
    preparation,
    standing_band,
    thresholds,
)
from naval_env.storm.odds import band_cost, chance_below, chance_to_pass, check_stake, hazard_dice
from naval_env.storm.scoring import distance_worth, share
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.stations import best_for, efforts_from, empty_stations
from naval_env.storm.terms import (
    BANDS,
    PHASES,
    STATIONS,
    TASKS,
    Action,
    Band,
    Phase,
    Stage,
    Station,
)

ORDERS = 3
ASKING_STAGES = Stage.CHECK + 1
COMPLICATION_CHECKS = Purpose.HAZARD - Purpose.RIGGING
BAND_WIDTH = 35
LIMIT = 4.0


class Prospect(Record):
    """The dice under one order."""

    odds: Annotated[list[float], BANDS]
    distance: float
    gain: float
    """The reward expected of the segment, less that of holding, before any effort."""


class Lift(Record):
    """Once the dice are down: what it would take to reach the next band."""

    band: Annotated[list[float], BANDS]
    shortfall: float
    efforts_needed: float
    efforts_to_come: float
    """Of this officer and those not yet asked."""
    by_efforts: float
    by_jettison: float
    by_both: float
    """Whether each is enough."""
    gain: float
    gain_per_effort: float
    gain_less_cargo: float


class Check(Record):
    kind: Annotated[list[float], COMPLICATION_CHECKS]
    chance: float
    effort_gain: float


class Observation(Record):
    station: Annotated[list[float], STATIONS]
    stage: Annotated[list[float], ASKING_STAGES]
    phase: Annotated[list[float], PHASES]
    remaining: Annotated[list[float], PHASES]
    last_segment: float
    severity: float
    urgency: float
    distance: float
    hull: float
    hull_points: float
    components: float
    sails_points: float
    helm_points: float
    crippled: float
    crew: float
    crew_count: float
    crew_quality: float
    cargo: float
    slowed: float
    disarray: float
    empty_stations: float
    efforts: float
    own_efforts: float
    hours_left: float
    preparation: float
    runs: float
    hours_to_spare: float
    """The hours left, less the passes still needed to outrun the storm."""
    run_chance: float
    tasks_done: Annotated[list[float], TASKS]
    task_chances: Annotated[list[float], TASKS]
    thresholds: Annotated[list[float], BANDS - 1]
    tempest_odds: Annotated[list[float], BANDS]
    """Under `hold`."""
    partial_cost: float
    disaster_cost: float
    orders: Annotated[list[Prospect], ORDERS]
    lift: Lift
    check: Check


@rule
def bounded(value: float) -> float:
    return min(max(value, -LIMIT), LIMIT)


@rule
def reward_units(reward: float) -> float:
    return bounded(10.0 * reward)


@rule
def band_odds(storm: Storm, phase: int, extra: int) -> tuple[float, float, float, float]:
    dice, bonus = hazard_dice(storm, phase)
    partial, success, great = thresholds(storm, phase)
    worst = chance_below(dice, partial - bonus - extra)
    bad = chance_below(dice, success - bonus - extra)
    ordinary = chance_below(dice, great - bonus - extra)
    return worst, bad - worst, ordinary - bad, 1.0 - ordinary


@rule
def observe_ship(storm: Storm, view: Observation) -> None:
    vessel, outset, crew = storm.ship.vessel, storm.outset, storm.ship.crew
    hull = vessel.parts[PartSlot.HULL].hp
    view.hull, view.hull_points = share(hull, outset.hull), bounded(hull / 200)
    view.components = share(component_points(vessel), outset.components)
    view.sails_points = bounded(vessel.parts[sails_of(vessel)].hp / 100)
    view.helm_points = bounded(vessel.parts[vessel.steering].hp / 50)
    view.crippled, view.cargo = is_crippled(vessel), storm.passage.cargo / WHOLE
    view.crew, view.crew_count = share(crew, outset.crew), bounded(crew / 20)
    view.crew_quality, view.empty_stations = vessel.crew_quality / 10, empty_stations(storm) / 3
    view.efforts = bounded(efforts_from(storm, Station.CAPTAIN) / STATIONS)
    view.slowed, view.disarray = storm.segment.slowed, storm.segment.disarray


@rule
def observe_warning(storm: Storm, view: Observation) -> None:
    readiness = storm.readiness
    view.hours_left = bounded(readiness.hours_left / 4)
    view.runs = readiness.runs / storm.rules.runs_needed
    spare = readiness.hours_left - storm.rules.runs_needed + readiness.runs
    view.hours_to_spare = bounded(spare / 2)
    view.run_chance = chance_to_pass(storm, Station.HELMSMAN, Purpose.RUN)
    for task in range(TASKS):
        purpose = Purpose.BATTEN_DOWN + task
        view.task_chances[task] = chance_to_pass(storm, best_for(storm, purpose), purpose)


@rule
def observe_orders(storm: Storm, view: Observation, partial: float, disaster: float) -> None:
    holding = 0.0
    for index in range(ORDERS):
        order, prospect = Action.HOLD + index, view.orders[index]
        extra = heading_of(storm, order).bonus + preparation(storm)
        odds, distance = band_odds(storm, storm.segment.phase, extra), distance_under(storm, order)
        for band in range(BANDS):
            prospect.odds[band] = odds[band]
        expected = (1.0 - odds[0]) * distance_worth(storm, distance)
        expected -= odds[0] * disaster + odds[1] * partial
        holding = expected if order == Action.HOLD else holding
        prospect.distance = bounded(distance / WHOLE)
        prospect.gain = reward_units(2.0 * (expected - holding))


@rule
def observe_lift(storm: Storm, lift: Lift, partial: float, disaster: float) -> None:
    rules = storm.rules
    band, shortfall = standing_band(storm)
    lift.band[band] = 1.0
    if band == Band.GREAT_SUCCESS:
        return
    to_come = efforts_from(storm, storm.station) if storm.stage == Stage.EFFORT else 0
    needed = (shortfall + rules.effort_bonus - 1) // rules.effort_bonus
    thrown = rules.jettison_bonus if can_jettison(storm) else 0
    lift.shortfall = bounded(shortfall / BAND_WIDTH)
    lift.efforts_needed = bounded(needed / STATIONS)
    lift.efforts_to_come = bounded(to_come / STATIONS)
    lift.by_efforts, lift.by_jettison = needed <= to_come, shortfall <= thrown
    lift.by_both = shortfall <= thrown + to_come * rules.effort_bonus
    gain = partial if band == Band.PARTIAL_DISASTER else 0.0
    if band == Band.DISASTER:
        gain = disaster - partial + distance_worth(storm, storm.segment.distance)
    cargo = rules.jettison_cargo * rules.reward.cargo / (WHOLE * WHOLE)
    lift.gain, lift.gain_less_cargo = reward_units(gain), reward_units(gain - cargo)
    lift.gain_per_effort = reward_units(gain / needed) if needed <= to_come else 0.0


@rule
def observe_check(storm: Storm, check: Check) -> None:
    purpose = storm.trouble.check
    chance = chance_to_pass(storm, storm.station, purpose)
    check.kind[purpose - Purpose.RIGGING], check.chance = 1.0, chance
    check.effort_gain = reward_units(chance * (1.0 - chance) * check_stake(storm, purpose))


@rule
def observe(storm: Storm, agent: int, view: Observation) -> None:
    stage, phase = storm.stage, storm.segment.phase
    view.station[agent], view.own_efforts = 1.0, storm.officers[agent].efforts
    if stage < ASKING_STAGES:
        view.stage[stage] = 1.0
    view.phase[phase], left = storm.round > 0, 0
    for each in range(PHASES):
        view.remaining[each] = storm.remaining[each] / 2
        left += storm.remaining[each]
    view.last_segment, view.severity = left == 0, storm.severity - 1
    view.urgency = bounded(2 * storm.urgency / WHOLE)
    view.distance = bounded(storm.passage.distance / (WHOLE * storm.outset.segments))
    view.preparation = bounded(preparation(storm) / 4)
    for task in range(TASKS):
        view.tasks_done[task] = storm.readiness.done[task]
    needed, odds = thresholds(storm, phase), band_odds(storm, Phase.TEMPEST, storm.rules.hold.bonus)
    for band in range(BANDS - 1):
        view.thresholds[band] = bounded(needed[band] / 140)
    for band in range(BANDS):
        view.tempest_odds[band] = odds[band]
    observe_ship(storm, view)
    partial, disaster = band_cost(storm, Band.PARTIAL_DISASTER), band_cost(storm, Band.DISASTER)
    view.partial_cost, view.disaster_cost = reward_units(partial), reward_units(disaster)
    if stage == Stage.WARNING:
        observe_warning(storm, view)
    elif stage == Stage.ORDER:
        observe_orders(storm, view, partial, disaster)
    elif stage == Stage.EFFORT or stage == Stage.JETTISON:
        observe_lift(storm, view.lift, partial, disaster)
    elif stage == Stage.CHECK:
        observe_check(storm, view.check)
