"""The figures that a forecast of a chase reports."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.chase.state import Ending

_ODDS = {
    "quarry_caught": (Ending.GRAPPLED, Ending.SURRENDERED),
    "quarry_sunk": (Ending.SUNK, Ending.BOTH_SUNK),
    "quarry_escapes": (Ending.ESCAPED, Ending.OUTLASTED),
    "pursuer_lost": (Ending.PURSUER_SURRENDERED, Ending.PURSUER_SUNK, Ending.BOTH_SUNK),
}


def measures(states: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """One value for each finished game."""
    return {name: np.isin(states["ending"], endings) for name, endings in _ODDS.items()}
