"""Any game as text, as SVG or as pixels, and the account of what happened."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.drawing.outcome import describe_aftermath
from naval_env.drawing.view import Ghost, View, square_at
from naval_env.events import Event
from naval_env.game import Scenario

__all__ = [
    "Ghost",
    "View",
    "describe_aftermath",
    "draw_pixels",
    "draw_svg",
    "draw_text",
    "narrate",
    "square_at",
]


def _artist(scenario: Scenario, package: str = __name__) -> Any:
    """Each game has a module of its own name, here for text and in `svg` for pictures."""
    return import_module(f"{package}.{scenario.game.name}")


def draw_text(scenario: Scenario, state: Any) -> str:
    """In ASCII, within 80 columns."""
    return str(_artist(scenario).draw_text(scenario, state))


def draw_svg(scenario: Scenario, state: Any, view: View | None = None) -> str:
    """One `<svg>` element with no ids, styles or links, so any number can share a page.

    With no `view`, it picks out whoever is to act. Whatever stands for an agent carries
    `data-agent="ID"`, and `square_at` turns a click into a square or a hex.
    """
    if view is None:
        acting = None if state.result.over else int(state.decision.agent)
        view = View(selected=acting, arcs=() if acting is None else (acting,))
    return str(_artist(scenario, f"{__name__}.svg").draw(scenario, state, view))


def draw_pixels(scenario: Scenario, state: Any, view: View | None = None) -> NDArray[np.uint8]:
    """`draw_svg` as RGB of shape (height, width, 3). It needs the extra `render`."""
    from naval_env.drawing.pixels import rasterise

    return np.array(rasterise(draw_svg(scenario, state, view)))


def narrate(scenario: Scenario, state: Any, events: Sequence[Event]) -> list[str]:
    """Lines to read aloud, with the dice shown. `events` must hold whole orders."""
    return list(_artist(scenario).narrate(scenario, state, events))
