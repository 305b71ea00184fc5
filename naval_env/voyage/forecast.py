"""The figures that a forecast of a voyage reports."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.voyage.terms import WATCHES_A_DAY, Ending


def measures(states: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """One value for each finished game."""
    ending = states["ending"]
    arrived = ending == Ending.ARRIVED
    return {
        "arrives": arrived,
        "runs_out_of_time": ending == Ending.OUT_OF_TIME,
        "ship_lost": ending > Ending.OUT_OF_TIME,
        "days_to_arrive": np.where(arrived, states["round"] / WATCHES_A_DAY, np.nan),
    }
