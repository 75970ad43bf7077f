"""The paper's protocol (section 4.2): logistic regression, tuned by grid search in each trial."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_fscore_support
from sklearn.multiclass import OneVsRestClassifier

from todolite.evaluation.tasks import Sample

STRENGTHS = [2.0**power for power in range(-5, 1)]
PERMUTATIONS = 5000  # of the significance test (appendix D)


class Answers(NamedTuple):
    """What a classifier says about a trial's test sample."""

    predicted: np.ndarray
    confidence: np.ndarray  # in the last class, which is a detection task's positive one


def probe(vectors: np.ndarray, samples: Sequence[Sample], is_detection: bool) -> Answers:
    """The answers of the classifier that is best on validation."""
    seen = vectors[np.unique(samples[0].rows)]
    # The grid is fixed, so every encoder meets it at the same scale.
    centre, scale = seen.mean(0), (seen - seen.mean(0)).std() or 1
    train, validation, test = (features((vectors[sample.rows] - centre) / scale) for sample in samples)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [each.fit(train, samples[0].labels) for each in _grid(len(set(samples[0].labels)))]
    best = max(fitted, key=lambda each: headline(each.predict(validation), samples[1].labels, is_detection))
    return _answers(best, test)


def majority(samples: Sequence[Sample]) -> Answers:
    return _answers(DummyClassifier().fit(*samples[0]), samples[2].rows)


def features(vectors: np.ndarray) -> np.ndarray:
    """Of each row's one to-do, its vector; of a pair, both vectors, their product and their difference."""
    if vectors.shape[1] == 1:
        return vectors[:, 0]
    first, second = vectors[:, 0], vectors[:, 1]
    return np.hstack([first, second, first * second, first - second])


def headline(predicted: np.ndarray, labels: np.ndarray, is_detection: bool) -> np.ndarray:
    """F1 or accuracy, along the last axis."""
    if is_detection:
        return 2 * (predicted * labels).sum(-1) / np.maximum(1, predicted.sum(-1) + labels.sum())
    return (predicted == labels).mean(-1)


def metrics(answers: Answers, labels: np.ndarray, is_detection: bool) -> dict[str, float]:
    if not is_detection:
        return {"accuracy": (answers.predicted == labels).mean()}
    precision, recall, f1, _ = precision_recall_fscore_support(
        labels, answers.predicted, average="binary", zero_division=0
    )
    ranking = average_precision_score(labels, answers.confidence)
    return {"f1": f1, "precision": precision, "recall": recall, "average_precision": ranking}


def p_value(first: np.ndarray, second: np.ndarray, labels: np.ndarray, is_detection: bool) -> float:
    """How often swapping two systems' predictions, row by row, leaves their scores at least as far apart."""
    codes = np.unique(np.stack([first, second, labels]), return_inverse=True)[1].reshape(3, -1)
    first, second, labels = codes.astype(np.int16)
    swapped = np.random.default_rng(0).integers(2, size=(1 + PERMUTATIONS, len(labels)), dtype=bool)
    swapped[0] = False
    one, other = (
        headline(np.where(swapped, *pair), labels, is_detection)
        for pair in ((second, first), (first, second))
    )
    gaps = abs(one - other)
    return float((gaps >= gaps[0] - 1e-12).mean())


def _grid(classes: int) -> Iterator[ClassifierMixin]:
    for strength in STRENGTHS:
        yield LogisticRegression(C=strength)
    for strength in STRENGTHS:
        sparse = LogisticRegression(C=strength, l1_ratio=1, solver="liblinear", tol=1e-2, random_state=0)
        yield OneVsRestClassifier(sparse) if classes > 2 else sparse
    yield LogisticRegression(C=np.inf)


def _answers(classifier: ClassifierMixin, inputs: np.ndarray) -> Answers:
    return Answers(classifier.predict(inputs), classifier.predict_proba(inputs)[:, -1])
