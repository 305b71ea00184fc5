"""One thing that could be done next, as a DM is told it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from naval_agents.search.playouts import ROWS
from naval_env.battle.orders import Order

SEEDS = np.arange(ROWS) + (1 << 62)
"""Every option is tried with these, so that figures are comparable and do not waver."""


@dataclass(frozen=True)
class Option:
    actions: tuple[int, ...]
    """Its verb, and any target and aim that the game will ask for."""
    order: Order | None
    """The same as a battle's Order. None in the other games."""
    text: str
    reason: str
    win_chance: float
    """The deciding side's, after it. In a storm, to stay afloat; on a voyage, to arrive."""


def percent(share: float) -> str:
    return f"{share:.0%}"
