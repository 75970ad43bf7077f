"""Probe several encoders on the same trials."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from joblib import Parallel, delayed

from todolite.evaluation.measures import intent_accuracy
from todolite.evaluation.protocol import majority, probe
from todolite.evaluation.tasks import ProbeSet, Task, draw_trial
from todolite.params import ProbeParams
from todolite.progress import cores, progress

Encode = Callable[[Sequence[str], Sequence[str]], np.ndarray]
Scores = list[dict[str, Any]]


def compare(sets: Sequence[ProbeSet], encoders: Mapping[str, Encode], params: ProbeParams) -> pa.Table:
    """One row per data set, task, trial, encoder and metric."""
    jobs = []
    for todos in sets:
        vectors = {name: encode(todos.descriptions, todos.lists) for name, encode in encoders.items()}
        for task in todos.tasks:
            if task.name == "intent" and todos.origin != "user":
                jobs.append(delayed(_cross_validated)(todos, task, vectors, params))
            jobs += [delayed(_trial)(todos, task, vectors, trial, params) for trial in range(params.splits)]
    results = Parallel(cores(), return_as="generator")(jobs)
    return pa.Table.from_pylist(
        [row for rows in progress(results, "probing", "trials", len(jobs)) for row in rows]
    )


def _trial(
    todos: ProbeSet, task: Task, vectors: Mapping[str, np.ndarray], trial: int, params: ProbeParams
) -> Scores:
    samples = draw_trial(todos, task, params.pairs, np.random.default_rng([params.seed, trial]))
    scores = {name: probe(each, samples, task.is_detection) for name, each in vectors.items()}
    scores["majority"] = majority(samples, task.is_detection)
    return [
        _row(todos, task, trial, encoder, metric, score)
        for encoder, metrics in scores.items()
        for metric, score in metrics.items()
    ]


def _cross_validated(
    todos: ProbeSet, task: Task, vectors: Mapping[str, np.ndarray], params: ProbeParams
) -> Scores:
    return [
        _row(todos, task, trial, encoder, "ridge_cv_accuracy", score)
        for encoder, each in {**vectors, "majority": None}.items()
        for trial, score in enumerate(intent_accuracy(each, list(map(str, task.labels)), params.seed))
    ]


def _row(todos: ProbeSet, task: Task, trial: int, encoder: str, metric: str, score: float) -> dict[str, Any]:
    where = {"labels": todos.origin, "dataset": todos.name, "task": task.name}
    return where | {"metric": metric, "encoder": encoder, "trial": trial, "score": float(score)}
