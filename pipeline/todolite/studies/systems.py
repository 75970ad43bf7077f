"""Search, duplicates and list suggestion, by todolite's commands or by a peer's cosines."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.metrics import precision_recall_curve

from todolite.evaluation.tasks import Encode
from todolite.starter.users.invented import Todo, User, todos_of
from todolite.studies.bags_of_words import tfidf
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.duplicates.find import THRESHOLD, find_duplicates
from todolite.todos.search import SearchIndex
from todolite.todos.suggest.lists import Lists


class Commands:
    def __init__(self, model: CalibratedEncoder, encode: Encode) -> None:
        """`encode` is the model's own, with a cache."""
        self._model, self._encode = model, encode

    def search(self, todos: Sequence[Todo], queries: Sequence[str]) -> np.ndarray:
        """A row of scores for each query."""
        index = SearchIndex(self._model, todos, self._encode(*zip(*todos, strict=True)))
        return np.array([-index.rank(query).order.argsort() for query in queries])

    def duplicates(self, todos: Sequence[Todo]) -> set[tuple[int, int]]:
        vectors, people = self._encode(*zip(*todos, strict=True)), [range(len(todos))]
        return {pair[:2] for pair in find_duplicates(self._model, todos, vectors, people, THRESHOLD)}

    def file(self, known: Sequence[Todo], new: Sequence[str]) -> Sequence[tuple[str | None, float]]:
        """Each new to-do's best list, and the confidence in it."""
        return list(map(Lists(self._model, known, self._bare).best, new, self._bare(new)))

    def _bare(self, texts: Sequence[str]) -> np.ndarray:
        return self._encode(texts, [""] * len(texts))


class Cosines:
    """A peer reads list names in search alone, and files by centroid: these did best on validation data."""

    def __init__(self, fit: Callable[[Sequence[Todo]], Encode], validation: Sequence[User]) -> None:
        """`fit` gives the encoder for one person's to-dos. The threshold is the one with the best F1."""
        self._fit, cosines, truth = fit, [], []
        for user in validation:
            pairs, scores = self._pairs(todos_of([user]))
            cosines += scores
            truth += [pair in user.duplicates for pair in pairs]
        precision, recall, thresholds = precision_recall_curve(truth, cosines)
        self._threshold = thresholds[(precision * recall / (precision + recall).clip(min=1e-9))[:-1].argmax()]

    def search(self, todos: Sequence[Todo], queries: Sequence[str]) -> np.ndarray:
        encode = self._fit(todos)
        return _bare(encode, queries) @ unit(encode(*zip(*todos, strict=True))).T

    def duplicates(self, todos: Sequence[Todo]) -> set[tuple[int, int]]:
        return {pair for pair, cosine in zip(*self._pairs(todos), strict=True) if cosine >= self._threshold}

    def file(self, known: Sequence[Todo], new: Sequence[str]) -> Sequence[tuple[str | None, float]]:
        encode, lists = self._fit(known), np.array([name for _, name in known])
        names, vectors = np.unique(lists), _bare(encode, [text for text, _ in known])
        cosines = _bare(encode, new) @ unit(np.array([vectors[lists == name].mean(0) for name in names])).T
        return list(zip(names[cosines.argmax(1)], cosines.max(1), strict=True))

    def _pairs(self, todos: Sequence[Todo]) -> tuple[list[tuple[int, int]], list[float]]:
        vectors, upper = _bare(self._fit(todos), [text for text, _ in todos]), np.triu_indices(len(todos), 1)
        pairs = list(zip(*(side.tolist() for side in upper), strict=True))
        return pairs, (vectors @ vectors.T)[upper].tolist()


System = Commands | Cosines


def fit_tfidf(todos: Sequence[Todo], characters: bool) -> Encode:
    options = {"analyzer": "char_wb", "ngram_range": (3, 5)} if characters else {}
    return tfidf([text for text, _ in todos], [name for _, name in todos], **options)


def _bare(encode: Encode, texts: Sequence[str]) -> np.ndarray:
    return unit(encode(texts, [""] * len(texts)))
