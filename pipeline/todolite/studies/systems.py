"""Search, duplicates and list suggestion, by todolite's commands or by a peer's cosines."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from todolite.core.normalise import DEFAULT_LIST
from todolite.evaluation.tasks import Encode
from todolite.starter.users.invented import Todo, User, todos_of
from todolite.studies.bags_of_words import tfidf
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.duplicates.find import THRESHOLD, find_duplicates
from todolite.todos.search import SearchIndex
from todolite.todos.suggest.spelling_out import spell_out
from todolite.todos.todos import Todos


class Commands:
    def __init__(self, model: CalibratedEncoder, encode: Encode) -> None:
        """`encode` is the model's own, with a cache."""
        self._model, self._encode = model, encode

    def search(self, todos: Sequence[Todo], queries: Sequence[str]) -> np.ndarray:
        """A row of scores for each query."""
        index = SearchIndex(self._model, todos, self._encode(*zip(*todos, strict=True)))
        return np.array([index.rank(query).scores for query in queries])

    def duplicates(self, todos: Sequence[Todo]) -> set[tuple[int, int]]:
        return {pair[:2] for pair in find_duplicates(todos, self._model.see, THRESHOLD)}

    def file(self, known: Sequence[Todo], new: Sequence[str]) -> Sequence[tuple[str | None, float]]:
        """Each new to-do's best list, and the confidence in it."""
        todos = Todos(*zip(*known, strict=True), model=self._model)
        filed = todos.suggest(*new, min_confidence=0, lists_only=True).to_pydict()
        return list(zip(filed["suggested_list"], filed["confidence"], strict=True))

    def goals(self, todos: Sequence[Todo]) -> list[list[str]]:
        return [spell_out(self._model, *todo)["goals"] for todo in todos]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """What topics are found in."""
        return self._model.meanings(_bare(self._encode, texts))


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
        names = ["" if name == DEFAULT_LIST else name for _, name in todos]
        return _bare(encode, queries) @ unit(encode([text for text, _ in todos], names)).T

    def duplicates(self, todos: Sequence[Todo]) -> set[tuple[int, int]]:
        return {pair for pair, cosine in zip(*self._pairs(todos), strict=True) if cosine >= self._threshold}

    def file(self, known: Sequence[Todo], new: Sequence[str]) -> Sequence[tuple[str | None, float]]:
        encode, lists = self._fit(known), np.array([name for _, name in known])
        names, vectors = np.unique(lists), _bare(encode, [text for text, _ in known])
        cosines = _bare(encode, new) @ unit(np.array([vectors[lists == name].mean(0) for name in names])).T
        return list(zip(names[cosines.argmax(1)], cosines.max(1), strict=True))

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return _bare(self._fit([(text, "") for text in texts]), texts)

    def _pairs(self, todos: Sequence[Todo]) -> tuple[list[tuple[int, int]], list[float]]:
        vectors, upper = _bare(self._fit(todos), [text for text, _ in todos]), np.triu_indices(len(todos), 1)
        pairs = list(zip(*(side.tolist() for side in upper), strict=True))
        return pairs, (vectors @ vectors.T)[upper].tolist()


class RegressionAndRules(Cosines):
    """A peer that files by logistic regression, and has todolite's own rules for duplicates."""

    def duplicates(self, todos: Sequence[Todo]) -> set[tuple[int, int]]:
        def see(some: Sequence[Todo]) -> list[Seen]:
            return [Seen(vector, {}) for vector in self.embed([text for text, _ in some])]

        return {pair[:2] for pair in find_duplicates(todos, see, THRESHOLD)}

    def file(self, known: Sequence[Todo], new: Sequence[str]) -> Sequence[tuple[str | None, float]]:
        texts, lists = zip(*known, strict=True)
        regression = LogisticRegression(C=100, max_iter=300).fit(self.embed(texts), lists)
        chances = regression.predict_proba(self.embed(new))
        return list(zip(regression.classes_[chances.argmax(1)], chances.max(1), strict=True))


System = Commands | Cosines


def fit_tfidf(todos: Sequence[Todo], characters: bool) -> Encode:
    options = {"analyzer": "char_wb", "ngram_range": (3, 5)} if characters else {}
    return tfidf([text for text, _ in todos], [name for _, name in todos], **options)


def _bare(encode: Encode, texts: Sequence[str]) -> np.ndarray:
    return unit(encode(texts, [""] * len(texts)))
