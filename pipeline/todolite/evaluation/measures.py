"""A steadier intent score than the paper's, whose 25 test rows per split make it noisy."""

from collections.abc import Sequence

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.preprocessing import normalize

REPEATS, FOLDS = 5, 10


def intent_accuracy(vectors: np.ndarray | None, labels: Sequence[str], seed: int) -> list[float]:
    """A ridge probe's accuracy in each of five 10-fold runs. Without vectors, the majority class's."""
    rows = [row for row, label in enumerate(labels) if label]
    classifier = DummyClassifier() if vectors is None else RidgeClassifier()
    inputs = np.zeros((len(rows), 1)) if vectors is None else normalize(vectors[rows] - vectors[rows].mean(0))
    folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=seed)
    scores = cross_val_score(classifier, inputs, [labels[row] for row in rows], cv=folds)
    return scores.reshape(REPEATS, FOLDS).mean(1).tolist()
