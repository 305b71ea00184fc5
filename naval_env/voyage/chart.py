"""The chart: distances by sea, what the crew has seen, and moving across it."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.records import NOBODY
from naval_env.table import note
from naval_env.voyage.events import EventKind, tell
from naval_env.voyage.hexes import (
    BORDER,
    CLOSED,
    EDGE,
    LAND,
    PORT,
    SEEN,
    STEPS,
    STRIDE,
    UNCHARTED,
    column_of,
    row_of,
)
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import FACES

FAR = 9999
"""The distance of water that has no way to the goal. Land's is one less."""


@rule
def cells_in_use(voyage: Voyage) -> int:
    return (voyage.places.width + 2 * BORDER) * STRIDE


@rule
def measure(voyage: Voyage, closed: int = CLOSED) -> int:
    """Flood out from the goal. Returns how many hexes are left in the queue, nearest first."""
    ground, distance, queue = voyage.chart.ground, voyage.chart.distance, voyage.chart.queue
    for cell in range(cells_in_use(voyage)):
        distance[cell] = FAR - (ground[cell] & closed != 0)
    queue[0] = voyage.places.goal
    distance[voyage.places.goal] = 0
    done, count = 0, 1
    while done < count:
        cell = queue[done]
        done += 1
        further = distance[cell] + 1
        for heading in range(FACES):
            beside = cell + STEPS[heading]
            if distance[beside] == FAR:
                distance[beside] = further
                queue[count] = beside
                count += 1
    return count


@rule
def distance_left(voyage: Voyage) -> int:
    return voyage.chart.distance[voyage.cell]


@rule
def flags_around(voyage: Voyage, cell: int) -> int:
    ground, flags = voyage.chart.ground, 0
    for heading in range(FACES):
        flags |= ground[cell + STEPS[heading]]
    return flags


@rule
def is_beside_land(voyage: Voyage, cell: int) -> bool:
    """As charted."""
    return flags_around(voyage, cell) & LAND != 0


@rule
def is_in_port(voyage: Voyage) -> bool:
    return voyage.chart.ground[voyage.cell] & PORT != 0


@rule
def open_run(voyage: Voyage, cell: int, heading: int, most: int) -> int:
    """The hexes of charted water ahead, up to `most`."""
    ground, step = voyage.chart.ground, STEPS[heading]
    for run in range(most):
        if ground[cell + (run + 1) * step] & CLOSED:
            return run
    return most


@rule
def sea_room(voyage: Voyage, cell: int, heading: int, most: int) -> int:
    """The hexes that the ship could drift before it met charted land, up to `most`."""
    run = open_run(voyage, cell, heading, most)
    return run if voyage.chart.ground[cell + (run + 1) * STEPS[heading]] & LAND else most


@rule
def see(voyage: Voyage, cell: int) -> None:
    ground = voyage.chart.ground
    ground[cell] |= SEEN
    if ground[cell] & UNCHARTED:
        ground[cell] = LAND | SEEN
        voyage.places.uncharted -= 1
        note(
            voyage.table, EventKind.ISLAND_FOUND, NOBODY, 0, 0, 0, 0, column_of(cell), row_of(cell)
        )
        measure(voyage)


@rule
def look_around(voyage: Voyage, far: bool) -> None:
    """VOYAGE-1, VOYAGE-34: the adjacent hexes, and if `far` the ring beyond."""
    for heading in range(FACES):
        beside = voyage.cell + STEPS[heading]
        see(voyage, beside)
        if far:
            see(voyage, beside + STEPS[heading])
            see(voyage, beside + STEPS[(heading + 1) % FACES])


@rule
def travel(voyage: Voyage, motion: int, heading: int, hexes: int) -> bool:
    """VOYAGE-13, VOYAGE-22: a straight line, short of land or the edge. True if land stopped it."""
    ground, moved, obstacle = voyage.chart.ground, 0, 0
    while moved < hexes and obstacle == 0:
        ahead = voyage.cell + STEPS[heading]
        see(voyage, ahead)
        obstacle = ground[ahead] & (LAND | EDGE)
        if obstacle == 0:
            voyage.cell = ahead
            moved += 1
            if voyage.watch.hour == 0:
                look_around(voyage, voyage.watch.far_sight)
    if hexes > 0:
        tell(voyage, EventKind.MOVED, motion, moved, heading, hexes)
    return obstacle == LAND
