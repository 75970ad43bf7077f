"""Scores with bootstrap intervals.

A resampled score is an array: the score on the rows as they are, and then its value on each resample.
"""

import numpy as np

RESAMPLES = 500


def draws(rows: int) -> np.ndarray:
    """How often each resample holds each row. Every encoder meets the same ones."""
    counts = np.random.default_rng(rows).multinomial(rows, np.full(rows, 1 / rows), RESAMPLES)
    return np.vstack([np.ones(rows), counts]).astype(np.float32)


def resampled_mean(outcomes: np.ndarray) -> np.ndarray:
    return draws(len(outcomes)) @ outcomes / len(outcomes)


def average_precision(scores: np.ndarray, truth: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """scikit-learn's figure, for many rows of `counts` at once."""
    order = np.argsort(-scores)
    counts = counts[:, order]
    ends_of_ties = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    found, seen = ((counts * kept).cumsum(1)[:, ends_of_ties] for kept in (truth[order], True))
    gains = np.diff(found, prepend=0) * found / seen.clip(min=1)
    return gains.sum(1) / found[:, -1].clip(min=1)


def with_interval(resampled: np.ndarray) -> dict[str, float]:
    """The score, and the range that holds 95% of its resamples."""
    low, high = np.percentile(resampled[1:], [2.5, 97.5])
    return {"score": float(resampled[0]), "low": float(low), "high": float(high)}
