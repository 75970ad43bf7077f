"""Summaries of the probe scores. Human labels, model labels and the user's are never mixed."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean, pstdev
from typing import Any, NamedTuple

import pyarrow as pa

from todolite.output.terminal import print_table

TITLES = {
    "human": "Human labels",
    "user": "Your labels",
    "model": "Model-labelled starter set (a sanity check, not a benchmark)",
}
HEADLINE_METRICS = {
    "ridge_cv_accuracy": "accuracy, ridge 5x10-fold",
    "accuracy": "accuracy",
    "f1": "F1",
    "average_precision": "average precision",
}
Probe = tuple[str, str, str, str]  # labels, dataset, task, metric


class TextTable(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]


def print_scores(probes: pa.Table) -> None:
    for title, header, rows in score_tables(probes):
        print_table(title, header, rows)


def score_tables(probes: pa.Table) -> Iterator[tuple[str, list[str], list[list[str]]]]:
    """A title, a header and rows for each origin of labels."""
    encoders, rows = probes["encoder"].unique().to_pylist(), defaultdict(list)
    for (origin, dataset, task, metric), scores in trial_scores(probes).items():
        if metric in HEADLINE_METRICS:
            cells = (short(fmean(scores[name]), pstdev(scores[name])) for name in encoders)
            rows[origin].append([dataset, task, HEADLINE_METRICS[metric], *cells])
    header = ["data", "task", "mean ± sd", *encoders]
    return ((title, header, rows[origin]) for origin, title in TITLES.items() if origin in rows)


def nested_means(probes: pa.Table) -> dict[str, Any]:
    metrics: dict[str, Any] = {}
    for (labels, dataset, task, metric), scores in trial_scores(probes).items():
        if metric != "p_value":
            tasks = metrics.setdefault(f"{labels}_labels", {}).setdefault(dataset, {})
            tasks.setdefault(task, {})[metric] = {who: round(fmean(each), 4) for who, each in scores.items()}
    return metrics


def plot_rows(probes: pa.Table) -> pa.Table:
    rows = probes.to_pandas().query("metric in ('accuracy', 'f1')")
    names = rows["dataset"] + " (" + rows["labels"] + " labels), " + rows["task"] + ": " + rows["encoder"]
    means = rows["score"].groupby(names, sort=False).agg(lambda each: round(fmean(each), 4))
    return pa.table({"probe": list(means.index), "score": list(means)})


def trial_scores(probes: pa.Table) -> dict[Probe, dict[str, list[float]]]:
    trials: dict[Probe, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in probes.to_pylist():
        trials[row["labels"], row["dataset"], row["task"], row["metric"]][row["encoder"]].append(row["score"])
    return trials


def short(score: float, spread: float | None = None) -> str:
    return " ± ".join(f"{each:.3f}".removeprefix("0") for each in (score, spread) if each is not None)


def with_margin(row: dict[str, Any]) -> str:
    """Write a row's `score` ± half of its interval."""
    return short(row["score"], (row["high"] - row["low"]) / 2)
