"""A verb for a noun phrase, voted by the most similar objects in the corpus."""

from collections import Counter
from collections.abc import Callable, Sequence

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


def guess_by_neighbours(
    descriptions: Sequence[str], known: Counter[tuple[str, str]], embed: Embed
) -> dict[str, Completion]:
    """`known` counts (object, verb) pairs. A guess is as sure as its voters are near and agreed."""
    known = Counter({pair: count for pair, count in known.items() if pair[1] in GENERAL_VERBS})
    if not descriptions or not known:
        return {}
    objects, verbs = zip(*(pair for pair, _ in known.most_common(MAX_OBJECTS)), strict=True)
    pool, queries = (_unit(embed(texts)) for texts in (objects, descriptions))
    guesses = {}
    for start in range(0, len(descriptions), CHUNK):
        for row, similarities in enumerate(queries[start : start + CHUNK] @ pool.T, start):
            nearest = np.argsort(-similarities, kind="stable")[:NEIGHBOURS]
            votes: dict[str, float] = {}
            for at in nearest:
                votes[verbs[at]] = votes.get(verbs[at], 0) + float(np.exp(similarities[at] / TEMPERATURE))
            verb = max(votes, key=votes.__getitem__)
            example = next(at for at in nearest if verbs[at] == verb)
            confidence = round(votes[verb] / sum(votes.values()) * float(similarities[example]), 2)
            evidence = f"it is like {verb} {objects[example]}"
            guesses[descriptions[row]] = Completion(
                f"{verb} {descriptions[row]}", verb, "neighbours", confidence, evidence
            )
    return guesses


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
