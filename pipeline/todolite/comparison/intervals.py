"""Means with 95% intervals, for outcomes that come in clusters whose members are alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

MIN_CLUSTERS = 3
Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def runs(owners: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Cut each owner's outcomes into runs, each about as long as the square root of the number of all.

    People write several to-dos on one matter in a row, and a model tends to get all or none of them right.
    """
    length = np.sqrt(sum(map(len, owners)))
    return [
        run for own in owners if len(own) for run in np.array_split(own, max(1, round(len(own) / length)))
    ]


def estimate(clusters: Sequence[np.ndarray], lowest: float, slack: float = 0.0) -> Estimate:
    """Return the mean of all outcomes, with a jackknife interval over the clusters that is `slack` wider.

    The mean lies between `lowest` and 1, which is also its interval if there are too few clusters.
    """
    sums, sizes = np.array([(each.sum(), len(each)) for each in clusters], float).T
    mean, count = float(sums.sum() / sizes.sum()), len(clusters)
    if count < MIN_CLUSTERS:
        return Estimate(mean, lowest, 1.0)
    without_one = (sums.sum() - sums) / (sizes.sum() - sizes)
    error = np.sqrt((count - 1) / count * ((without_one - mean) ** 2).sum())
    spread = float(t_quantile(count - 1) * error + slack)
    return Estimate(mean, max(lowest, mean - spread), min(1.0, mean + spread))


def t_quantile(freedom: int) -> float:
    """Return Student's t at 97.5%, by its Cornish-Fisher expansion: the light install has no SciPy."""
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
