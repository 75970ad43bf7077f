"""Whether an encoder sees what an owner sees: three measures on one owner's lists, each resampled."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from sklearn.preprocessing import normalize

from todolite.core.catch_alls import names_a_subject
from todolite.evaluation.resampling import resampled_mean

Todo = tuple[str, str]  # a description and its list
Embed = Callable[[Sequence[str]], np.ndarray]  # texts with no list, to vectors
MIN_LIST, MIN_LISTS, MIN_TODOS = 4, 3, 30  # what the measures need of an owner
EXAMPLES, DRAWS = 3, 20


class Owner(NamedTuple):
    """With no `known` to-dos, each `new` one is measured against the others."""

    name: str
    new: list[Todo]
    known: list[Todo]

    @classmethod
    def of(cls, name: str, new: Iterable[Todo], known: Iterable[Todo] = ()) -> Self | None:
        """Each description once, on the lists that can be measured. None if too little is left."""
        new, known = (
            [*dict(todo for todo in each if names_a_subject(todo[1])).items()] for each in (new, known)
        )
        sizes = Counter(name for _, name in (*new, *known))
        lists = {name for _, name in known or new if sizes[name] >= MIN_LIST}
        owner = cls(name, *([todo for todo in each if todo[1] in lists] for each in (new, known)))
        is_enough = owner.new and len(lists) >= MIN_LISTS and len(owner.new + owner.known) >= MIN_TODOS
        return owner if is_enough else None

    def texts(self) -> list[str]:
        return [text for column in zip(*self.new, *self.known, strict=True) for text in dict.fromkeys(column)]


def list_measures(owner: Owner, embed: Embed) -> dict[str, np.ndarray]:
    descriptions, lists = zip(*owner.new, *owner.known, strict=True)
    names, labels = np.unique(lists, return_inverse=True)
    raw = normalize(embed([*descriptions, *names.tolist()]))
    vectors, queries = np.split(normalize(raw - raw[: len(labels)].mean(0)), [len(labels)])
    new, known = slice(len(owner.new)), slice(len(owner.new), None)
    if owner.known:
        neighbours = _precisions(vectors[new] @ vectors[known].T, labels[new, None] == labels[known])
        filing = resampled_mean(_file(vectors[new], vectors[known], labels[known]) == labels[new])
    else:
        others = ~np.eye(len(labels), dtype=bool)
        pairs = (vectors @ vectors.T, labels[:, None] == labels)
        neighbours = _precisions(*(each[others].reshape(len(labels), -1) for each in pairs))
        filing = _few_shot_filing(vectors, labels)
    asked = np.unique(labels[new])
    search = _precisions(queries[asked] @ vectors[new].T, asked[:, None] == labels[new])
    scores = {"neighbours": resampled_mean(neighbours), "filing": filing, "search": resampled_mean(search)}
    return scores | {"mean": np.mean(list(scores.values()), 0)}


def _precisions(scores: np.ndarray, relevant: np.ndarray) -> np.ndarray:
    """Each row's average precision. Ties are broken at random, so that the rows' order gives nothing away."""
    shuffled = np.random.default_rng(0).permutation(scores.shape[1])
    hits = np.take_along_axis(relevant, shuffled[np.argsort(-scores[:, shuffled], 1, kind="stable")], 1)
    return (hits * hits.cumsum(1) / np.arange(1, hits.shape[1] + 1)).sum(1) / hits.sum(1)


def _file(vectors: np.ndarray, examples: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The list with the nearest centroid."""
    return (vectors @ normalize(np.eye(labels.max() + 1)[labels].T @ examples).T).argmax(1)


def _few_shot_filing(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Balanced accuracy, from a few random examples of each list."""
    random, recalls = np.random.default_rng(0), []
    members = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    for _ in range(DRAWS):
        shown = np.concatenate([random.choice(rows, EXAMPLES, replace=False) for rows in members])
        right = _file(vectors, vectors[shown], labels[shown]) == labels
        recalls.append([right[np.setdiff1d(rows, shown)].mean() for rows in members])
    return resampled_mean(np.mean(recalls, 0))
