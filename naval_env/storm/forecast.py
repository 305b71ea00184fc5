"""The figures that `naval forecast` reports for a storm."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.battle.terms import PartSlot
from naval_env.storm.state import WHOLE
from naval_env.storm.terms import BANDS, PHASES, Band, Fate, Phase


def measures(states: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """One value for each finished game.

    A result's figure is its share of that phase's segments, and NaN if none was played. What is
    left at the end is NaN for a ship that was lost.
    """
    passage, vessel = states["passage"], states["ship"]["vessel"]
    lost = passage["fate"] != Fate.AFLOAT
    figures: dict[str, NDArray[Any]] = {"ship_lost": lost}
    results = passage["results"].reshape(-1, PHASES, BANDS)
    played = results.sum(axis=2)
    for phase in Phase:
        segments = np.where(played[:, phase] > 0, played[:, phase], np.nan)
        for band in reversed(Band):
            figures[f"{phase.name}_{band.name}_odds".lower()] = results[:, phase, band] / segments
    at_the_end = {
        "hull_left": vessel["parts"]["hp"][:, PartSlot.HULL],
        "crew_left": states["ship"]["crew"],
        "crew_wounded": passage["wounded"]["count"],
        "crew_quality": vessel["crew_quality"],
        "cargo_share": passage["cargo"] / WHOLE,
        "distance": passage["distance"] / WHOLE,
        "miles_off_course": passage["miles_off_course"],
    }
    return figures | {name: np.where(lost, np.nan, left) for name, left in at_the_end.items()}
