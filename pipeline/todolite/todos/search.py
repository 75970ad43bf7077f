"""Rank to-dos for a query: its own wording first, and then its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from todolite.core.grouping import grouped
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.scoring import Features, overlap, probabilities
from todolite.todos.wording import STEM, likeness, words

MATCHES = ("exact", "words", "near", "list", "meaning")  # from the strongest
FEEDBACK = 3  # the best few to-dos show what the query means in this person's words


class Ranking(NamedTuple):
    order: np.ndarray
    matches: np.ndarray  # each to-do's place in MATCHES
    scores: np.ndarray


class SearchIndex:
    def __init__(
        self, model: CalibratedEncoder, todos: Sequence[tuple[str, str]], vectors: np.ndarray
    ) -> None:
        descriptions, lists = [todo[0] for todo in todos], [todo[1] for todo in todos]
        self._model, self._descriptions = model, np.array(descriptions, object)
        self._meanings, self._facets = model.meanings(vectors), model.facets(vectors)
        self._in_description, self._in_list = _rows_by_word(descriptions), _rows_by_word(lists)
        self._common = model.common_words(self._in_description.keys() | self._in_list.keys())

    def rank(self, query: str) -> Ranking:
        features, matches = self.features(query)
        scores = probabilities(features, self._model.calibration["search"])
        return Ranking(np.lexsort((-scores, matches)), matches, scores)

    def features(self, query: str) -> tuple[Features, np.ndarray]:
        own, listed = (self._found(query, rows) for rows in (self._in_description, self._in_list))
        weakest, weakest_with_list = own.min(1), np.maximum(own, listed).min(1)
        tiers = [self._descriptions == query, weakest >= STEM, weakest > 0, weakest_with_list >= STEM]
        # A query may read like a to-do or like the name of a list, so it is shown as both.
        vector = self._model.encode([query], [query])
        cosines = self._meanings @ self._model.meanings(vector)[0]
        best = np.argsort(-cosines - own.mean(1) / 3)[:FEEDBACK]
        features = {
            "cosine": cosines,
            "feedback": self._meanings @ unit(self._meanings[best].sum(0)),
            "words": own.mean(1),
            "list_words": listed.mean(1),
            **{name: overlap(self._facets[name], each) for name, each in self._model.facets(vector).items()},
        }
        return features, np.select(tiers, list(range(len(tiers))), MATCHES.index("meaning"))

    def _found(self, query: str, rows_by_word: dict[str, list[int]]) -> np.ndarray:
        """How well each to-do holds each word of the query."""
        typed = words(query)
        found, common = np.zeros((len(self._descriptions), len(typed))), self._model.common_words(typed)
        common |= self._common
        for at, each in enumerate(typed):
            for word, rows in rows_by_word.items():
                if score := likeness(each, word, common):
                    found[rows, at] = found[rows, at].clip(min=score)
        return found


def _rows_by_word(texts: Sequence[str]) -> dict[str, list[int]]:
    return grouped((word, row) for row, text in enumerate(texts) for word in words(text))
