"""The figures that a forecast of a chase reports."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.chase.state import Ending

_ODDS = {
    "quarry caught": (Ending.GRAPPLED, Ending.SURRENDERED),
    "quarry sunk": (Ending.SUNK, Ending.BOTH_SUNK),
    "quarry escapes": (Ending.ESCAPED, Ending.OUTLASTED),
    "pursuer lost": (Ending.PURSUER_SURRENDERED, Ending.PURSUER_SUNK, Ending.BOTH_SUNK),
}


def measures(states: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """One value for each finished game."""
    odds = {name: np.isin(states["ending"], endings) for name, endings in _ODDS.items()}
    return odds | {"rounds": states["round"].astype(float)}
