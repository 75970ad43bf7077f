"""The poster's five metrics. A row's topic is its first sequence."""

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from todolite.core.errors import TodoliteError
from todolite.params import TransferMetric
from todolite.studies.transfer.tasks import Task

STANCES = {"favor", "favour", "against"}


def score(metric: TransferMetric, truth: np.ndarray, answers: np.ndarray, topics: np.ndarray) -> float:
    match metric:
        case "accuracy":
            return float(np.mean(truth == answers))
        case "macro_f1" | "favour_against_f1":
            labels = [each for each in np.unique(truth) if metric == "macro_f1" or each.lower() in STANCES]
            return float(f1_score(truth, answers, labels=labels, average="macro"))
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


def _by_topic_and_class(outcomes: np.ndarray, truth: np.ndarray, topics: np.ndarray) -> float:
    """The mean over topics, of the mean over the classes that the topic has."""
    return float(pd.Series(outcomes).groupby([topics, truth]).mean().groupby(level=0).mean().mean())
