"""One segment: the order, the dice, last efforts and the result (STORM-1 to 15, 25, 26)."""

from __future__ import annotations

from naval_env.battle.terms import Stat
from naval_env.compiler import rule
from naval_env.storm.events import EventKind, Purpose
from naval_env.storm.harm import (
    batter_all,
    is_crippled,
    is_lost,
    reduce_crew,
    shift_quality,
    tend_wounded,
)
from naval_env.storm.numbers import Heading
from naval_env.storm.state import WHOLE, Storm
from naval_env.storm.stations import empty_stations, has_effort, is_aboard
from naval_env.storm.terms import (
    BANDS,
    HAZARD_STATIONS,
    SHIP,
    STATIONS,
    Action,
    Band,
    Phase,
    Severity,
    Stage,
    Station,
    Task,
)
from naval_env.table import check, note, roll, roll_formula

PORTENTS = 3


@rule
def segment_hours(storm: Storm) -> int:
    """STORM-1, STORM-2."""
    if storm.severity == Severity.STANDARD:
        return storm.rules.standard_hours
    mild = storm.severity == Severity.MILD
    return storm.rules.mild_hours if mild else storm.rules.ferocious_hours


@rule
def threshold_shift(storm: Storm, phase: int) -> int:
    """STORM-8 to 10."""
    rules = storm.rules
    shift = (storm.severity - Severity.STANDARD) * rules.severity_shift
    shift -= empty_stations(storm) * rules.empty_station_shift
    return shift + (rules.tempest_shift if phase == Phase.TEMPEST else 0)


@rule
def thresholds(storm: Storm, phase: int) -> tuple[int, int, int]:
    """STORM-7: the least totals for the three bands above Disaster."""
    rules, shift = storm.rules, threshold_shift(storm, phase)
    return (
        rules.partial_threshold + shift,
        rules.success_threshold + shift,
        rules.great_threshold + shift,
    )


@rule
def standing_band(storm: Storm) -> tuple[int, int]:
    """The Band that the total is in, and how far it is from the next: 0 if there is none."""
    total, needed = storm.segment.total, thresholds(storm, storm.segment.phase)
    for band in range(BANDS - 1):
        if total < needed[band]:
            return band, needed[band] - total
    return Band.GREAT_SUCCESS, 0


@rule
def begin_segment(storm: Storm, phase: int) -> None:
    storm.remaining[phase] -= 1
    storm.round += 1
    storm.segment.phase = phase
    storm.stage, storm.station = Stage.ORDER, Station.CAPTAIN
    partial, success, great = thresholds(storm, phase)
    note(storm.table, EventKind.SEGMENT, SHIP, 0, phase, storm.round, great, partial, success)


@rule
def can_press(storm: Storm) -> bool:
    """STORM-23, STORM-25."""
    return not is_crippled(storm.ship.vessel) and not storm.readiness.done[Task.STRIKE_SAILS]


@rule
def heading_of(storm: Storm, order: int) -> Heading:
    if order == Action.HOLD:
        return storm.rules.hold
    return storm.rules.press if order == Action.PRESS else storm.rules.heave_to


@rule
def distance_under(storm: Storm, order: int) -> int:
    """STORM-25, STORM-12."""
    distance = heading_of(storm, order).distance
    distance //= 2 if is_crippled(storm.ship.vessel) else 1
    return distance // (2 if storm.segment.slowed else 1)


@rule
def preparation(storm: Storm) -> int:
    """STORM-20."""
    return storm.readiness.bonus if storm.round <= 1 else 0


@rule
def is_hampered(storm: Storm, station: int, phase: int) -> bool:
    """STORM-10."""
    return phase == Phase.TEMPEST and storm.officers[station].tempest_disadvantage


@rule
def roll_hazard(storm: Storm) -> int:
    """STORM-3, STORM-5, STORM-6: every check counts, since none has a DC."""
    table, segment, vessel, total = storm.table, storm.segment, storm.ship.vessel, 0
    for station in range(HAZARD_STATIONS):
        if is_aboard(storm, station):
            bonus = storm.officers[station].bonuses[Purpose.HAZARD]
            edge = -1 if is_hampered(storm, station, segment.phase) else 0
            total += check(table, station, Purpose.HAZARD, bonus, 0, edge)
    total += check(table, SHIP, Purpose.CREW, vessel.crew_quality, 0, -1 if segment.disarray else 0)
    return total + check(table, SHIP, Purpose.SHIP, vessel.modifiers[Stat.CON], 0, 0)


@rule
def give_order(storm: Storm, order: int) -> None:
    segment, bonus, prepared = storm.segment, heading_of(storm, order).bonus, preparation(storm)
    if storm.rules.orders and is_aboard(storm, Station.CAPTAIN):
        note(storm.table, EventKind.ORDERED, Station.CAPTAIN, detail=order, amount=bonus)
    segment.order, segment.distance = order, distance_under(storm, order)
    segment.total = roll_hazard(storm) + prepared + bonus
    segment.slowed = segment.disarray = False
    note(storm.table, EventKind.TOTAL, amount=segment.total, x=prepared, y=bonus)
    ask_for_effort(storm, Station.CAPTAIN)


@rule
def can_jettison(storm: Storm) -> bool:
    enough = storm.passage.cargo >= storm.rules.jettison_cargo
    return storm.rules.jettison and enough and is_aboard(storm, Station.CAPTAIN)


@rule
def ask_for_effort(storm: Storm, first: int) -> None:
    """STORM-26: each who has one in turn, and then the Captain about the cargo."""
    for station in range(first, STATIONS):
        if has_effort(storm, station):
            storm.stage, storm.station = Stage.EFFORT, station
            return
    if can_jettison(storm):
        storm.stage, storm.station = Stage.JETTISON, Station.CAPTAIN
    else:
        settle(storm)


@rule
def answer_effort(storm: Storm, spent: bool) -> None:
    station, bonus = storm.station, storm.rules.effort_bonus
    if spent:
        storm.officers[station].efforts -= 1
        storm.segment.total += bonus
        note(storm.table, EventKind.EFFORT, station, amount=bonus, against=storm.segment.total)
    ask_for_effort(storm, station if spent else station + 1)


@rule
def answer_jettison(storm: Storm, thrown: bool) -> None:
    segment, passage, bonus = storm.segment, storm.passage, storm.rules.jettison_bonus
    if thrown:
        passage.cargo -= storm.rules.jettison_cargo
        segment.total += bonus
        note(storm.table, EventKind.JETTISONED, SHIP, 0, 0, bonus, segment.total, passage.cargo)
    settle(storm)


@rule
def suffer_disaster(storm: Storm) -> None:
    """STORM-13, STORM-44."""
    table, rules = storm.table, storm.rules
    storm.segment.distance, storm.segment.disarray = 0, True
    batter_all(storm, rules.disaster_damage)
    if is_lost(storm):
        return
    shift_quality(storm, -rules.disaster_quality)
    drowned = min(roll_formula(table, SHIP, Purpose.DROWNED, rules.disaster_crew), storm.ship.crew)
    reduce_crew(storm, storm.ship.crew - drowned)
    note(table, EventKind.DROWNED, amount=drowned, against=storm.ship.crew)
    if rules.portent_chance > 0 and not is_lost(storm):
        if roll(table, SHIP, Purpose.PORTENT, 1, WHOLE) <= rules.portent_chance:
            portent = roll(table, SHIP, Purpose.PORTENT, 1, PORTENTS) - 1
            note(table, EventKind.PORTENT, detail=portent)


@rule
def settle(storm: Storm) -> None:
    """STORM-11 to 13."""
    table, rules, segment, passage = storm.table, storm.rules, storm.segment, storm.passage
    band, _ = standing_band(storm)
    segment.band, storm.stage = band, Stage.LULL
    passage.results[segment.phase * BANDS + band] += 1
    passage.hours += segment_hours(storm)
    note(table, EventKind.RESULT, detail=band, amount=segment.total)
    if band == Band.GREAT_SUCCESS:
        shift_quality(storm, roll_formula(table, SHIP, Purpose.QUALITY, rules.great_quality))
    elif band == Band.PARTIAL_DISASTER:
        segment.slowed = True
        batter_all(storm, rules.partial_damage)
        if not is_lost(storm):
            shift_quality(storm, -rules.partial_quality)
    elif band == Band.DISASTER:
        suffer_disaster(storm)
    if not is_lost(storm):
        passage.distance += segment.distance
        note(table, EventKind.MADE_WAY, amount=segment.distance)
        tend_wounded(storm, segment_hours(storm))
        extra = rules.extra_complications if segment.phase == Phase.TEMPEST else 0
        segment.complications = 1 + extra  # STORM-16, STORM-10
