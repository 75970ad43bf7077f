"""Say whether two to-dos may be one task in other words: "total is wrong" and "incorrect total"."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from todolite.todos.duplicates.reading import (
    OPTIONAL,
    Reading,
    ask_the_same,
    says_otherwise,
    synonym_sets,
    word_sets,
)
from todolite.todos.wording import PREPOSITIONS, stem, unaccented

MIN_WORDS, MAX_WORDS = 3, 40  # in the longer one
MIN_SHARED = 3  # words, beside one that only the longer has
MAX_OWN = 2  # words of each that the other has nothing for

_LINKING = """when while whilst if as by into onto via during upon inside within regarding concerning that
    which this these be are was were been being has have having do does did can could should would will gets
    getting keeps still very too properly correctly needs needed required new"""
_SMALL = OPTIONAL | set(_LINKING.split())
_DATES = """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec yesterday"""
_OF_ITS_TIME = set(_DATES.split())  # the report for May is not the report
_IMPLIED = {"fix", "make", "get", "add", "implement"}  # by a to-do with no verb
_TOWARDS = {"to", "into", "onto"}
_OPENS_A_PHRASE = PREPOSITIONS | _TOWARDS | {"when", "while", "during", "by", "via"}
_FAILS = re.compile(r"\b(?:not work(?:s|ing)?|stopped working|can ?not|unable|not able)\b")
_NOT = re.compile(r"\b(?:(can)'t|\w{2,6}n't|no longer)\b")


def rewording(first: Reading, second: Reading) -> set[str] | None:
    """Return how their words differ, in any order, or None if they are not one task."""
    if not MIN_WORDS <= max(len(first.tokens), len(second.tokens)) <= MAX_WORDS:
        return None
    same_verb = bool(first.verb and second.verb) and ask_the_same(first.verb, second.verb)
    one, other = (_plain(each.topic if same_verb else each.tokens) for each in (first, second))
    other = _in_words_of(other, one)
    one = _in_words_of(one, other)
    shared = set(one).intersection(other) - _SMALL
    if not shared or says_otherwise(one, other) or _swaps_roles(one, other, shared):
        return None
    left = [[word for word in words if word not in shared and word not in _SMALL] for words in (one, other)]
    if not _OF_ITS_TIME.isdisjoint(left[0] + left[1]):
        return None
    if all(left):
        is_close = len(shared) >= max(2, *map(len, left)) and max(map(len, left)) <= MAX_OWN
        is_other_action = first.verb in left[0] and second.verb in left[1]
        is_replaced = _frame(one, shared) == _frame(other, shared)
        return {"reworded", "other_words"} if is_close and not (is_other_action or is_replaced) else None
    words, extra, shorter = (one, left[0], second) if left[0] else (other, left[1], first)
    extra = [word for word in extra if shorter.verb or word not in _IMPLIED]
    if not extra:
        return {"reworded"}
    at = words.index(extra[0])
    if not _OPENS_A_PHRASE.isdisjoint(words[max(0, at - 2) : at]):
        return {"reworded", "more_detail"}
    return {"reworded", "one_more"} if len(extra) == 1 and len(shared) >= MIN_SHARED else None


def _plain(tokens: Sequence[str]) -> list[str]:
    """With one word for each way to say "not", and for each way to say that a thing fails."""
    text = _NOT.sub(r"\1 not", unaccented(" ".join(tokens)))
    return _FAILS.sub("fail", text).split()


def _in_words_of(words: Sequence[str], others: Sequence[str]) -> list[str]:
    """Replace each word that the other to-do lacks with one of its words that stands for it."""
    theirs = [word for word in others if word not in _SMALL]
    return [
        word
        if word in others or word in _SMALL
        else next((each for each in theirs if not _senses(word).isdisjoint(_senses(each))), word)
        for word in words
    ]


@lru_cache(100_000)
def _senses(word: str) -> frozenset[Hashable]:
    """Two words that may stand for each other have one of these in common."""
    loose = (("loose", line) for line in word_sets("paraphrases.txt").get(stem(word), ()))
    return frozenset({stem(word), *synonym_sets(word), *loose})


def _frame(words: Sequence[str], shared: set[str]) -> list[str]:
    """The shared words, with a gap for each run of others."""
    kept = (word for word in dict.fromkeys(words) if word not in _SMALL)
    return [word for word, _ in groupby(word if word in shared else "" for word in kept)]


def _swaps_roles(one: list[str], other: list[str], shared: set[str]) -> bool:
    """As "csv to json" and "json to csv" do, or "chocolate milk" and "milk chocolate"."""
    goals = [
        {word for before, word in pairwise(words) if before in _TOWARDS} & shared for words in (one, other)
    ]
    if all(goals) and goals[0].isdisjoint(goals[1]):
        return True
    frames = [["" if word in shared else word for word in words] for words in (one, other)]
    return one != other and frames[0] == frames[1]
