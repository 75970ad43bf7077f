"""Rank to-dos for a query, by wording and meaning on one scale."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from todolite.core.facets.vocabulary import facet_values
from todolite.core.grouping import grouped
from todolite.core.languages import is_foreign_script
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.scoring import Features, logits, overlap
from todolite.todos.spelling import is_english, may_slip
from todolite.todos.wording import stem, tokens, unaccented, words

# What each kind of match adds to the log-odds of being relevant by meaning.
MATCHES = {"exact": 14.0, "words": 8.0, "near": 8.0, "list": 2.0, "meaning": 0.0}
# A short word starts many others by chance, as "car" does "carrots". Such a match counts for less.
SHORT, WEAK = (3, 4), 1 / 8
SAME, STEM, PREFIX, TYPO = 1.0, 0.9, 0.8, 0.7
FEEDBACK = 3  # the best few to-dos show what the query means in this person's words

Split = Callable[[str], list[str]]  # `indexed_words`, which may be cached


class Ranking(NamedTuple):
    order: np.ndarray
    matches: np.ndarray  # each to-do's key of MATCHES
    scores: np.ndarray


def indexed_words(text: str) -> list[str]:
    return tokens(unaccented(text))


class SearchIndex:
    def __init__(
        self,
        model: CalibratedEncoder,
        todos: Sequence[tuple[str, str]],
        vectors: np.ndarray,
        split: Split = indexed_words,
    ) -> None:
        descriptions, lists = [todo[0] for todo in todos], [todo[1] for todo in todos]
        self._model, self._descriptions = model, np.array(descriptions, object)
        self._meanings, self._facets = model.meanings(vectors), model.facets(vectors)
        names: dict[str, int] = {}
        self._on_list = np.array([names.setdefault(name, len(names)) for name in lists], int)
        self._in_description, self._in_name = WordIndex(descriptions, split), WordIndex(list(names), split)

    def rank(self, query: str) -> Ranking:
        features, own, listed = self.features(query)
        tiers = [self._descriptions == query, own.min(1) >= STEM, own.min(1) > 0]
        tiers.append(np.maximum(own, listed * ~_by_chance(query, listed)).min(1) >= PREFIX)
        matches = np.select(tiers, list(MATCHES)[:-1], "meaning")
        is_weak = (matches == "near") & _by_chance(query, own).any(1)
        odds = np.select(tiers, list(MATCHES.values())[:-1]) * np.where(is_weak, WEAK, 1)
        odds += logits(features, self._model.calibration["search"])
        # A cosine of exactly 0 is that of a text that the encoder cannot read.
        order = np.argsort(-odds, kind="stable")
        order = order[((matches != "meaning") | (features["cosine"] != 0))[order]]
        return Ranking(order, matches, 1 / (1 + np.exp(-odds)))

    def features(self, query: str) -> tuple[Features, np.ndarray, np.ndarray]:
        """With how well each description, and each list's name, holds each word of the query."""
        own, listed = self._in_description.find(query), self._in_name.find(query)[self._on_list]
        # A query may read like a to-do or like the name of a list, so it is shown as both.
        vector = self._model.embed([query], [query])
        cosines = self._meanings @ self._model.meanings(vector)[0]
        best = np.argsort(-cosines - (own * ~_by_chance(query, own)).mean(1) / 3)[:FEEDBACK]
        features = {
            "cosine": cosines,
            "feedback": self._meanings @ unit(cosines[best].clip(min=0) @ self._meanings[best]),
            "words": own.mean(1),
            "list_words": listed.mean(1),
        }
        # Search is calibrated on invented users, of whom a user's own facets say nothing.
        for name, each in self._model.facets(vector).items():
            if name in facet_values():
                features[name] = overlap(self._facets[name], each)
        return features, own, listed


def _by_chance(query: str, found: np.ndarray) -> np.ndarray:
    return (found == PREFIX) & [len(word) in SHORT and is_english(word) for word in words(query)]


class WordIndex:
    def __init__(self, texts: Sequence[str], split: Split = indexed_words) -> None:
        self._size = len(texts)
        self._rows = grouped((word, row) for row, text in enumerate(texts) for word in split(text))
        self._words = sorted(self._rows)
        self._with_stem = grouped(zip(map(stem, self._rows), self._rows, strict=True))

    def find(self, query: str) -> np.ndarray:
        """How well each text holds each word of the query."""
        typed = words(query)
        found = np.zeros((self._size, len(typed)))
        for at, each in enumerate(typed):
            for word, score in self._like(each):
                found[self._rows[word], at] = score
        return found

    def _like(self, typed: str) -> Iterator[tuple[str, float]]:
        """The words that it may stand for, the best last."""
        if may_slip(typed) and len(typed) > 2:
            edits = 1 if len(typed) < 8 else 2
            near = process.extract(typed, self._words, scorer=OSA.distance, score_cutoff=edits, limit=None)
            for word, _, _ in near:
                if may_slip(word) and len(word) > 3 and not (is_english(typed) and is_english(word)):
                    yield word, TYPO
        if is_foreign_script(typed):  # which may have no spaces
            yield from ((word, PREFIX) for word in self._words if typed in word)
        elif len(typed) > 1 and not typed[-1].isdigit():
            later = islice(self._words, bisect_left(self._words, typed), None)
            yield from ((word, PREFIX) for word in takewhile(lambda word: word.startswith(typed), later))
        yield from ((word, STEM) for word in self._with_stem.get(stem(typed), ()))
        if typed in self._rows:
            yield typed, SAME
