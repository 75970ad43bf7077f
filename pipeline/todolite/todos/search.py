"""Rank to-dos for a query, by wording and meaning on one scale."""

import re
from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from todolite.core.facets.vocabulary import facet_values
from todolite.core.grouping import regrouped
from todolite.core.normalise import normalise
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.spelling import is_english
from todolite.todos.word_index import ENDING, PREFIX, STEM, TYPO, Split, WordIndex, indexed_words
from todolite.todos.wording import words

if TYPE_CHECKING:  # the stages that calibrate search do not depend on the readers
    from todolite.todos.rows import Row

# What each kind of match adds to the log-odds of being relevant by meaning.
MATCHES = {"id": 30.0, "tag": 22.0, "exact": 14.0, "words": 8.0, "near": 8.0, "list": 2.0, "meaning": 0.0}
# Some near matches are weaker: the end of a compound, and a part of a word that may be there by chance.
IN_COMPOUND, BY_CHANCE = 5.0, 1.0
SHORT = (3, 4)  # letters of a word that starts many others, as "car" does "carrots"
FEEDBACK = 3  # the best few to-dos show what the query means in this person's words
# If no to-do has a query's words, its scores are scaled by the chance that the person has anything on it.
PER_COSINE = 20.0  # in log-odds
BY_LUCK = 0.42  # the closeness that few unrelated queries reach, where a calibration does not give its own
USUAL_SIZE, PER_LOG_SIZE = 120, 0.015  # among more to-dos, some are closer by luck

_TICKET = re.compile(r"^([a-z]{1,20})[ _-]?(\d+)$")

Features = dict[str, np.ndarray]
Copies = Sequence[Sequence["Row"]]  # the rows of each to-do, which give its ids, tags and parent


class Ranking(NamedTuple):
    order: np.ndarray
    matches: np.ndarray  # each to-do's key of MATCHES
    scores: np.ndarray
    named: dict[int, int]  # the to-dos whose id the query is, each with the copy that has it


class Held(NamedTuple):
    """How well each to-do holds each word of a query."""

    own: np.ndarray  # in its description or its tags
    tags: np.ndarray
    around: np.ndarray  # in its list's name or its parent


class SearchIndex:
    def __init__(
        self,
        model: CalibratedEncoder,
        todos: Sequence[tuple[str, str]],
        vectors: np.ndarray,
        copies: Copies = (),
        split: Split = indexed_words,
    ) -> None:
        """Index normalised to-dos."""
        self._model, self.todos, self.copies = model, list[tuple[str, str]](), list[Sequence["Row"]]()
        self._meanings, self._facets = model.meanings(vectors[:0]), model.facets(vectors[:0])
        self._in_description = self._in_tags = self._in_place = WordIndex(split)
        self._descriptions, self._place = np.zeros(0, object), np.zeros(0, int)
        self._places: dict[tuple[str, str], int] = {}  # a list's name with a parent
        self._ids: dict[str, list[tuple[int, int]]] = {}
        self._add(todos, vectors, copies or [()] * len(todos))

    def extended(self, todos: Sequence[tuple[str, str]], vectors: np.ndarray, copies: Copies) -> Self:
        """Return an index with these to-dos after its own, and leave this one as it is."""
        (index := copy(self))._add(todos, vectors, copies)
        return index

    def _add(self, todos: Sequence[tuple[str, str]], vectors: np.ndarray, copies: Copies) -> None:
        ids = (
            (key, (at, number))
            for at, rows in enumerate(copies, len(self.todos))
            for number, row in enumerate(rows)
            if row.id
            for key in _id_keys(normalise(row.id))
        )
        self._ids = regrouped(self._ids, ids)
        self.todos, self.copies = [*self.todos, *todos], [*self.copies, *copies]
        descriptions, facets = [todo[0] for todo in todos], self._model.facets(vectors)
        self._descriptions = np.append(self._descriptions, np.array(descriptions, object))
        self._meanings = np.vstack([self._meanings, self._model.meanings(vectors)])
        self._facets = {name: np.vstack([old, facets[name]]) for name, old in self._facets.items()}
        self._in_description = self._in_description.extended(descriptions)
        tags = (" ".join(tag for row in rows for tag in row.tags) for rows in copies)
        self._in_tags = self._in_tags.extended(list(map(normalise, tags)))
        parents = (rows[0].parent or "" if rows else "" for rows in copies)
        around, places = zip((todo[1] for todo in todos), parents, strict=True), dict(self._places)
        numbers = np.array([places.setdefault(each, len(places)) for each in around], int)
        new = [normalise(" ".join(each)) for each in list(places)[len(self._places) :]]
        self._places, self._place = places, np.append(self._place, numbers)
        self._in_place = self._in_place.extended(new)

    def rank(self, query: str) -> Ranking:
        features, (own, tags, around) = self.features(query)
        named = dict(self._ids.get(_id_keys(query)[0], ()))
        weakest = own.min(1)
        marked = np.maximum(tags, around) if query.startswith("+") else tags  # a +project is the list
        tiers = [
            np.isin(np.arange(len(own)), list(named)),
            (marked.min(1) >= STEM) & query.startswith(("@", "#", "+")),
            self._descriptions == query,
            weakest >= STEM,
            weakest > 0,
            np.maximum(own, around * ~_by_chance(query, around)).min(1) >= PREFIX,
        ]
        matches = np.select(tiers, list(MATCHES)[:-1], "meaning")
        bonuses = np.select(tiers, list(MATCHES.values())[:-1])
        bonuses[(matches == "near") & (weakest < TYPO)] = IN_COMPOUND
        bonuses[(matches == "near") & _by_chance(query, own).any(1)] = BY_CHANCE
        weights = self._model.calibration["search"]
        odds = bonuses + sum(weights[name] * values for name, values in features.items()) + weights["bias"]
        scores = _chance(odds)
        by_words = bonuses[matches != "id"].max(initial=0)
        if by_words < MATCHES["words"] and "list" not in matches:
            lead = closeness(features["cosine"]) - weights.get("by_luck", BY_LUCK)
            scores[matches != "id"] *= _chance(PER_COSINE * lead + by_words / 2)
        # A cosine of exactly 0 is that of a text that the encoder cannot read.
        order = np.argsort(-odds, kind="stable")
        order = order[((matches != "meaning") | (features["cosine"] != 0))[order]]
        return Ranking(order, matches, scores, named)

    def features(self, query: str) -> tuple[Features, Held]:
        """Return what a model's calibration weighs, for each to-do."""
        tags, around = self._in_tags.find(query), self._in_place.find(query)[self._place]
        own = np.maximum(self._in_description.find(query), tags)
        # A query may read like a to-do or like the name of a list, so it is shown as both.
        vector = self._model.embed([query], [query])
        cosines = self._meanings @ self._model.meanings(vector)[0]
        best = np.argsort(-cosines - (own * ~_by_chance(query, own)).mean(1) / 3)[:FEEDBACK]
        features = {
            "cosine": cosines,
            "feedback": self._meanings @ unit(cosines[best].clip(min=0) @ self._meanings[best]),
            "words": own.mean(1),
            "list_words": around.mean(1),
        }
        # Search is calibrated on invented users, of whom a user's own facets say nothing.
        for name, chances in self._model.facets(vector).items():
            if name in facet_values():
                features[name] = np.sqrt(self._facets[name] * chances).sum(1)  # how far they agree, 0 to 1
        return features, Held(own, tags, around)


def closeness(cosines: np.ndarray) -> float:
    """Return the mean cosine of a query's best few to-dos, the best counting most, allowing for size."""
    if not len(cosines):
        return 0.0
    best = np.sort(cosines)[-FEEDBACK:]
    return float((best[-1] + best.mean()) / 2 - PER_LOG_SIZE * np.log(len(cosines) / USUAL_SIZE))


def _chance(odds: np.ndarray | float) -> np.ndarray:
    return 1 / (1 + np.exp(-odds))


def _by_chance(query: str, found: np.ndarray) -> np.ndarray:
    is_short = [len(word) in SHORT and is_english(word) for word in words(query)]
    return ((found == PREFIX) & is_short) | ((found > 0) & (found < ENDING))


def _id_keys(text: str) -> list[str]:
    """The ways to type an id, the whole one first: "ops105" for "OPS-105", and "105"."""
    ticket = _TICKET.match(text := text.removeprefix("#"))
    return [ticket[1] + ticket[2], ticket[2]] if ticket else [text]
