"""The choice of one label or none, as a conditional logistic regression that adapts to each owner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from todolite.core.bundled import yaml_beside
from todolite.todos.filing.evidence import Features

_WEIGHTS = yaml_beside(__file__, "weights.yaml")
FEATURES = list(_WEIGHTS)
USUAL, SPREAD = np.array(list(_WEIGHTS.values()), np.float32).T
SHORTLIST = 24
LABEL_MISSING = 0.05  # each trial is repeated at this weight without its label, where the answer is none
MAX_STEPS = 20


class Choices(NamedTuple):
    """The likeliest labels of some to-dos."""

    labels: np.ndarray  # (to-dos, shortlist)
    features: np.ndarray  # (to-dos, shortlist, features)
    exists: np.ndarray  # (to-dos, shortlist)


Trial = tuple[Choices, np.ndarray]  # with each to-do's own label


def shortlisted(features: Features, exists: np.ndarray) -> Choices:
    stacked = np.stack(np.broadcast_arrays(*map(features.__getitem__, FEATURES)), -1, dtype=np.float32)
    labels = np.argsort(np.where(exists, -(stacked @ USUAL), np.inf), 1, kind="stable")[:, :SHORTLIST]
    rows = np.arange(len(labels))[:, None]
    return Choices(labels, stacked[rows, labels], exists[rows, labels])


def chances(features: np.ndarray, offered: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Take a softmax over the labels, with one more choice, a new label, that scores 0."""
    scores = np.where(offered, features @ weights, -np.inf)
    top = scores.max(1, keepdims=True).clip(min=0)
    odds = np.exp(scores - top)
    return odds / (np.exp(-top) + odds.sum(1, keepdims=True))


def adapted_weights(
    trials: Sequence[Trial], usual: np.ndarray = USUAL, spread: np.ndarray = SPREAD
) -> np.ndarray:
    """Find the likeliest weights after these trials, by Newton's method."""
    weights = usual.copy()
    for _ in range(MAX_STEPS):
        slope, curvature = (weights - usual) / spread**2, np.diag(1 / spread.astype(float) ** 2)
        for (labels, features, exists), own in trials:
            right = (labels == own[:, None]) & exists
            cases = np.stack(
                [chances(features, offered, weights) for offered in (exists, exists & ~right)], 1
            )
            shares = np.array([[1], [LABEL_MISSING]], np.float32)
            expected = cases @ features  # (to-dos, 2, features)
            weighted = ((cases * shares).sum(1)[..., None] * features).reshape(-1, len(weights))
            slope += weighted.sum(0) - features[right].sum(0)
            curvature += weighted.T @ features.reshape(weighted.shape)
            curvature -= np.tensordot(expected * shares, expected, ((0, 1), (0, 1)))
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1, abs(step).max() / 2)  # a long step may overshoot
        if abs(step).max() < 1e-2:
            break
    return weights
