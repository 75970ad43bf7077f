"""Probe tasks: labelled to-dos, or pairs of them, and how each trial splits them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from todolite.params import ProbeParams

Encode = Callable[[Sequence[str], Sequence[str]], np.ndarray]  # descriptions and lists, to vectors

PARTS = ("train", "validation", "test")
LANDES_PROTOCOL = "Landes, the paper's protocol"  # a measure's name


class Sample(NamedTuple):
    rows: np.ndarray  # of to-dos: one column, or two for pairs
    labels: np.ndarray


@dataclass(frozen=True)
class Task:
    name: str
    labels: Sequence[str] | Sequence[Collection[str]]  # per to-do; empty where it has none
    pairs: bool = False  # a pair is positive if its two to-dos share a label
    positive: str | None = None  # score F1 for this class, instead of accuracy
    shares: tuple[float, float] = (0.6, 0.2)  # of train and validation
    learnt: Collection[str] = ()  # descriptions whose labels the encoder was trained on, which are no test

    @property
    def is_detection(self) -> bool:
        return self.pairs or self.positive is not None


@dataclass(frozen=True)
class ProbeSet:
    name: str
    origin: Literal["human", "model", "user"]  # of its labels
    descriptions: Sequence[str]
    lists: Sequence[str]
    tasks: Sequence[Task]
    parts: Sequence[str] = ()  # a fixed split; without one, each trial draws its own

    def task(self, name: str) -> Task:
        return next(task for task in self.tasks if task.name == name)


def draw_trial(todos: ProbeSet, task: Task, params: ProbeParams, trial: int) -> list[Sample]:
    """Train, validation and test samples. To-dos are split before they are paired."""
    random = np.random.default_rng([params.seed, trial])
    labelled = [row for row, label in enumerate(task.labels) if label]
    parts = todos.parts or _random_parts(todos.descriptions, task, labelled, random)
    samples = []
    for part, share in zip(PARTS, (*task.shares, 1 - sum(task.shares)), strict=True):
        rows = np.array([row for row in labelled if parts[row] == part], int)
        if task.pairs:
            first = random.integers(len(rows), size=round(params.pairs * share))
            second = (first + random.integers(1, len(rows), size=len(first))) % len(rows)
            chosen = np.stack([rows[first], rows[second]], 1)
            labels = np.array([not set(task.labels[a]).isdisjoint(task.labels[b]) for a, b in chosen])
        else:
            chosen, labels = rows[:, None], np.array([task.labels[row] for row in rows])
        samples.append(Sample(chosen, labels if task.positive is None else labels == task.positive))
    return samples


def _random_parts(
    descriptions: Sequence[str], task: Task, rows: list[int], random: np.random.Generator
) -> list[str]:
    """Return a split that is stratified by class, with no description in two parts."""
    strata = {descriptions[row]: "" if task.pairs else task.labels[row] for row in rows}
    texts = np.array(list(strata))
    classes = np.array(list(strata.values()))
    # Each class is spread evenly over [0, 1), so that any stretch holds its share of each.
    position = np.zeros(len(texts))
    for label in np.unique(classes):
        size = (members := classes == label).sum()
        position[members] = (random.permutation(size) + random.random()) / size
    train, known = np.rint(np.cumsum(task.shares) * len(texts)).astype(int)
    ordered = texts[np.argsort(position)].tolist()
    fair = [text for text in ordered if text not in task.learnt]
    part = dict.fromkeys(fair[max(0, len(fair) - len(texts) + known) :], "test")
    rest = [text for text in ordered if text not in part]
    part |= {text: "train" if at < train else "validation" for at, text in enumerate(rest)}
    return [part.get(description, "") for description in descriptions]


def without_lists(encode: Encode, texts: Sequence[str]) -> np.ndarray:
    return encode(texts, [""] * len(texts))
