"""The choice of one label or none, as a conditional logistic regression that adapts to each owner."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from todolite.todos.filing.evidence import Features

SHORTLIST = 24
HINDSIGHT = 0.93  # weights fit the trials a little better than they do the next to-dos
DRIFT = 0.002  # log-odds that an answer loses for each to-do of lag, beyond what the trials show
UNKNOWN_LAG = 75  # undated trials are a random draw, which flatters about as much as hiding such a lag
MAX_STEPS = 20
# To-dos that are drawn like the trials lead them by so much in mean log-odds, as they see more examples.
USUAL_LEAD, MAX_SHORTFALL = 0.15, 0.5
PER_SHORTFALL, HALF_TRUSTED = 2.0, 100  # the log-odds that it costs, of which so many to-dos lose half


class Belief(NamedTuple):
    """A normal distribution over the weights."""

    weights: np.ndarray
    precision: np.ndarray


class Choices(NamedTuple):
    """The likeliest labels of some to-dos."""

    labels: np.ndarray  # (to-dos, shortlist)
    features: np.ndarray  # (to-dos, shortlist, features)
    exists: np.ndarray  # (to-dos, shortlist)


Trial = tuple[Choices, np.ndarray]  # with each to-do's own label

# Each row has a feature, its usual weight, and how owners' weights for it vary with those for each other.
PRIOR_FILE = Path(__file__).with_name("prior.tsv")
_TABLE = np.array([line.split() for line in PRIOR_FILE.read_text().splitlines()[1:]])
FEATURES: list[str] = _TABLE[:, 0].tolist()
USUAL = Belief(_TABLE[:, 1].astype(np.float32), np.linalg.inv(_TABLE[:, 2:].astype(float)))
# A confidence is rescaled from its log-odds, a bias, and the cosine of the label's nearest to-do less NEAR.
# The last catches a to-do that fits no label, which the trials of a small owner seldom show.
NEAR = 0.33
_SCALING = Belief(np.array([1, 0, 2.5], np.float32), np.diag(np.array([0.3, 0.3, 1]) ** -2))


def shortlisted(features: Features, exists: np.ndarray) -> Choices:
    stacked = np.stack(np.broadcast_arrays(*map(features.__getitem__, FEATURES)), -1, dtype=np.float32)
    labels = np.argsort(np.where(exists, -(stacked @ USUAL.weights), np.inf), 1, kind="stable")[:, :SHORTLIST]
    rows = np.arange(len(labels))[:, None]
    return Choices(labels, stacked[rows, labels], exists[rows, labels])


class Chooser:
    def __init__(self, trials: Sequence[Trial], lag: int) -> None:
        """Adapt the weights to an owner's trials, and then the confidence to how often the best was right."""
        self._weights = adapted(trials, USUAL).weights
        answers = [(self._best(choices), own) for choices, own in trials]
        drift = DRIFT * (lag if lag >= 0 else UNKNOWN_LAG)
        self._scaling = adapted(answers, _SCALING).weights * [HINDSIGHT, 1, 1] - [0, drift, 0]
        odds = [odds for best, _ in answers for odds in best.features[:, 0, 0].tolist()]
        self._expected = np.mean(odds) + USUAL_LEAD if odds else -np.inf

    def choose(self, choices: Choices) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Give each to-do's best label, the log-odds that it is right, and how far it trails the trials."""
        labels, features, _ = self._best(choices)
        return labels[:, 0], features[:, 0] @ self._scaling, self._expected - features[:, 0, 0]

    def _best(self, choices: Choices) -> Choices:
        """Leave one label for each to-do, with the features that rescale its confidence."""
        found = chances(choices.features, choices.exists, self._weights)
        best, chance = found.argmax(1)[:, None], found.max(1, keepdims=True).clip(1e-4, 1 - 1e-4)
        nearest = np.take_along_axis(choices.features[..., FEATURES.index("nearest")], best, 1)
        features = np.stack([np.log(chance / (1 - chance)), np.ones_like(chance), nearest - NEAR], -1)
        return Choices(np.take_along_axis(choices.labels, best, 1), features, np.ones(best.shape, bool))


def drift_of(shortfalls: np.ndarray) -> float:
    """Give the log-odds that each of many undated to-dos loses if, on the whole, they trail the trials.

    Those are likely to be of a later time than the examples, so even the ones that fit well are less sure.
    """
    if (others := len(shortfalls) - 1) < 1:
        return 0.0
    return PER_SHORTFALL * others / (others + HALF_TRUSTED) * shortfalls.mean().clip(0, MAX_SHORTFALL)


def chances(features: np.ndarray, offered: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Take a softmax over the labels, with one more choice, a new label, that scores 0."""
    scores = np.where(offered, features @ weights, -np.inf)
    top = scores.max(1, keepdims=True).clip(min=0)
    odds = np.exp(scores - top)
    return odds / (np.exp(-top) + odds.sum(1, keepdims=True))


def adapted(trials: Sequence[Trial], prior: Belief) -> Belief:
    """Find the likeliest weights after these trials, by Newton's method."""
    weights = prior.weights.copy()
    for _ in range(MAX_STEPS):
        slope, curvature = prior.precision @ (weights - prior.weights), prior.precision.copy()
        for (labels, features, exists), own in trials:
            weighted = chances(features, exists, weights)[..., None] * features
            expected = weighted.sum(1)
            slope += expected.sum(0) - features[(labels == own[:, None]) & exists].sum(0)
            curvature += np.tensordot(weighted, features, ((0, 1), (0, 1))) - expected.T @ expected
        step = np.linalg.solve(curvature, slope)
        weights -= step / max(1, np.sqrt(step @ prior.precision @ step) / 2)  # a long step may overshoot
        if step @ slope < 1e-2:
            break
    return Belief(weights, curvature)
