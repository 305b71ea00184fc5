"""Exact odds of the speed roll, for observations and the shaping potential."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from naval_env.chase.state import Band
from naval_env.compiler import rule

SPEED_DIE = 10
MOST_DICE = 20


def _higher() -> NDArray[np.float64]:
    """By one ship's dice and the other's, the chance that the first rolls higher."""
    totals = np.zeros((MOST_DICE + 1, SPEED_DIE * MOST_DICE + 1))
    totals[0, 0] = 1
    die = np.r_[0, np.full(SPEED_DIE, 1 / SPEED_DIE)]
    for count in range(MOST_DICE):
        totals[count + 1] = np.convolve(totals[count], die)[: totals.shape[1]]
    below = np.cumsum(totals, axis=1) - totals
    return np.asarray((totals[:, None] * below[None]).sum(axis=-1))


def _catch(higher: NDArray[np.float64]) -> NDArray[np.float64]:
    """The gambler's ruin: boarding range before escaping range, if one closes and one opens."""
    steps = int(Band.ESCAPING)
    paths = np.stack([higher**n * higher.T ** (steps - 1 - n) for n in range(steps)], axis=-1)
    paths[0, 0] = 1
    onward = np.cumsum(paths[..., ::-1], axis=-1)[..., ::-1]
    return np.concatenate([onward / onward[..., :1], np.zeros((*higher.shape, 1))], axis=-1)


_HIGHER = _higher().astype(np.float32)
_CATCH = np.ascontiguousarray(_catch(_higher()), np.float32)


@rule
def odds_higher(dice: int, other: int) -> float:
    return float(_HIGHER[min(dice, MOST_DICE), min(other, MOST_DICE)])


@rule
def odds_of_catch(pursuer_dice: int, quarry_dice: int, band: int) -> float:
    return float(_CATCH[min(pursuer_dice, MOST_DICE), min(quarry_dice, MOST_DICE), band])
