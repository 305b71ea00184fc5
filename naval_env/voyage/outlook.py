"""Where each move would lead, by the chart that the crew can see."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.voyage.actions import (
    CASTS,
    PORT_COURSE,
    RIDES,
    ROWS,
    SAILS,
    SHORE_COURSE,
    cast_changes,
)
from naval_env.voyage.chart import FAR, distance_left, is_beside_land, open_run, sea_room
from naval_env.voyage.hexes import CLOSED, LAND, PORT, STEPS, squared_span, turned
from naval_env.voyage.sailing import CLOSE, allowance, can_row, can_sail, pace
from naval_env.voyage.state import COURSES, Course, Voyage
from naval_env.voyage.storms import can_ride, fury
from naval_env.voyage.terms import FACES, Breeze, Plan
from naval_env.voyage.weather import wind_after

SEA_ROOM = 6
"""The furthest that a struck ship drifts in a storm's watch."""
SPANS = 1 << 14
GROUNDING_HEXES = 3
"""What running onto land counts as, in ranking a storm's courses."""


@rule
def survey(voyage: Voyage) -> None:
    """Each heading's best stop, for any wind."""
    ground, distance, outlook = voyage.chart.ground, voyage.chart.distance, voyage.outlook
    most = voyage.rules.rowing
    for strength in range(Breeze.LIGHT, Breeze.HEAVY + 1):
        most = max(most, pace(voyage, strength, 0), pace(voyage, strength, CLOSE))
    for heading in range(FACES):
        line, cell = outlook.lines[heading], voyage.cell
        length, best, nearest = 0, 0, FAR
        line.best[0], line.nearest[0] = best, nearest
        for hexes in range(1, most + 1):
            if ground[cell + STEPS[heading]] & CLOSED == 0:
                cell += STEPS[heading]
                length = hexes
                if distance[cell] <= nearest:
                    best, nearest = hexes, distance[cell]
            line.best[hexes], line.nearest[hexes] = best, nearest
        line.length = length
    nearest = FAR
    for heading in range(FACES if can_row(voyage) else 0):
        nearest = min(nearest, outlook.lines[heading].nearest[voyage.rules.rowing])
    outlook.gain_by_oar = gain_to(voyage, nearest)
    outlook.gain = sailing_gain(voyage, voyage.wind.strength, voyage.wind.heading)
    outlook.gain_with_cast, outlook.best_cast = outlook.gain, NOBODY
    outlook.sea_room = sea_room(voyage, voyage.cell, voyage.wind.heading, SEA_ROOM)
    outlook.ashore = is_beside_land(voyage, voyage.cell)


@rule
def gain_to(voyage: Voyage, nearest: int) -> int:
    return 0 if nearest == FAR else distance_left(voyage) - nearest


@rule
def sailing_gain(voyage: Voyage, strength: int, downwind: int) -> int:
    if not can_sail(voyage):
        return 0
    lines, nearest = voyage.outlook.lines, FAR
    free, close = pace(voyage, strength, 0), pace(voyage, strength, CLOSE)
    for faces in range(-CLOSE, CLOSE + 1):
        hexes = close if abs(faces) == CLOSE else free
        nearest = min(nearest, lines[turned(downwind, faces)].nearest[hexes])
    return gain_to(voyage, nearest)


@rule
def can_cast(voyage: Voyage, index: int) -> bool:
    """VOYAGE-25. Only a sustain may change nothing."""
    turn, step = cast_changes(index)
    cost = abs(turn) + abs(step)
    return cost <= voyage.setup.points and (cost > 0 or voyage.spell.casts > 0)


@rule
def find_best_cast(voyage: Voyage) -> None:
    """The one that sails nearest the goal, and of those the one that spends least."""
    outlook, best = voyage.outlook, -FAR
    for index in range(CASTS):
        if can_cast(voyage, index):
            turn, step = cast_changes(index)
            strength, heading = wind_after(voyage, turn, step)
            gain = sailing_gain(voyage, strength, heading)
            merit = 16 * gain - abs(turn) - abs(step)
            if merit > best:
                best, outlook.best_cast, outlook.gain_with_cast = merit, index, gain


@rule
def enter(voyage: Voyage, first: int, count: int, heading: int, hexes: int, hits: bool) -> None:
    """Rank a course among `count` from `first`: by sea, and then as the crow flies."""
    courses, end = voyage.outlook.courses, voyage.cell + hexes * STEPS[heading]
    rank = (voyage.chart.distance[end] + GROUNDING_HEXES * hits) * SPANS
    rank += squared_span(end, voyage.places.goal)
    place = first + count
    while place > first and (not courses[place - 1].open or courses[place - 1].rank > rank):
        place -= 1
        if place + 1 < first + count:
            courses[place + 1] = courses[place]
    if place < first + count:
        course: Course = courses[place]
        course.open, course.heading, course.hexes = True, heading, hexes
        course.hits_land, course.end, course.rank = hits, end, rank


@rule
def clear_courses(voyage: Voyage) -> None:
    for index in range(COURSES):
        voyage.outlook.courses[index].open = False


@rule
def reach(voyage: Voyage, plan: int, heading: int) -> int:
    return min(allowance(voyage, plan, heading), voyage.outlook.lines[heading].length)


@rule
def list_courses(voyage: Voyage) -> None:
    clear_courses(voyage)
    for heading in range(FACES):
        best = voyage.outlook.lines[heading].best
        by_oar, by_sail = reach(voyage, Plan.ROW, heading), reach(voyage, Plan.SAIL, heading)
        if by_oar > 0:
            enter(voyage, SAILS, ROWS, heading, best[by_oar], False)
        if by_sail > 0:
            enter(voyage, 0, SAILS, heading, best[by_sail], False)
        for hexes in range(1, by_sail + 1):
            cell = voyage.cell + hexes * STEPS[heading]
            if voyage.chart.ground[cell] & PORT:
                enter(voyage, PORT_COURSE, 1, heading, hexes, False)
            shore = voyage.outlook.courses[SHORE_COURSE]
            if not shore.open or voyage.chart.distance[cell] < shore.rank // SPANS:
                if is_beside_land(voyage, cell):
                    enter(voyage, SHORE_COURSE, 1, heading, hexes, False)


@rule
def list_rides(voyage: Voyage) -> None:
    """VOYAGE-21: with the wind, and the full distance."""
    clear_courses(voyage)
    outlook, hexes = voyage.outlook, voyage.speed * fury(voyage)
    outlook.sea_room = sea_room(voyage, voyage.cell, voyage.wind.heading, SEA_ROOM)
    outlook.ashore = is_beside_land(voyage, voyage.cell)
    for faces in range(RIDES if can_ride(voyage) else 0):
        heading = turned(voyage.wind.heading, faces - 1)
        run = open_run(voyage, voyage.cell, heading, hexes)
        beyond = voyage.chart.ground[voyage.cell + (run + 1) * STEPS[heading]]
        enter(voyage, 0, RIDES, heading, run, run < hexes and beyond & LAND != 0)
