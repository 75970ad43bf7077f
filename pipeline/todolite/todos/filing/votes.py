"""How often each word, or each tag, was used with each label."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

PRIOR = 3  # uses of a key, which are taken to be spread as all to-dos are


class Votes:
    def __init__(self) -> None:
        self._counts: dict[str, Counter[int]] = defaultdict(Counter)
        self._places: dict[str, list[int]] = defaultdict(list)

    def count(self, keys: Iterable[str], label: int) -> None:
        """Count uses that every query sees."""
        for key in keys:
            self._counts[key][label] += 1

    def note(self, keys: Iterable[str], place: int) -> None:
        """Note the uses of the to-do at this place of the window."""
        for key in keys:
            self._places[key].append(place)

    def cast(
        self, keys: Sequence[Collection[str]], seen: np.ndarray, labels: np.ndarray, usual: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Give each label's vote from the keys that are mostly its own, and its naive Bayes score.

        `labels` are the window's. `usual` is each label's share of the to-dos: (queries, labels).
        """
        pairs = [(query, key) for query, own in enumerate(keys) for key in sorted(own)]
        counts = np.zeros((len(pairs), usual.shape[1]), np.float32)
        for row, (query, key) in zip(counts, pairs, strict=True):
            if key in self._places:
                places = np.array(self._places[key])
                row += np.bincount(labels[places[places < seen[query]]], minlength=len(row))
            if key in self._counts:
                row[list(self._counts[key])] += list(self._counts[key].values())
        queries = np.array([query for query, _ in pairs], int)
        counts *= usual[queries] > 0
        summed = (np.arange(len(keys))[:, None] == queries).astype(np.float32)
        doubts = np.log1p(-np.square(counts / (counts.sum(1, keepdims=True) + 1)).clip(max=0.999))
        return 1 - np.exp(summed @ doubts), summed @ lift(counts, usual[queries], PRIOR)


def lift(counts: np.ndarray, usual: np.ndarray, prior: float) -> np.ndarray:
    """Give the log of each label's share of `counts` over its `usual` share, or 0 if nothing is counted."""
    return np.log((counts / usual.clip(min=1e-9) + prior) / (counts.sum(1, keepdims=True) + prior))
