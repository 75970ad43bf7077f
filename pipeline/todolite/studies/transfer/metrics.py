"""The poster's five metrics. A row's topic is its first sequence."""

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.params import TransferMetric
from todolite.studies.transfer.tasks import Task

STANCES = {"favor", "favour", "against"}


def score(metric: TransferMetric, truth: np.ndarray, answers: np.ndarray, topics: np.ndarray) -> float:
    labels = np.unique(truth)
    match metric:
        case "accuracy":
            return float(np.mean(truth == answers))
        case "macro_f1":
            return _mean_f1(truth, answers, labels)
        case "favour_against_f1":
            return _mean_f1(truth, answers, np.array([each for each in labels if each.lower() in STANCES]))
        case "topic_recall":
            return _by_topic_and_class(truth == answers, truth, topics)
        case "topic_mae":
            return _by_topic_and_class(abs(truth.astype(float) - answers.astype(float)), truth, topics)


def as_loss(metric: str, value: float) -> float:
    return value if metric == "topic_mae" else -value


def check_labels(task: Task, metric: TransferMetric) -> None:
    fix = f"Change `transfer.tasks.{task.name}.metric` in params.yaml."
    digits = (label.removeprefix("-").replace(".", "", 1) for label in task.labels)
    if metric == "topic_mae" and not all(map(str.isdigit, digits)):
        raise TodoliteError(f"{metric} needs labels that are numbers, and {task.name} has others. {fix}")
    held_out = ({pair.label.lower() for pair in part} for part in (task.dev, task.test))
    if metric == "favour_against_f1" and any(map(STANCES.isdisjoint, held_out)):
        raise TodoliteError(
            f"{metric} needs the labels favour and against, and {task.name} has others. {fix}"
        )


def _mean_f1(truth: np.ndarray, answers: np.ndarray, labels: np.ndarray) -> float:
    is_true, is_said = truth == labels[:, None], answers == labels[:, None]
    return float(np.mean(2 * (is_true & is_said).sum(1) / (is_true.sum(1) + is_said.sum(1))))


def _by_topic_and_class(outcomes: np.ndarray, truth: np.ndarray, topics: np.ndarray) -> float:
    """The mean over topics, of the mean over the classes that the topic has."""
    means = []
    for rows in (topics == topic for topic in np.unique(topics)):
        means.append(np.mean([outcomes[rows & (truth == each)].mean() for each in np.unique(truth[rows])]))
    return float(np.mean(means))
