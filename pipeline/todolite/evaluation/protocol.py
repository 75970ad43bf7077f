"""The paper's protocol (section 4.2), which tunes logistic regression in each trial, and a ridge probe."""

import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import normalize

from todolite.evaluation.tasks import Sample

STRENGTHS = [2.0**power for power in range(-5, 1)]
PERMUTATIONS = 5000  # of the significance test (appendix D)
REPEATS, FOLDS = 5, 10


class Answers(NamedTuple):
    """What a classifier says about a trial's test sample."""

    predicted: np.ndarray
    confidence: np.ndarray  # in the last class, which is a detection task's positive one


def probe(vectors: np.ndarray, samples: Sequence[Sample], is_detection: bool, tuned: bool = True) -> Answers:
    """Return the answers of the classifier that is best on validation, or if not `tuned`, of the first."""
    seen = vectors[np.unique(samples[0].rows)]
    # The grid is fixed, so every encoder meets it at the same scale.
    centre, scale = seen.mean(0), (seen - seen.mean(0)).std() or 1
    train, validation, test = (features((vectors[sample.rows] - centre) / scale) for sample in samples)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        grid = _grid(len(set(samples[0].labels))) if tuned else [LogisticRegression(C=STRENGTHS[0], tol=1e-3)]
        fitted = [each.fit(train, samples[0].labels) for each in grid]
    best = max(fitted, key=lambda each: headline(each.predict(validation), samples[1].labels, is_detection))
    return _answers(best, test)


def intent_outcomes(vectors: np.ndarray, labels: Sequence[object], seed: int) -> np.ndarray:
    """Return whether a ridge classifier gets each labelled row right, in each of five 10-fold runs."""
    rows = [row for row, label in enumerate(labels) if label]
    inputs = normalize(vectors[rows] - vectors[rows].mean(0)).astype(float)
    inputs -= inputs.mean(0)
    _, truth = np.unique(np.array(labels)[rows], return_inverse=True)
    targets = np.eye(truth.max() + 1)[truth]
    # One fit on all the rows gives each fold's errors exactly, through I - H, where H is the hat matrix.
    residual_maker = np.linalg.inv(inputs @ inputs.T + np.eye(len(rows))) - 1 / len(rows)
    residuals, outcomes = residual_maker @ targets, np.zeros((REPEATS, len(rows)), bool)
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=np.random.RandomState(seed))
    for run in outcomes:
        for _, fold in folds.split(inputs, truth):
            errors = np.linalg.solve(residual_maker[np.ix_(fold, fold)], residuals[fold])
            run[fold] = (targets[fold] - errors).argmax(1) == truth[fold]
    return outcomes


def majority(samples: Sequence[Sample]) -> Answers:
    return _answers(DummyClassifier().fit(*samples[0]), samples[2].rows)


def features(vectors: np.ndarray) -> np.ndarray:
    """Of each row's one to-do, its vector; of a pair, both vectors, their product and their difference."""
    if vectors.shape[1] == 1:
        return vectors[:, 0]
    first, second = vectors[:, 0], vectors[:, 1]
    return np.hstack([first, second, first * second, first - second])


def headline(predicted: np.ndarray, labels: np.ndarray, is_detection: bool) -> np.ndarray:
    """Return F1 or accuracy."""
    return _ratio(_terms(predicted, labels, is_detection).sum(0))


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
    one, other = (_terms(each, labels, is_detection) for each in (first, second))
    # Rows that a swap changes alike are drawn together: so many of them are swapped.
    changes, counts = np.unique(other - one, axis=0, return_counts=True)
    swapped = np.random.default_rng(0).binomial(counts, 0.5, (1 + PERMUTATIONS, len(counts)))
    swapped[0] = 0
    gaps = abs(_ratio(one.sum(0) + swapped @ changes) - _ratio(other.sum(0) - swapped @ changes))
    return float((gaps >= gaps[0] - 1e-12).mean())


def _terms(predicted: np.ndarray, labels: np.ndarray, is_detection: bool) -> np.ndarray:
    """Return what each row adds to the numerator and to the denominator of F1 or accuracy."""
    if is_detection:
        return np.column_stack([2 * predicted * labels, predicted.astype(int) + labels])
    return np.column_stack([predicted == labels, np.ones(len(labels), int)])


def _ratio(sums: np.ndarray) -> np.ndarray:
    return sums[..., 0] / np.maximum(1, sums[..., 1])


def _grid(classes: int) -> Iterator[ClassifierMixin]:
    for strength in STRENGTHS:
        yield LogisticRegression(C=strength)
    for strength in STRENGTHS:
        sparse = LogisticRegression(C=strength, l1_ratio=1, solver="liblinear", tol=1e-2, random_state=0)
        yield OneVsRestClassifier(sparse) if classes > 2 else sparse
    yield LogisticRegression(C=np.inf)


def _answers(classifier: ClassifierMixin, inputs: np.ndarray) -> Answers:
    return Answers(classifier.predict(inputs), classifier.predict_proba(inputs)[:, -1])
