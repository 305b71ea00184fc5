"""The game's picture, drawn at the size that the browser has for it, with zoom and clicks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from nicegui import events, ui

from naval_app.table.widgets import box, button, forgiving
from naval_env.battle.grid import Box
from naval_env.drawing import View
from naval_env.drawing.svg.framing import shown_squares
from naval_env.drawing.view import LARGEST, SMALLEST, Grid, Square, grid_of

ZOOM = 1.5
LEAST_SQUARES = 8


@dataclass(frozen=True)
class Gesture:
    """A click or a drag. A square is None where the picture has none."""

    start: Square | None
    end: Square | None
    agent: int | None
    """Whoever was under the pointer at the start."""
    is_drag: bool


class Chart:
    """`draw` makes the SVG for a view. `touch` says whether it used a drag, or left it to pan."""

    def __init__(
        self, draw: Callable[[View], str], touch: Callable[[Gesture], bool] | None = None
    ) -> None:
        self._draw, self._touch = draw, touch
        self._frame = View(roster=False)
        self._grid: Grid | None = None
        with box("chart") as self.element:
            # The drawing escapes every name itself, and a second pass would cost each click.
            self._picture = ui.html(sanitize=False).classes("picture")
            box("pointed")
            with box("zoom") as self._controls:
                button("Zoom in", lambda: self._zoom(1 / ZOOM), "icon", icon="add", key="+")
                button("Zoom out", lambda: self._zoom(ZOOM), "icon", icon="remove", key="-")
                button("Follow the action", self.follow, "icon", icon="my_location", key="f")
        for name, handler in (("sized", self._resize), ("gesture", self._gesture)):
            self.element.on(name, handler, js_handler="(event) => emit(event.detail)")

    def refresh(self) -> None:
        svg = self._draw(self._frame)
        self._picture.content, self._grid = svg, grid_of(svg)
        self._controls.visible = self._grid is not None

    @property
    def shown(self) -> Box | None:
        """The squares that were last drawn."""
        return shown_squares(self._grid) if self._grid and self._grid.shape == "squares" else None

    def follow(self) -> None:
        self._grid = None
        self._reframe(window=None)

    def hold(self) -> None:
        """Keep to the squares now shown, wherever the pieces go."""
        if self._grid and not self._frame.window:
            self._frame = replace(self._frame, window=shown_squares(self._grid))

    def _reframe(self, **changes: Any) -> None:
        self._frame = replace(self._frame, **changes)
        self.refresh()

    def _resize(self, event: events.GenericEventArguments) -> None:
        space = [max(float(side), 1) for side in event.args]
        scale = max(1, *(least / side for least, side in zip(SMALLEST, space, strict=True)))
        sides = zip(space, SMALLEST, LARGEST, strict=True)
        size = tuple(min(max(round(side * scale), least), most) for side, least, most in sides)
        if size != self._frame.size:
            self._grid = None
            self._reframe(size=size)

    def _zoom(self, factor: float) -> None:
        if grid := self._grid:
            west, south, east, north = _window(grid)
            across, up = (
                (side - max(round(side * factor), LEAST_SQUARES)) // 2
                for side in (grid.columns, grid.rows)
            )
            self._reframe(window=(west + across, south + up, east - across, north - up))

    def _gesture(self, event: events.GenericEventArguments) -> None:
        grid, sent = self._grid, event.args
        start, end = (grid.square_at(*sent[key]) if grid else None for key in ("start", "end"))
        gesture = Gesture(start, end, sent["agent"], sent["isDrag"] and start != end)
        touch = self._touch
        is_used = touch is not None and forgiving(touch, gesture)() is not False
        if gesture.is_drag and not is_used and grid:
            (x, y), (next_x, next_y) = grid.centre(0, 0), grid.centre(2, 2)
            across = round(2 * (sent["start"][0] - sent["end"][0]) / (next_x - x))
            along = round(2 * (sent["start"][1] - sent["end"][1]) / (next_y - y))
            shifts = zip(_window(grid), (across, along) * 2, strict=True)
            self._reframe(window=tuple(edge + shift for edge, shift in shifts))


def _window(grid: Grid) -> Box:
    """A battle's rows are numbered up the page, and a voyage's down it."""
    shown = shown_squares(grid)
    below = shown._replace(south=grid.top_row, north=grid.top_row + grid.rows - 1)
    return shown if grid.shape == "squares" else below
