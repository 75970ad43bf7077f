"""Probe several encoders on the same trials."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from todolite.core.progress import cores, progress
from todolite.core.workers import in_processes
from todolite.evaluation.protocol import intent_outcomes, majority, metrics, p_value, probe
from todolite.evaluation.tasks import Encode, ProbeSet, Task, draw_trial
from todolite.params import ProbeParams

Scores = list[dict[str, Any]]


@threadpool_limits.wrap(1, "blas")  # the last digits would vary with the threads
def compare(
    sets: Sequence[ProbeSet], encoders: Mapping[str, Encode], params: ProbeParams, tuned: bool = True
) -> pa.Table:
    """Return a row for each data set, task, trial, encoder and metric.

    A `p_value` compares with the first encoder. `tuned` is the paper's protocol, with its grid search.
    """
    jobs = []
    for todos in sets:
        vectors = {name: encode(todos.descriptions, todos.lists) for name, encode in encoders.items()}
        for task in todos.tasks:
            if task.name == "intent" and todos.origin != "user":
                jobs.append(partial(_cross_validated, todos, task, vectors, params))
            jobs += [
                partial(_trial, todos, task, vectors, trial, params, tuned) for trial in range(params.splits)
            ]
    workers = cores() if tuned else 1  # which take longer to start than the quick trials do to run
    trials = progress(in_processes(jobs, workers), "probing", "trials", len(jobs))
    return pa.Table.from_pylist([row for rows in trials for row in rows])


def score_rows(todos: ProbeSet, task: Task, trial: int, encoder: str, scores: Mapping[str, float]) -> Scores:
    where = {"labels": todos.origin, "dataset": todos.name, "task": task.name}
    return [
        where | {"metric": metric, "encoder": encoder, "trial": trial, "score": float(score)}
        for metric, score in scores.items()
    ]


def _trial(
    todos: ProbeSet,
    task: Task,
    vectors: Mapping[str, np.ndarray],
    trial: int,
    params: ProbeParams,
    tuned: bool,
) -> Scores:
    samples = draw_trial(todos, task, params, trial)
    answers = {name: probe(each, samples, task.is_detection, tuned) for name, each in vectors.items()}
    answers["majority"] = majority(samples)
    first, labels, rows = next(iter(answers.values())), samples[2].labels, []
    for name, each in answers.items():
        scores = metrics(each, labels, task.is_detection)
        if each is not first:
            scores["p_value"] = p_value(first.predicted, each.predicted, labels, task.is_detection)
        rows += score_rows(todos, task, trial, name, scores)
    return rows


def _cross_validated(
    todos: ProbeSet, task: Task, vectors: Mapping[str, np.ndarray], params: ProbeParams
) -> Scores:
    # With nothing to tell the rows apart, the probe answers with the commonest class.
    blank = np.zeros((len(task.labels), 1))
    return [
        row
        for encoder, each in {**vectors, "majority": blank}.items()
        for trial, outcomes in enumerate(intent_outcomes(each, task.labels, params.seed))
        for row in score_rows(todos, task, trial, encoder, {"ridge_cv_accuracy": outcomes.mean()})
    ]
