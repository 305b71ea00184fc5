"""Which squares of a battle a picture shows, and the battle mat's letters and numbers."""

from __future__ import annotations

import math
from collections.abc import Iterable

from naval_env.battle.grid import Box, box_of
from naval_env.battle.names import column_name
from naval_env.battle.state import Agent, Battle
from naval_env.battle.terms import Objective
from naval_env.drawing.svg.markup import Rect, text
from naval_env.drawing.svg.palette import FADED
from naval_env.drawing.view import Grid, View

MARGIN = 2
SNAP = 3
"""A frame's edges move this many squares at a time, so that it does not shift at every move."""
LARGEST_CELL = 46
GUTTER = 22


def around(boxes: Iterable[Box]) -> Box:
    wests, souths, easts, norths = zip(*boxes, strict=True)
    return Box(min(wests), min(souths), max(easts), max(norths))


def wanted_squares(battle: Battle, pieces: list[Agent], view: View) -> Box:
    sea = battle.sea
    if view.whole_map or not (pieces or view.window):
        return Box(0, 0, sea.width - 1, sea.height - 1)
    if view.window:
        return Box(*view.window)
    boxes = [box_of(piece.area) for piece in pieces]
    boxes += [Box(x, y, x, y) for x, y in view.highlights]
    boxes += [Box(at.x, at.y, at.x, at.y) for at in (*view.wakes, view.ghost) if at]
    if sea.objective == Objective.HOLD:
        boxes.append(box_of(sea.hold_area))
    west, south, east, north = around(boxes)
    low = ((edge - MARGIN) // SNAP * SNAP for edge in (west, south))
    high = ((edge + MARGIN) // SNAP * SNAP + SNAP - 1 for edge in (east, north))
    return Box(*low, *high)


def widened(low: int, high: int, room: int, size: int) -> tuple[int, int]:
    """The start and length of a run of squares that takes in `low` to `high` and fills `room`."""
    count = min(room, size)
    return min(max((low + high + 1 - count) // 2, 0), size - count), count


def fit_grid(battle: Battle, wanted: Box, space: Rect) -> Grid:
    """The largest squares that show all that is wanted, and as many more as fill the space."""
    width, height = battle.sea.width, battle.sea.height
    west, east = sorted(min(max(x, 0), width - 1) for x in (wanted.west, wanted.east))
    south, north = sorted(min(max(y, 0), height - 1) for y in (wanted.south, wanted.north))
    across, down = space.width - GUTTER, space.height - GUTTER
    cell = min(across / (east - west + 1), down / (north - south + 1), LARGEST_CELL)
    cell = math.floor(cell * 100) / 100
    west, columns = widened(west, east, int(across / cell), width)
    south, rows = widened(south, north, int(down / cell), height)
    left = space.x + GUTTER + (across - columns * cell) // 2
    return Grid("squares", left, space.y + GUTTER - 4, cell, west, south + rows - 1, columns, rows)


def shown_squares(grid: Grid) -> Box:
    east, south = grid.first_column + grid.columns - 1, grid.top_row - grid.rows + 1
    return Box(grid.first_column, south, east, grid.top_row)


def on_sheet(grid: Grid, box: Box) -> Rect:
    x, y = grid.centre(box.west - 0.5, box.north + 0.5)
    columns, rows = box.east - box.west + 1, box.north - box.south + 1
    return Rect(x, y, columns * grid.cell, rows * grid.cell)


def coordinates(grid: Grid) -> str:
    """Along the top and the left. Where they would crowd, only every few are written."""
    first, top = grid.first_column, grid.top_row
    across = grid.centre(first + 2, top)[0] - grid.centre(first, top)[0]
    down = grid.centre(first, top + 1)[1] - grid.centre(first, top)[1]
    size = min(max(across / 4, 9), 12)
    each_column, each_row = math.ceil(3.6 * size / across), math.ceil(1.2 * size / abs(down))
    letters = (
        text(
            column_name(x), grid.centre(x, top)[0], grid.top - 9, size, fill=FADED, anchor="middle"
        )
        for x in range(first, first + grid.columns)
        if x % each_column == 0
    )
    numbers = (
        text(str(y + 1), grid.left - 4, grid.centre(0, y)[1], size, fill=FADED, anchor="end")
        for y in range(top - grid.rows, top + grid.rows)
        if grid.shows(first, y) and (y + 1) % each_row == 0
    )
    return "".join((*letters, *numbers))
