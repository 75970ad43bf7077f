"""Six measures of an encoder: four ridge probes, and two that use nothing but cosines."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from todolite.corpus.public import LatteTask, latte_tasks
from todolite.evaluation.held_out_lists import held_out_lists
from todolite.evaluation.probe_sets import landes_set, starter_set
from todolite.evaluation.protocol import intent_outcomes
from todolite.evaluation.resampling import average_precision, draws, resampled_mean, with_interval
from todolite.evaluation.tasks import Encode, ProbeSet
from todolite.params import Params
from todolite.resources.public_data import public_file
from todolite.starter.labelled import LABELLED

Part = Literal["validation", "test"]

SAMPLES, SAMPLE_SIZE = 20, 100
MIN_VOTES = 2
LOCATIONS = ("home", "work", "public")
TIMES = ("WD-morning", "WD-afternoon", "WD-evening", "WD-anytime", "WE-morning", "WE-afternoon")


class Encoded(NamedTuple):
    tasks: Sequence[LatteTask]
    vectors: np.ndarray


def measure_rows(name: str, encode: Encode, part: Part, params: Params) -> list[dict[str, Any]]:
    """Landes is a test set throughout, so the starter set's intents stand in for it in validation."""
    intents = (
        landes_set(public_file("landes", params.data.folder)) if part == "test" else starter_set(LABELLED)
    )
    return [
        {"encoder": name, "part": part, "measure": measure, **with_interval(resampled)}
        for measure, resampled in six_measures(encode, latte_tasks(params), intents, part).items()
    ]


def six_measures(
    encode: Encode, latte: Sequence[LatteTask], intents: ProbeSet, part: Part
) -> dict[str, np.ndarray]:
    """Each measure and their mean, resampled. Probes are fitted on MS-LaTTE's training part."""
    parts = [[task for task in latte if task.part == name] for name in ("train", part)]
    raw = [
        encode([task.description for task in tasks], [task.list_name for task in tasks]) for tasks in parts
    ]
    centre = raw[0].mean(0)
    train, test = (Encoded(tasks, normalize(each - centre)) for tasks, each in zip(parts, raw, strict=True))

    def centred(descriptions: Sequence[str], lists: Sequence[str]) -> np.ndarray:
        return normalize(encode(descriptions, lists) - centre)

    random, everything = np.random.default_rng(0), np.arange(len(train.tasks))
    samples = [random.permutation(everything)[:SAMPLE_SIZE] for _ in range(SAMPLES)]
    outcomes = intent_outcomes(encode(intents.descriptions, intents.lists), intents.task("intent").labels, 0)
    scores = {
        "intent": resampled_mean(outcomes.mean(0)),
        "where": _ranking(train, test, _locations, [everything]),
        "where, 100 labels": _ranking(train, test, _locations, samples),
        "when": _ranking(train, test, _times, [everything]),
        "same place": same_place(test),
        "verb in list": verb_in_list(train, test.tasks, centred, held_out_lists(part)),
    }
    return scores | {"mean": np.mean(list(scores.values()), 0)}


def same_place(todos: Encoded) -> np.ndarray:
    """How well cosine ranks first the to-dos that share a to-do's top public place."""
    votes = [task.place_votes for task in todos.tasks]
    rows = [row for row, each in enumerate(votes) if max(each.values(), default=0) >= MIN_VOTES]
    places = np.array([max(sorted(votes[row]), key=votes[row].__getitem__) for row in rows])
    similarities = todos.vectors[rows] @ todos.vectors[rows].T
    precisions = [
        average_precision(similarities[query], places == place, others[None])[0]
        for query, (place, others) in enumerate(zip(places, 1 - np.eye(len(rows)), strict=True))
        if (places == place).sum() > 1
    ]
    return resampled_mean(np.array(precisions))


def verb_in_list(
    train: Encoded, tasks: Sequence[LatteTask], encode: Encode, lists: dict[str, list[str]]
) -> np.ndarray:
    """How often "pay rent", as "rent" on "unpaid bills", is still nearest to the to-dos that pay."""
    openings = np.array([task.description.partition(" ")[0] for task in train.tasks])
    verbs = [verb for verb in lists if verb in openings]
    centroids = normalize(np.array([train.vectors[openings == verb].mean(0) for verb in verbs]))
    accuracies = []
    for at, verb in enumerate(verbs):
        texts = (task.description for task in tasks if task.description.startswith(f"{verb} "))
        if rests := [text.removeprefix(f"{verb} ") for text in texts]:
            nearest = [(encode(rests, [name] * len(rests)) @ centroids.T).argmax(1) for name in lists[verb]]
            accuracies.append(resampled_mean((np.array(nearest) == at).mean(0)))
    return np.mean(accuracies, 0)


def _ranking(
    train: Encoded, test: Encoded, labels: Callable[[LatteTask], list[bool]], samples: Sequence[np.ndarray]
) -> np.ndarray:
    """Mean average precision of a ridge probe, over the labels and over the samples that it is fitted on."""
    known, truth = (np.array(list(map(labels, each.tasks))) for each in (train, test))
    counts, precisions = draws(len(truth)), []
    for rows in samples:
        scores = Ridge().fit(train.vectors[rows], known[rows]).predict(test.vectors)
        precisions += [average_precision(*column, counts) for column in zip(scores.T, truth.T, strict=True)]
    return np.mean(precisions, 0)


def _locations(task: LatteTask) -> list[bool]:
    return [location in task.locations for location in LOCATIONS]


def _times(task: LatteTask) -> list[bool]:
    return [task.time_votes.get(time, 0) >= MIN_VOTES for time in TIMES]
