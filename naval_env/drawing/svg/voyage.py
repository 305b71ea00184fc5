"""A voyage: the hex chart as the crew knows it, and the state of the ship and her stores."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from naval_env.battle.names import square_name
from naval_env.battle.terms import PartSlot
from naval_env.drawing.svg import figures
from naval_env.drawing.svg.emblems import STAR, wind_rose
from naval_env.drawing.svg.framing import GUTTER, coordinates, widened
from naval_env.drawing.svg.markup import (
    PAD,
    Rect,
    body_of,
    card,
    circle,
    cropped,
    dashed,
    faint,
    for_agent,
    line,
    paint,
    path,
    placed,
    rect,
    sheet,
    text,
)
from naval_env.drawing.svg.palette import (
    CARD,
    DEEP,
    FADED,
    GRASS,
    GREEN,
    INK,
    SAND,
    SEA,
    SHALLOWS,
    SHORE,
    SIDES,
)
from naval_env.drawing.svg.panels import out_of, panel, panel_height, part_gauges, ship_name
from naval_env.drawing.view import HEX_HEIGHT, Grid, Square, View
from naval_env.drawing.voyage import status_lines, watch_text, wind_text
from naval_env.drawing.wording import capitalised, word
from naval_env.game import Scenario, Side
from naval_env.voyage.hexes import LAND, MILES, PORT, SEEN, STEPS, cell_at, column_of, row_of
from naval_env.voyage.state import Voyage
from naval_env.voyage.terms import CAPTAIN

PANEL_WIDTH, LARGEST_RADIUS = 270, 30
COLOUR = SIDES[Side.RED]
# The chart is drawn on a lattice of half a radius by half a hex's height, where corners are whole.
_HEX = "l1-1h2l1 1-1 1h-2z"
_ANCHOR = circle(0, 0, 1, paint(CARD, INK, 0.1)) + path(
    "M0-.65V.65M-.32-.3h.64M-.55.15Q-.45.65 0 .65T.55.15", paint("none", INK, 0.16)
)
_SQUALL = path("M-1-.2a1 1 0 0 1 1.6-.9M1 .2a1 1 0 0 1-1.6.9", paint("none", INK, 0.16, 0.7))


def _fit(voyage: Voyage, view: View, space: Rect) -> Grid:
    """The whole chart, unless the view has a window."""
    width, height = voyage.places.width, voyage.places.height
    x0, y0, x1, y1 = view.window if view.window and not view.whole_map else (0, 0, width, height)
    first, columns = widened(min(x0, x1), max(x0, x1), abs(x1 - x0) + 1, width)
    top, rows = widened(min(y0, y1), max(y0, y1), abs(y1 - y0) + 1, height)
    across, down = 1.5 * columns + 0.5, HEX_HEIGHT * (rows + 0.5)
    radius = min((space.width - GUTTER) / across, (space.height - GUTTER) / down, LARGEST_RADIUS)
    radius = math.floor(radius * 100) / 100
    left = space.x + (space.width + GUTTER - across * radius) // 2
    return Grid("hexes", left, space.y + GUTTER - 4, radius, first, top, columns, rows)


def _hexes(grid: Grid, cells: Iterable[Square], style: str) -> str:
    outline = "".join(f"M{3 * x - 2} {2 * y + x % 2}{_HEX}" for x, y in cells)
    x, y = grid.centre(0, 0)
    lattice = f"matrix({grid.cell / 2:.5g} 0 0 {grid.cell * HEX_HEIGHT / 2:.5g} {x:.5g} {y:.5g})"
    return path(outline, f'{style} transform="{lattice}"')


def _inland(grid: Grid, land: list[Square]) -> str:
    """A stroke from each hex of land to those beside it, so that an island is one patch."""
    cells = {cell_at(*square) for square in land}
    pairs = ((a, a + step) for a in sorted(cells) for step in (0, *STEPS[:3]) if a + step in cells)
    ends = ((grid.centre(*_square(cell)) for cell in pair) for pair in pairs)
    return "".join(line((round(x, 1), round(y, 1)) for x, y in pair) for pair in ends)


def _chart(voyage: Voyage, grid: Grid) -> Iterator[str]:
    """An island that is still uncharted has no LAND flag, so it cannot show."""
    ground = voyage.chart.ground
    flags = {
        (x, y): ground[cell_at(x, y)]
        for x in range(grid.first_column, grid.first_column + grid.columns)
        for y in range(grid.top_row, grid.top_row + grid.rows)
    }
    land = [cell for cell in flags if flags[cell] & LAND]
    yield _hexes(grid, (cell for cell in flags if flags[cell] & SEEN), paint(SHALLOWS))
    yield _hexes(grid, flags, paint("none", DEEP, 0.08, 0.35))
    yield _hexes(grid, land, paint(SHORE, SHORE, 0.5))
    yield _hexes(grid, land, paint(SAND, SAND, 0.25))
    yield path(
        _inland(grid, land), paint("none", GRASS, 1.15 * grid.cell) + ' stroke-linecap="round"'
    )
    goal = _square(voyage.places.goal)
    for cell in flags:
        if cell == goal:
            yield placed(STAR, *grid.centre(*cell), max(1.15 * grid.cell, 11))
        elif flags[cell] & PORT:
            yield placed(_ANCHOR, *grid.centre(*cell), max(0.72 * grid.cell, 7))


def _square(cell: int) -> Square:
    return column_of(cell), row_of(cell)


def _ship(voyage: Voyage, grid: Grid, at: Square, heading: int) -> str:
    vessel = voyage.ship.vessel
    under_sail = vessel.parts[PartSlot.SAILS].hp > 0 and not voyage.storm.struck
    hull = figures.ship(2, COLOUR, "sails" if under_sail else "bare", "", "", 0)
    return placed(hull, *grid.centre(*at), max(1.15 * grid.cell, 13), 60 * heading)


def _marks(scenario: Scenario, voyage: Voyage, view: View, grid: Grid) -> Iterator[str]:
    here = _square(voyage.cell)
    for cell in view.highlights:
        style = f'data-square="{square_name(*cell)}" {paint(GREEN, opacity=0.35)}'
        yield _hexes(grid, [cell], style) if grid.shows(*cell) else ""
    if view.wakes:
        track = [*((wake.x, wake.y) for wake in view.wakes), here]
        yield path(line(grid.centre(*cell) for cell in track), dashed(COLOUR, 2, 4))
    if ghost := view.ghost:
        yield path(line((grid.centre(*here), grid.centre(ghost.x, ghost.y))), dashed(INK, 1.5, 4))
        yield faint(_ship(voyage, grid, (ghost.x, ghost.y), ghost.facing), 0.5)
    radius = max(1.35 * grid.cell, 15)
    drawn = circle(*grid.centre(*here), radius, paint(CARD, COLOUR, 1.5, 0.75))
    drawn += placed(_SQUALL, *grid.centre(*here), 1.25 * radius) if voyage.watch.hour else ""
    heading = voyage.watch.heading if voyage.watch.hexes else voyage.wind.heading
    name = ship_name(scenario.labels, voyage.ship)
    yield for_agent(CAPTAIN, name, drawn + _ship(voyage, grid, here, heading))


def _key(voyage: Voyage, box: Rect) -> Iterator[str]:
    yield card(box)
    yield wind_rose(box.x + 48, box.y + 46, 60 * voyage.wind.heading, voyage.wind.strength)
    seen = circle(0, 0, 0.9, paint(SHALLOWS, DEEP, 0.08))
    for row, (symbol, name) in enumerate(
        ((STAR, "Goal"), (_ANCHOR, "Port"), (seen, "Waters seen"))
    ):
        y = box.y + 22 + 24 * row
        yield placed(symbol, box.x + 118, y, 9) + text(name, box.x + 136, y, 12, fill=FADED)


def _column(scenario: Scenario, voyage: Voyage, space: Rect) -> Iterator[str]:
    ship = voyage.ship
    gauges = [*part_gauges(ship.vessel), out_of("Crew", ship.crew, voyage.setup.crew)]
    first, *notes = status_lines(scenario, voyage)
    where, _, facts = first.rpartition(": ")
    flags = [fact for fact in facts.split(", ") if "/" not in fact]
    notes.insert(0, ", ".join((f"At {where.rpartition(' at ')[2]}", *flags)))
    notes = [note.removesuffix(".") + "." for note in notes]
    top = space._replace(height=min(panel_height(gauges, 7), space.height - 100))
    yield panel(top, ship_name(scenario.labels, ship), gauges, notes, COLOUR)
    yield "".join(_key(voyage, space._replace(y=top.bottom + 8, height=92)))


def draw(scenario: Scenario, voyage: Voyage, view: View) -> str:
    space, wind = body_of(view), voyage.wind
    layers: list[str] = []
    if view.roster:
        column = space._replace(x=space.right - PANEL_WIDTH, width=PANEL_WIDTH)
        layers += _column(scenario, voyage, column)
        space = space._replace(width=space.width - PANEL_WIDTH - PAD)
    grid = _fit(voyage, view, space)
    size = (1.5 * grid.columns + 0.5) * grid.cell, HEX_HEIGHT * (grid.rows + 0.5) * grid.cell
    area = Rect(grid.left, grid.top, *size)
    layers += rect(area, paint(SEA)), cropped(area, _chart(voyage, grid))
    layers += rect(area, paint("none", FADED)), coordinates(grid)
    layers.append(cropped(area.grown(PAD), _marks(scenario, voyage, view, grid)))
    season, blowing = word(voyage.setup.season.name), wind_text(wind.strength, wind.heading)
    note = f"{capitalised(season)} \u00b7 {blowing} \u00b7 {MILES} miles a hex"
    return sheet(view, watch_text(voyage.round), note, layers, grid)
