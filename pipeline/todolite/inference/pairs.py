"""What tells one task entered twice from two tasks that look alike."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from todolite.inference.exported import Exported
from todolite.inference.scoring import Features, overlap
from todolite.inference.wording import PREFIX, likeness, stem, words
from todolite.labels.facets.vocabulary import actions

LIKELY_ACTION = 0.1  # below this, "water" in "water bill" is no verb
LONGEST_VERB, MAX_WORDS = 3, 40
CALENDAR = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
CALENDAR |= {"january", "february", "march", "april", "may", "june", "july", "august"}
CALENDAR |= {"september", "october", "november", "december"}
OPPOSITES = [
    ("on", "off"),
    ("in", "out"),
    ("to", "from"),
    ("up", "down"),
    ("open", "close"),
    ("start", "stop"),
]
OPPOSITES += [("lend", "borrow"), ("deposit", "withdraw"), ("add", "remove"), ("join", "leave")]


class Reading(NamedTuple):
    verb: str
    actions: set[str]  # that the verb, or else the list, can name
    topic: list[str]  # the words after it
    list_words: list[str]
    tokens: set[str]


class PairFeatures:
    def __init__(self, model: Exported, todos: Sequence[tuple[str, str]], vectors: np.ndarray) -> None:
        self._model, self._todos, self._vectors = model, todos, vectors
        self._common = model.common_words(
            {word for text in set(chain.from_iterable(todos)) for word in words(text)}
        )

    def __call__(self, pairs: np.ndarray) -> tuple[Features, np.ndarray]:
        """The features, and which pairs no likeness can save: another action, number, date or name."""
        rows, at = np.unique(pairs, return_inverse=True)
        first, second = at.reshape(pairs.shape).T
        vectors = self._vectors[rows]
        meanings, facets = self._model.meanings(vectors), self._model.facets(vectors)
        likely = [set(actions())] * len(rows)
        if "action" in facets:
            names = np.array(self._model.facet_values["action"])
            likely = [set(names[each]) for each in facets["action"] > LIKELY_ACTION]
        readings = [_read(self._todos[row], each) for row, each in zip(rows, likely, strict=True)]
        compared = [
            _compare(readings[a], readings[b], self._common) for a, b in zip(first, second, strict=True)
        ]
        features = {name: np.array([each[name] for each in compared], float) for name in compared[0]}
        features["cosine"] = (meanings[first] * meanings[second]).sum(1)
        if "action" in facets:
            features["action"] = overlap(facets["action"][first], facets["action"][second])
            features["agreement_and_action"] = features["agreement"] * features["action"]
        conflicts = features.pop("conflict") > 0
        return features, conflicts


def _read(todo: tuple[str, str], likely: set[str]) -> Reading:
    description, list_name = todo
    tokens, list_words = description.split()[:MAX_WORDS], words(list_name)[:MAX_WORDS]
    for length in range(min(LONGEST_VERB, len(tokens) - 1), 0, -1):
        verb, rest = " ".join(tokens[:length]), " ".join(tokens[length:])
        if likely & (named := _actions_by("verbs", "loose").get(verb, set())):
            return Reading(verb, named, words(rest), list_words, set(tokens))
    named = _actions_by("lists").get(list_name, set())
    return Reading("", named if likely & named else set(), words(" ".join(tokens)), list_words, set(tokens))


def _compare(first: Reading, second: Reading, common: Container[str]) -> dict[str, float]:
    own = [_unmatched(first, second, common), _unmatched(second, first, common)]
    size, left = len(first.topic) + len(second.topic), len(own[0]) + len(own[1])
    only = first.tokens - second.tokens, second.tokens - first.tokens
    swaps_one = len(own[0]) == len(own[1]) == 1
    # "call anna" and "call tom". A rewording changes more than that.
    same_mould = swaps_one and first.topic.index(own[0][0]) == second.topic.index(own[1][0])
    return {
        "conflict": same_mould
        or any(a in one and b in other for a, b in OPPOSITES for one, other in (only, only[::-1]))
        or bool(first.actions and second.actions and first.actions.isdisjoint(second.actions))
        or all(any(word in CALENDAR or not word.isalpha() for word in each) for each in own),
        "agreement": 1 - left / max(1, size),
        "one_word_swapped": swaps_one,
        "words_swapped": all(own),
        "no_shared_word": left == size,
        "words_added": bool(left) and not all(own),
        "no_verb": not first.verb and not second.verb,
    }


def _unmatched(todo: Reading, other: Reading, common: Container[str]) -> list[str]:
    """The words of a to-do's topic that another to-do has nowhere, even joined or split."""
    theirs = {*other.topic, *other.list_words, *map("".join, pairwise(other.topic))}
    joined = {word for pair in pairwise(todo.topic) if "".join(pair) in theirs for word in pair}
    stems = set(map(stem, {*theirs, *joined, *([] if todo.verb else other.verb.split())}))
    return [
        word
        for word in todo.topic
        if stem(word) not in stems and not any(_alike(word, each, common) for each in other.topic)
    ]


def _alike(first: str, second: str, common: Container[str]) -> bool:
    short, long = sorted((first, second), key=len)
    may_abbreviate = short[0] == long[0] and short.isalpha() and short not in common
    if may_abbreviate and LCSseq.similarity(short, long) == len(short):
        return True  # "appt" abbreviates "appointment"
    if _synonyms().get(stem(short), set()) & _synonyms().get(stem(long), set()):
        return True
    score = likeness(short, long, common)
    return long in CALENDAR if score == PREFIX else score > 0


@cache
def _actions_by(*kinds: str) -> Mapping[str, set[str]]:
    """The actions that each verb, or each list name, can stand for."""
    named: dict[str, set[str]] = {}
    for name, action in actions().items():
        for text in chain.from_iterable(getattr(action, kind) for kind in kinds):
            named.setdefault(text, set()).add(name)
    return named


@cache
def _synonyms() -> Mapping[str, set[int]]:
    """The lines of the list that each stem is on."""
    lines: dict[str, set[int]] = {}
    for number, line in enumerate(Path(__file__).with_name("synonyms.txt").read_text().splitlines()[1:]):
        for word in line.split():
            lines.setdefault(stem(word), set()).add(number)
    return lines
