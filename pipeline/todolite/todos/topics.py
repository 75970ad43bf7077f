"""Cluster one person's to-dos by subject, and name each cluster in its own words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from todolite.core.grouping import grouped
from todolite.core.verbs import is_known_verb
from todolite.todos.calibrated import unit
from todolite.todos.ward import ward_clusters
from todolite.todos.wording import FILLER, stem, tokens

MAX_TOPICS, MAX_FITTED = 60, 3000
NAME_WORDS = 3
_SMALL_WORDS = """not no when if by as be are this that all up out new i me we you your don't more into after
    before only also but"""
DULL = FILLER | set(_SMALL_WORDS.split())


def topic_names(descriptions: Sequence[str], vectors: np.ndarray) -> tuple[list[str], list[float]]:
    """Each normalised description's topic, and its cosine with that topic's centre."""
    labels, cosines = cluster(vectors)
    members = grouped((labels[at], descriptions[at]) for at in np.argsort(-cosines, kind="stable"))
    names = dict(zip(members, _names(list(members.values())), strict=True))
    return [names[label] for label in labels], cosines.clip(0, 1).tolist()


def cluster(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ward's clusters of a sample, the root of half their number. Each vector joins the nearest."""
    count = min(MAX_TOPICS, round(math.sqrt(len(vectors) / 2)))
    if count < 2:
        return np.zeros(len(vectors), int), vectors @ unit(vectors.sum(0))
    centred = unit(vectors - vectors.mean(0))
    sample = centred[np.random.default_rng(0).permutation(len(vectors))[:MAX_FITTED]]
    found = ward_clusters(sample, count)
    cosines = centred @ unit(np.array([sample[found == each].mean(0) for each in np.unique(found)])).T
    return cosines.argmax(1), cosines.max(1)


def _names(clusters: Sequence[Sequence[str]]) -> Iterator[str]:
    """The words that are common in each and rare in the others. Its most typical to-dos come first."""
    used = [[_words(text) for text in texts] for texts in clusters]
    counts = [Counter(key for each in own for key in each) for own in used]
    totals = Counter(key for own in used for each in own for key in each)
    taken: Counter[str] = Counter()
    for texts, own, count in zip(clusters, used, counts, strict=True):
        written = {key: word for each in reversed(own) for key, word in each.items()}
        # "fix" and "buy" say little of a subject.
        merits = {key: n * n / totals[key] / (1 + is_known_verb(written[key])) for key, n in count.items()}
        best = sorted(merits, key=merits.__getitem__, reverse=True)[:NAME_WORDS]
        name = ", ".join(written[key] for key in best) or texts[0][:30]
        taken[name] += 1
        yield name if taken[name] == 1 else f"{name} ({taken[name]})"


def _words(text: str) -> dict[str, str]:
    """By their stems."""
    return {
        stem(word): word
        for word in tokens(text)
        if word not in DULL and word[0].isalpha() and 1 < len(word) < 25
    }
