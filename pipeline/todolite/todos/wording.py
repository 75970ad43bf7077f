"""Compare texts by their words. All texts here are normalised."""

import re
from collections.abc import Container
from functools import lru_cache

from rapidfuzz.distance import OSA
from Stemmer import Stemmer

FILLER = {"a", "an", "the", "my", "our", "his", "her", "their", "some", "s", "it", "is", "and", "or"}
FILLER |= {"to", "for", "of", "at", "on", "in", "with", "w", "from", "about", "re"}
SAME, STEM, PREFIX, TYPO = 1.0, 0.9, 0.8, 0.7

_WORD = re.compile(r"[^\W_]+[+#]*")
_STEMMER = Stemmer("english")


def words(text: str) -> list[str]:
    """The words that carry meaning, or all of them if none does."""
    found = _WORD.findall(text) or text.split()
    ends_in_a = ["a"] if found[-1:] == ["a"] else []  # as "vitamin a" does
    return [word for word in found if word not in FILLER] + ends_in_a or found


@lru_cache(100_000)
def stem(word: str) -> str:
    return _STEMMER.stemWord(word)


def stems(text: str) -> set[str]:
    return set(map(stem, words(text)))


def likeness(typed: str, word: str, common: Container[str]) -> float:
    """How well what was typed stands for a word. Of two `common` words, neither is a typo of the other."""
    if typed == word:
        return SAME
    if stem(typed) == stem(word):
        return STEM
    if len(typed) > 2 and word.startswith(typed) and not typed.isdigit():
        return PREFIX
    length, may_be_typo = max(len(typed), len(word)), typed not in common or word not in common
    edits = 0 if length < 4 else 1 if length < 8 else 2
    if may_be_typo and (typed + word).isalpha() and OSA.distance(typed, word, score_cutoff=edits) <= edits:
        return TYPO
    return 0.0
