"""95% intervals. The bootstraps are seeded, so the same games always give the same interval.

They are Bayesian bootstraps, which reweigh the seeds smoothly rather than draw them whole.
A stratum is one scenario's values, one for each seed, and every stratum counts equally.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959964
TAILS = (2.5, 97.5)
RESAMPLES = 4000
BINS = 64
"""Nearly equal values are weighed together, so a million seeds take no longer than a thousand."""

Interval = tuple[float, float]
Values = NDArray[np.float64]


def wilson(share: float, games: float) -> Interval:
    """For a share of independent games. It holds up for few games, and near 0 and 1."""
    shrink = 1 + Z_95**2 / games
    centre = (share + Z_95**2 / (2 * games)) / shrink
    margin = Z_95 * (share * (1 - share) / games + Z_95**2 / (4 * games**2)) ** 0.5 / shrink
    return max(min(centre - margin, share), 0.0), min(max(centre + margin, share), 1.0)


def resampled_means(
    strata: Sequence[Values], imagined: Sequence[float] = (), seed: int = 0
) -> Values:
    """The `imagined` values join the seeds, and together weigh as much as one of them."""
    seeds = np.concatenate(strata)
    # Strata are pooled: resampled apart, small ones would hide most of their spread.
    shares = np.concatenate([np.full(len(s), len(seeds) / len(strata) / len(s)) for s in strata])
    weights, sums = (np.histogram(seeds, BINS, weights=w)[0] for w in (shares, shares * seeds))
    filled = weights > 0
    values = np.array([*(sums[filled] / weights[filled]), *imagined])
    concentration = [*weights[filled], *(1 / len(imagined) for _ in imagined)]
    means: Values = np.random.default_rng(seed).dirichlet(concentration, RESAMPLES) @ values
    return means


def mean_interval(strata: Sequence[Values]) -> Interval:
    """Strata are resampled apart, so each needs enough seeds to show its own spread."""
    means = [resampled_means([stratum], seed=seed) for seed, stratum in enumerate(strata)]
    low, high = np.percentile(np.mean(means, axis=0), TAILS).round(12)
    return float(low), float(high)


def score_interval(strata: Sequence[Values]) -> Interval:
    """For values from 0 to 1. The low end imagines one more seed lost, and the high end one won.

    A plain bootstrap of ten wins would claim certainty. For wins and losses alone, this one is
    Clopper and Pearson's exact interval.
    """
    low, high = (
        float(np.percentile(resampled_means(strata, [extreme]), tail).round(12))
        for extreme, tail in zip((0.0, 1.0), TAILS, strict=True)
    )
    return low, high
