"""The losses that a forecast of a battle reports."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from naval_env.battle.terms import Kind, PartSlot, Status
from naval_env.game import Side


def agents_of(battles: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """A row of agents for each battle, and which of its slots are in use."""
    counts = battles["count"]["agents"]
    return battles["agents"][:, : counts.max()], np.arange(counts.max()) < counts[:, None]


def _total(values: NDArray[Any], among: NDArray[np.bool_]) -> NDArray[np.float64]:
    return np.where(among.any(axis=1), (values * among).sum(axis=1), np.nan)


def losses(battles: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """One value for each finished game. It is NaN for a side that had no such thing to lose.

    A ship is lost if it sinks, strikes, is taken or is abandoned. Crew are counted before any of
    them recover.
    """
    figures: dict[str, NDArray[Any]] = {}
    (agents, used), rows = agents_of(battles), np.arange(len(battles))[:, None]
    status = agents["status"]
    out = (status > Status.ACTIVE) & (status != Status.ESCAPED)
    hulls = battles["vessels"]["parts"][:, :, PartSlot.HULL][rows, agents["vessel"]]
    hull_lost = np.where(status == Status.LOST, hulls["max_hp"], hulls["max_hp"] - hulls["hp"])
    each = battles["blocks"]["creature_hp"][rows, agents["block"]].clip(min=1)
    fallen = -(-agents["max_hp"] // each) + -agents["hp"] // each
    for side in (Side.RED, Side.BLUE):
        ships, units, monsters = (
            used & (agents["side"] == side) & (agents["kind"] == kind) & (status != Status.UNUSED)
            for kind in (Kind.VESSEL, Kind.UNIT, Kind.MONSTER)
        )
        lost = {
            "ships_lost": _total(out, ships),
            "hull_points_lost": _total(hull_lost, ships),
            "crew_lost": _total(fallen, units),
            "monsters_lost": _total(out, monsters),
        }
        figures |= {f"{side.name.lower()}_{name}": each for name, each in lost.items()}
    return figures
