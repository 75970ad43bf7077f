"""A verb for a noun phrase, voted by the most similar objects in the corpus."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from todolite.labels.completions.completion import Completion

Embed = Callable[[Sequence[str]], np.ndarray]

# A narrow verb such as "carve" fits its own object, but seldom that object's neighbours.
GENERAL_VERBS = {"buy", "get", "call", "check", "clean", "fix", "pay", "do", "study", "work on", "sort out"}
GENERAL_VERBS |= {"schedule", "update", "complete", "prepare", "plan", "watch", "read"}
NEIGHBOURS = 10
MAX_OBJECTS = 20_000
TEMPERATURE = 0.2
CHUNK = 1024


class Neighbours:
    def __init__(self, known: Sequence[tuple[str, str]], embed: Embed) -> None:
        """`known` has objects, each with a general verb."""
        self._known, self._embed = known, embed

    def guess(self, descriptions: Sequence[str]) -> dict[str, Completion]:
        if not descriptions or not self._known:
            return {}
        queries = _unit(self._embed(descriptions))
        blocks = (queries[start : start + CHUNK] for start in range(0, len(queries), CHUNK))
        vectors, places = self._pool
        rows = (row[places] for block in blocks for row in block @ vectors.T)
        return {text: self._vote(text, row) for text, row in zip(descriptions, rows, strict=True)}

    @cached_property
    def _pool(self) -> tuple[np.ndarray, np.ndarray]:
        """One vector for each object, so that its verbs tie exactly, however BLAS splits the product."""
        things, places = np.unique(np.array([thing for thing, _ in self._known], object), return_inverse=True)
        return _unit(self._embed(things.tolist())), places

    def _vote(self, description: str, similarities: np.ndarray) -> Completion:
        """A guess is as sure as its voters are near and agreed."""
        last = -min(NEIGHBOURS, len(similarities))
        close = np.flatnonzero(similarities >= np.partition(similarities, last)[last])
        nearest = close[np.argsort(-similarities[close], kind="stable")[:NEIGHBOURS]]
        votes: dict[str, float] = defaultdict(float)
        for at in nearest:
            votes[self._known[at][1]] += float(np.exp(similarities[at] / TEMPERATURE))
        verb = max(votes, key=votes.__getitem__)
        example = next(at for at in nearest if self._known[at][1] == verb)
        confidence = round(votes[verb] / sum(votes.values()) * float(similarities[example]), 2)
        evidence = f"it is like {verb} {self._known[example][0]}"
        return Completion(f"{verb} {description}", verb, "neighbours", confidence, evidence)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
