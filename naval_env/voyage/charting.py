"""Drawing a chart from the seed."""

from __future__ import annotations

from naval_env.compiler import rule
from naval_env.dice import draw, draw_between
from naval_env.voyage.chart import flags_around, is_beside_land, measure
from naval_env.voyage.hexes import (
    CLOSED,
    LAND,
    PORT,
    SEEN,
    STEPS,
    UNCHARTED,
    cell_at,
    hexes_between,
)
from naval_env.voyage.state import Draws, Voyage
from naval_env.voyage.terms import FACES

LONGEST_COAST = 14
GOAL_TRIES = 40
ISLAND_TRIES = 200
DETOUR = 4
"""The most that calling at a way port should add, in hexes."""


@rule
def any_cell(voyage: Voyage) -> int:
    stream = voyage.table.dice.stream
    return cell_at(draw(stream, voyage.places.width), draw(stream, voyage.places.height))


@rule
def raise_land(voyage: Voyage, percent: int) -> None:
    """Each island is a short random walk."""
    ground, stream = voyage.chart.ground, voyage.table.dice.stream
    wanted = max(voyage.places.width * voyage.places.height * percent // 100, 1)
    while wanted > 0:
        cell = any_cell(voyage)
        for _ in range(draw_between(stream, 1, LONGEST_COAST)):
            if wanted == 0 or ground[cell] & ~LAND:
                break
            wanted -= ground[cell] == 0
            ground[cell] = LAND
            cell += STEPS[draw(stream, FACES)]


@rule
def is_harbour(voyage: Voyage, cell: int) -> bool:
    """VOYAGE-47."""
    return voyage.chart.ground[cell] == 0 and is_beside_land(voyage, cell)


@rule
def add_port(voyage: Voyage, cell: int) -> None:
    voyage.chart.ground[cell] |= PORT
    voyage.places.ports[voyage.places.port_count].cell = cell
    voyage.places.port_count += 1


@rule
def first_at(voyage: Voyage, flooded: int, distance: int) -> int:
    """The first place in the flood's queue that is at least that far from the goal."""
    low, high = 0, flooded
    while low < high:
        middle = (low + high) // 2
        if voyage.chart.distance[voyage.chart.queue[middle]] < distance:
            low = middle + 1
        else:
            high = middle
    return low


@rule
def place_ends(voyage: Voyage, draws: Draws) -> int:
    """The goal, and a start far enough from it. Returns the size of the flood."""
    tries = 0
    while True:
        goal = any_cell(voyage)
        if is_harbour(voyage, goal):
            tries += 1
            voyage.places.goal = goal
            flooded = measure(voyage)
            first = first_at(voyage, flooded, draws.least_distance)
            if first < flooded or (tries >= GOAL_TRIES and flooded > 1):
                last = first_at(voyage, flooded, draws.most_distance + 1) - 1
                place = draw_between(voyage.table.dice.stream, min(first, last), last)
                voyage.cell = voyage.chart.queue[place]
                add_port(voyage, goal)
                return flooded


@rule
def place_way_port(voyage: Voyage, flooded: int) -> None:
    """About half way, and near the route if there is a coast there."""
    distance, queue = voyage.chart.distance, voyage.chart.queue
    whole = distance[voyage.cell]
    first = first_at(voyage, flooded, whole // 3)
    skip = draw(voyage.table.dice.stream, first_at(voyage, flooded, 2 * whole // 3 + 1) - first)
    for anywhere in range(2):
        for index in range(flooded):
            cell = queue[(first + skip + index) % flooded]
            out = hexes_between(voyage.cell, cell)
            on_route = 3 * min(out, distance[cell]) >= whole
            if anywhere or (on_route and out + distance[cell] <= whole + DETOUR):
                if is_harbour(voyage, cell):
                    add_port(voyage, cell)
                    return


@rule
def hide_islands(voyage: Voyage) -> None:
    """Each lies in unseen water with open sea all round, so that it closes no passage."""
    ground, hidden = voyage.chart.ground, 0
    for _ in range(ISLAND_TRIES * voyage.places.uncharted):
        cell = any_cell(voyage)
        if ground[cell] == 0 and flags_around(voyage, cell) & (CLOSED | UNCHARTED | PORT) == 0:
            ground[cell] = UNCHARTED
            hidden += 1
            if hidden == voyage.places.uncharted:
                break
    voyage.places.uncharted = hidden


@rule
def draw_chart(voyage: Voyage, draws: Draws) -> None:
    raise_land(voyage, draws.land)
    flooded = place_ends(voyage, draws)
    for _ in range(draws.way_ports):
        place_way_port(voyage, flooded)
    voyage.chart.ground[voyage.cell] |= SEEN
    hide_islands(voyage)
