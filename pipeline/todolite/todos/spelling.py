"""Tell a typo from another word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from rapidfuzz.distance import OSA

from todolite.core.languages import english_words

MAX_LETTERS = 30  # a longer run of letters is a code
IN_USE = 3  # a word in so many of a person's to-dos is no slip
_DOUBLED = re.compile(r"(.)(?=\1)")
_ROMAN = re.compile("x{0,3}(?:ix|iv|v?i{0,3})")


def is_english(word: str) -> bool:
    return word in english_words() or bool(_ROMAN.fullmatch(word))


class Spelling:
    """One person's real words: those of a dictionary, and their own names and jargon."""

    def __init__(self, todos: Iterable[Iterable[str]]) -> None:
        self.uses = Counter(chain.from_iterable(map(dict.fromkeys, todos)))

    def including(self, todo: Iterable[str]) -> "Spelling":
        spelling = Spelling([])
        spelling.uses = self.uses.copy()
        spelling.uses.update(set(todo))
        return spelling

    def is_real(self, word: str) -> bool:
        return not may_slip(word) or self.uses[word] >= IN_USE or is_english(word)

    def is_typo(self, first: str, second: str) -> bool:
        """Whether one is a slip from the other. The less is known of them, the longer they must be."""
        if not (may_slip(first) and may_slip(second)) or OSA.distance(first, second, score_cutoff=1) != 1:
            return False
        real, length = self.is_real(first) + self.is_real(second), max(len(first), len(second))
        if real == 2:
            return False
        if sorted(first) == sorted(second) or _DOUBLED.sub("", first) == _DOUBLED.sub("", second):
            return length >= (3 if real else 4)
        is_replaced = len(first) == len(second)
        if first[0] != second[0]:
            return real == 1 and length >= 7
        return length >= (4 + is_replaced if real else 6)


def may_slip(word: str) -> bool:
    return word.isascii() and word.isalpha() and len(word) <= MAX_LETTERS


def deletions(word: str) -> set[str]:
    """Two words that are one slip apart have one of these in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
