"""Reading a batch of battle observations by field name."""

from __future__ import annotations

from torch import Tensor

from naval_env.battle.observation import Observation
from naval_env.records import named_slices

SLICES = named_slices(Observation)


def width(name: str) -> int:
    return int(SLICES[name].stop - SLICES[name].start)


def slots(observation: Tensor, name: str) -> Tensor:
    """[batch, slot, field], for a list of slots such as 'foes'."""
    return observation[:, SLICES[name]].reshape(
        -1, width(name) // width(f"{name}.0"), width(f"{name}.0")
    )


def field(rows: Tensor, slot: str, name: str) -> Tensor:
    """One number from rows that each hold a whole `slot`, such as 'foes.0' or 'deck'."""
    return rows[..., SLICES[f"{slot}.{name}"].start - SLICES[slot].start]


def number(observation: Tensor, name: str, index: int = 0) -> Tensor:
    return observation[:, SLICES[name].start + index]
