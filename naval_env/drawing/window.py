"""A window on the desktop, for the `human` render mode."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.drawing.extra import require


class Window:
    """It opens at the first `show`. Once a person has shut it, it stays shut until `close`."""

    def __init__(self, title: str = "Naval", fps: float = 0) -> None:
        """`fps` holds `show` to that many pictures a second, if it is not 0."""
        self.title, self.fps = title, fps
        self._window: Any = None
        self._clock: Any = None
        self._dismissed = False

    def __reduce__(self) -> tuple[type[Window], tuple[str, float]]:
        """A copy of an env gets a window of its own."""
        return Window, (self.title, self.fps)

    def show(self, pixels: NDArray[np.uint8]) -> None:
        if self._dismissed:
            return
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        pygame = require("pygame")
        picture = pygame.surfarray.make_surface(pixels.swapaxes(0, 1))
        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window(self.title, picture.get_size())
            self._clock = pygame.time.Clock()
        self._window.get_surface().blit(picture, (0, 0))
        self._window.flip()
        self._clock.tick(self.fps)
        for event in pygame.event.get():
            if event.type == pygame.WINDOWCLOSE and event.window is self._window:
                self.close()
                self._dismissed = True
            elif event.type == pygame.WINDOWCLOSE and event.window is not None:
                pygame.event.post(event)  # It is for another env's window.

    def close(self) -> None:
        if self._window is not None:
            self._window.destroy()
        self._window, self._dismissed = None, False
