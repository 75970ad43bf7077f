"""Find the texts that hold each word of a query, allowing for inflections, typos and parts of words."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from todolite.core.grouping import regrouped
from todolite.core.languages import is_foreign_script
from todolite.todos.spelling import is_english, may_slip
from todolite.todos.wording import stem, tokens, unaccented, words

# How well a text holds a word. ENDING is as "toothpaste" holds "paste", and CHANCE as "price" holds "rice".
SAME, STEM, PREFIX, TYPO, ENDING, CHANCE = 1.0, 0.9, 0.8, 0.7, 0.6, 0.3
MIN_PART = 3  # letters in each part of a compound

Split = Callable[[str], list[str]]  # `indexed_words`, which may be cached


def indexed_words(text: str) -> list[str]:
    return tokens(unaccented(text))


class WordIndex:
    def __init__(self, split: Split = indexed_words) -> None:
        self._size, self._split = 0, split
        self._rows: dict[str, list[int]] = {}
        self._with_stem: dict[str, list[str]] = {}
        self._words, self._backwards = list[str](), list[str]()

    def extended(self, texts: Sequence[str]) -> Self:
        """Return an index with these texts after its own, and leave this one as it is."""
        rows = [
            (word, row) for row, text in enumerate(texts, self._size) if text for word in self._split(text)
        ]
        index, new = copy(self), [*dict.fromkeys(word for word, _ in rows if word not in self._rows)]
        index._size, index._rows = self._size + len(texts), regrouped(self._rows, rows)
        index._with_stem = regrouped(self._with_stem, zip(map(stem, new), new, strict=True))
        if new:
            index._words = sorted(self._words + new)
            index._backwards = sorted(self._backwards + [word[::-1] for word in new])
        return index

    def find(self, query: str) -> np.ndarray:
        """Return how well each text (a row) holds each word of the query (a column)."""
        typed = words(query)
        found = np.zeros((self._size, len(typed)))
        for at, each in enumerate(typed if self._rows else ()):
            for word, score in sorted(self._like(each), key=lambda like: like[1]):
                found[self._rows[word], at] = score
        return found

    def _like(self, typed: str) -> Iterator[tuple[str, float]]:
        """The words that it may stand for."""
        if may_slip(typed) and len(typed) > 2:
            edits = 1 if len(typed) < 8 else 2
            near = process.extract(typed, self._words, scorer=OSA.distance, score_cutoff=edits, limit=None)
            for word, _, _ in near:
                if may_slip(word) and len(word) > 3 and not (is_english(typed) and is_english(word)):
                    yield word, TYPO
        if is_foreign_script(typed):  # which may have no spaces
            yield from ((word, PREFIX) for word in self._words if typed in word)
        elif len(typed) > 1 and not typed[-1].isdigit():
            yield from ((word, PREFIX) for word in _starting_with(typed, self._words))
        yield from self._ending_in(typed)
        yield from ((word, STEM) for word in self._with_stem.get(stem(typed), ()))
        if typed in self._rows:
            yield typed, SAME

    def _ending_in(self, typed: str) -> Iterator[tuple[str, float]]:
        singular = f"{typed[:-3]}y" if typed.endswith("ies") else typed.removesuffix("s")
        forms = {typed, singular, f"{typed}s", f"{typed}es", f"{typed.removesuffix('y')}ies"}
        for form in forms if len(singular) >= MIN_PART + typed.isdigit() else ():
            for backwards in _starting_with(form[::-1], self._backwards) if stem(form) == stem(typed) else ():
                word = backwards[::-1]
                head = word[: -len(form)]
                is_compound = len(head) >= MIN_PART and (is_english(head) or not is_english(word))
                yield word, ENDING if is_compound else CHANCE


def _starting_with(start: str, in_order: list[str]) -> list[str]:
    return in_order[bisect_left(in_order, start) : bisect_left(in_order, f"{start}\U0010ffff")]
