"""The render modes, which every environment shares."""

from __future__ import annotations

import time
from typing import Any

from naval_env import drawing
from naval_env.adapters.batch import Batch
from naval_env.errors import NavalError, suggestion

RENDER_MODES = ["ansi", "rgb_array", "svg", "human"]
RENDER_FPS = 6


class Screen:
    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise NavalError(
                f"{mode!r} is not a render mode. {suggestion(str(mode), RENDER_MODES)}"
            )
        self._mode, self.is_watched = mode, mode == "human"
        self._window: Any = None
        self._shown, self._due = "", 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy opens a window of its own."""
        return Screen, (self._mode,)

    def render(self, batch: Batch, row: int = 0, fps: float = RENDER_FPS) -> Any:
        if self._mode is None:
            return None
        batch.require_start()
        game = batch.scenario_in(row), batch.states[row]
        if self._mode == "ansi":
            return drawing.draw_text(*game)
        if self._mode == "rgb_array":
            return drawing.draw_pixels(*game)
        picture = drawing.draw_svg(*game)
        if self._mode == "svg":
            return picture
        # Many decisions change nothing that is drawn, and nobody wants to watch those.
        if picture != self._shown:
            self._show(drawing.draw_pixels(*game), fps)
            self._shown = picture
        return None

    def _show(self, pixels: Any, fps: float) -> None:
        if self._window is None:
            from naval_env.drawing.window import Window

            self._window = Window()
        time.sleep(max(self._due - time.monotonic(), 0))
        self._window.show(pixels)
        self._due = time.monotonic() + 1 / fps

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
        self._window, self._shown = None, ""
