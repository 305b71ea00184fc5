"""Any game as plain text: a picture of it, and the account of what happened."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from naval_env.drawing.outcome import describe_aftermath
from naval_env.events import Event
from naval_env.game import Scenario

__all__ = ["describe_aftermath", "draw_text", "narrate"]


def _artist(scenario: Scenario) -> Any:
    """Each game has a module of its own name here."""
    return import_module(f"{__name__}.{scenario.game.name}")


def draw_text(scenario: Scenario, state: Any) -> str:
    """In ASCII, within 80 columns."""
    return str(_artist(scenario).draw_text(scenario, state))


def narrate(scenario: Scenario, state: Any, events: Sequence[Event]) -> list[str]:
    """Lines to read aloud, with the dice shown. `events` must hold whole orders."""
    return list(_artist(scenario).narrate(scenario, state, events))
