"""The paper's protocol (section 4.2): logistic regression, tuned by grid search in each trial."""

import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_fscore_support
from sklearn.multiclass import OneVsRestClassifier

from todolite.evaluation.tasks import Sample

STRENGTHS = [2.0**power for power in range(-5, 1)]


def probe(vectors: np.ndarray, samples: Sequence[Sample], is_detection: bool) -> dict[str, float]:
    """Test scores of the classifier that is best on validation."""
    seen = vectors[np.unique(samples[0].rows)]
    # The grid is fixed, so every encoder meets it at the same scale.
    vectors = (vectors - seen.mean(0)) / ((seen - seen.mean(0)).std() or 1)
    (train, train_labels), validation, test = ((features(vectors, rows), labels) for rows, labels in samples)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = [classifier.fit(train, train_labels) for classifier in _grid(len(set(train_labels)))]
    best = max(fitted, key=lambda classifier: _headline(classifier, *validation, is_detection))
    return _scores(best, *test, is_detection)


def majority(samples: Sequence[Sample], is_detection: bool) -> dict[str, float]:
    return _scores(DummyClassifier().fit(*samples[0]), *samples[2], is_detection)


def features(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A to-do's vector; for a pair, both vectors, their product and their difference."""
    if rows.shape[1] == 1:
        return vectors[rows[:, 0]]
    first, second = vectors[rows[:, 0]], vectors[rows[:, 1]]
    return np.hstack([first, second, first * second, first - second])


def _grid(classes: int) -> Iterator[ClassifierMixin]:
    for strength in STRENGTHS:
        yield LogisticRegression(C=strength)
    for strength in STRENGTHS:
        sparse = LogisticRegression(C=strength, l1_ratio=1, solver="liblinear", tol=1e-2, random_state=0)
        yield OneVsRestClassifier(sparse) if classes > 2 else sparse
    yield LogisticRegression(C=np.inf)


def _headline(
    classifier: ClassifierMixin, inputs: np.ndarray, labels: np.ndarray, is_detection: bool
) -> float:
    predicted = classifier.predict(inputs)
    if is_detection:
        return 2 * (predicted & labels).sum() / max(1, predicted.sum() + labels.sum())
    return (predicted == labels).mean()


def _scores(
    classifier: ClassifierMixin, inputs: np.ndarray, labels: np.ndarray, is_detection: bool
) -> dict[str, float]:
    if not is_detection:
        return {"accuracy": classifier.score(inputs, labels)}
    precision, recall, f1, _ = precision_recall_fscore_support(
        labels, classifier.predict(inputs), average="binary", zero_division=0
    )
    ranking = average_precision_score(labels, classifier.predict_proba(inputs)[:, -1])
    return {"f1": f1, "precision": precision, "recall": recall, "average_precision": ranking}
