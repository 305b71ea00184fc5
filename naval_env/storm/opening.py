"""Setting a storm up from its scenario's template."""

from __future__ import annotations

from naval_env.battle.terms import PartSlot
from naval_env.compiler import rule
from naval_env.dice import draw
from naval_env.storm.events import EventKind
from naval_env.storm.harm import component_points, is_lost
from naval_env.storm.hazard import segment_hours
from naval_env.storm.state import Storm
from naval_env.storm.terms import STATIONS, Phase
from naval_env.storm.warning import give_warning
from naval_env.table import change_dice, lay_table, note


@rule
def copy_template(storm: Storm, template: Storm) -> None:
    storm.result, storm.round, storm.handovers = template.result, 0, template.handovers
    storm.stage, storm.station = template.stage, template.station
    storm.readiness, storm.segment = template.readiness, template.segment
    storm.trouble, storm.passage = template.trouble, template.passage
    storm.rules, storm.request = template.rules, template.request
    for station in range(STATIONS):
        storm.officers[station] = template.officers[station]
    for purpose in range(len(storm.difficulties)):
        storm.difficulties[purpose] = template.difficulties[purpose]


@rule
def open_storm(storm: Storm, template: Storm, seed: int) -> None:
    copy_template(storm, template)
    lay_table(storm.table, template.table, seed)
    opening, stream, rules = template.opening, storm.table.dice.stream, storm.rules
    number = draw(stream, opening.ship_count)
    storm.ship_number = number
    storm.ship = template.ship if number == 0 else opening.other_ships[number - 1]
    storm.severity = opening.severities[draw(stream, opening.severity_count)]
    storm.urgency = opening.urgencies[draw(stream, opening.urgency_count)]
    storm.remaining[Phase.GALE] = rules.gale_segments
    storm.remaining[Phase.TEMPEST] = rules.tempest_segments
    storm.remaining[Phase.SUBSIDING] = rules.subsiding_segments
    # Taken here, not on loading, so that a voyage may write any ship into the template.
    outset, vessel = storm.outset, storm.ship.vessel
    outset.segments = rules.gale_segments + rules.tempest_segments + rules.subsiding_segments
    outset.hull, outset.crew = vessel.parts[PartSlot.HULL].hp, storm.ship.crew
    outset.components = component_points(vessel)
    note(storm.table, EventKind.BREWING, detail=storm.severity, amount=segment_hours(storm))
    if not is_lost(storm):
        give_warning(storm, opening)


@rule
def resample(storm: Storm, _side: int, seed: int) -> None:
    """Only the dice to come are unknown."""
    change_dice(storm.table, seed)
