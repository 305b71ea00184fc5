"""What a picture is to show, and what a click on it means."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from naval_env.errors import NavalError
from naval_env.game import Side

Square = tuple[int, int]
"""Column and row, from 0: A1 is (0, 0). A battle's rows run north, and a voyage's south."""

SMALLEST, LARGEST = (640, 480), (4000, 4000)
HEX_HEIGHT = math.sqrt(3)
"""Of a flat-top hex whose radius is 1. Its columns are 1.5 apart."""


class Ghost(NamedTuple):
    """Where an agent might be: its pivot and facing, as in its record, or a hex and a heading."""

    agent: int
    x: int
    y: int
    facing: int = 0


@dataclass(frozen=True, kw_only=True)
class View:
    """Agents are given by id. One that is not on the map, or not to be seen, is passed over."""

    players: Side | None = None
    """Draw only what that side knows: no other's numbers, ranges, plans or hidden pieces."""
    whole_map: bool = False
    window: tuple[int, int, int, int] | None = None
    """West, south, east and north: squares to show. Without either, the action is framed."""
    selected: int | None = None
    """Ringed, as is the ship that carries it."""
    arcs: Collection[int] = ()
    """Those whose arcs of fire are shaded. Someone aboard stands for the ship."""
    highlights: Collection[Square] = ()
    """Such as the squares within reach. Each carries `data-square="M20"`."""
    targets: Mapping[int, str] = field(default_factory=dict)
    """Agents to put sights on, each with a few words, such as the odds."""
    ghost: Ghost | None = None
    """A proposed move."""
    wakes: Collection[Ghost] = ()
    """Where agents have just come from."""
    shots: Collection[tuple[int, int]] = ()
    """Who has just attacked whom."""
    decks: Collection[int] | None = None
    """The vessels whose decks are drawn under the map, up to four. By default, those boarded."""
    roster: bool = True
    """The column of names and figures beside a map."""
    size: tuple[int, int] = (1000, 680)
    """Width and height, which are also the picture's own coordinates."""

    def __post_init__(self) -> None:
        if not all(a <= b <= c for a, b, c in zip(SMALLEST, self.size, LARGEST, strict=True)):
            raise NavalError(f"a picture's size must lie between {SMALLEST} and {LARGEST}.")

    def knows(self, side: int) -> bool:
        return self.players is None or self.players == side


class Grid(NamedTuple):
    """Where the squares lie. The `<svg>` element holds these in `data-grid`, in this order."""

    shape: str
    """'squares' or 'hexes'."""
    left: float
    top: float
    cell: float
    """A square's side, or a hex's radius."""
    first_column: int
    top_row: int
    columns: int
    rows: int

    def centre(self, x: float, y: float) -> tuple[float, float]:
        across = x - self.first_column
        if self.shape == "squares":
            across, down = across + 0.5, self.top_row - y + 0.5
        else:
            across, down = 1.5 * across + 1, HEX_HEIGHT * (y - self.top_row + (1 + x % 2) / 2)
        return self.left + across * self.cell, self.top + down * self.cell

    def shows(self, x: int, y: int) -> bool:
        row = self.top_row - y if self.shape == "squares" else y - self.top_row
        return 0 <= x - self.first_column < self.columns and 0 <= row < self.rows

    def square_at(self, x: float, y: float) -> Square | None:
        across, down = (x - self.left) / self.cell, (y - self.top) / self.cell
        if self.shape == "squares":
            found = self.first_column + math.floor(across), self.top_row - math.floor(down)
        else:
            column = self.first_column + math.floor(across / 1.5)
            row = self.top_row + math.floor(down / HEX_HEIGHT)
            near = [(column - i, row - j) for i in (0, 1) for j in (0, 1)]
            found = min(near, key=lambda cell: math.dist(self.centre(*cell), (x, y)))
        return found if self.shows(*found) else None


def grid_of(svg: str) -> Grid | None:
    """A storm and a chase have none."""
    found = re.match(r'<svg [^>]*data-grid="([^"]+)"', svg)
    if not found:
        return None
    shape, left, top, cell, *counts = found[1].split()
    return Grid(shape, float(left), float(top), float(cell), *map(int, counts))


def square_at(svg: str, x: float, y: float) -> Square | None:
    """The square or hex under a point of a picture from `draw_svg`, or None off the map.

    The point is in the picture's own coordinates, from (0, 0) to `View.size`. In a browser that is
    `new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse())`.
    """
    grid = grid_of(svg)
    return grid.square_at(x, y) if grid else None
