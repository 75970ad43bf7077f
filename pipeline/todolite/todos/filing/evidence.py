"""What speaks for each of an owner's labels: its to-dos' meaning and words, its name, and its recent use."""

from collections.abc import Iterable, Sequence

import numpy as np

from todolite.core.grouping import grouped
from todolite.todos.filing.history import BLOCK, WINDOW, Example, History, Queries
from todolite.todos.filing.timeline import decay
from todolite.todos.filing.votes import Votes, lift
from todolite.todos.wording import stems

LONG_AGO = 2000  # to-dos

Features = dict[str, np.ndarray]  # each can be broadcast to (queries, labels)


class Evidence:
    def __init__(self, history: History, older: Sequence[Example]) -> None:
        """`older` to-dos are not in the window, and count only in sums. One with no text offers a label."""
        self._history, self.labels = history, dict[str, int]()
        self._names = self._sums = history.window[:0]  # a label's name counts as one more of its to-dos
        self._words, self._contexts = Votes(), Votes()
        self._of_window = np.zeros(0, int)
        self._growth = np.zeros((2, 0), np.float32)  # what each to-do adds to the square of its label's sum
        self._add_labels(each.label for each in older)
        self._older = np.zeros(len(self.labels), np.float32)
        for label, own in grouped((self.labels[each.label], each) for each in older if each.text).items():
            self._older[label] = len(own)
            for start in range(0, len(own), WINDOW):
                self._sums[label] += history.vectors(own[start : start + WINDOW]).sum(0)
            self._words.count((word for each in own for word in stems(each.text)), label)
            self._contexts.count((key for each in own for key in each.context), label)

    def extend(self, examples: Sequence[Example], times: np.ndarray) -> None:
        """Add to-dos to the window."""
        for start in range(0, len(examples), BLOCK):
            self._add(examples[start : start + BLOCK], times[start : start + BLOCK])

    def _add(self, examples: Sequence[Example], times: np.ndarray) -> None:
        self._add_labels(each.label for each in examples)
        history, start = self._history, len(self._of_window)
        labels = [self.labels[each.label] for each in examples]
        self._of_window, cosines = np.append(self._of_window, labels), history.extend(examples, times).cosines
        vectors, places = history.window[start:], np.arange(len(self._of_window))
        is_earlier = (self._of_window[start:, None] == self._of_window) & (places[start:, None] > places)
        growth = history.row_products(vectors, vectors + 2 * self._sums[labels])[:2]
        self._growth = np.hstack([self._growth, growth + 2 * (cosines * is_earlier).sum(2)])
        for place, each in enumerate(examples, start):
            self._words.note(stems(each.text), place)
            self._contexts.note(each.context, place)

    def _add_labels(self, labels: Iterable[str]) -> None:
        if new := [name for name in dict.fromkeys(labels) if name not in self.labels]:
            vectors = self._history.vectors(list(map(Example, new)))
            self._names, self._sums = np.vstack([self._names, vectors]), np.vstack([self._sums, vectors])
            for label, name in enumerate(new, len(self.labels)):
                self.labels[name] = label
                self._words.count(stems(name), label)
                self._contexts.count([f"prefix {name}"], label)

    def features(self, queries: Queries) -> tuple[Features, np.ndarray]:
        """Give the features that docs/filing.md describes, and which labels exist for each query."""
        history, window = self._history, _Window(self._of_window, len(self.labels), queries.seen)
        cosines, distance, kernel = history.likeness(queries.vectors, queries.times)
        older = np.pad(self._older, (0, len(self.labels) - len(self._older)))
        sizes = older + window.total(np.float32(1))
        exists = (sizes > 0) | (np.arange(len(older)) < len(self._older))
        usual = _shares((sizes + 0.5) * exists)

        name, name_letters, _ = history.products(queries.vectors, self._names)
        sums = history.products(queries.vectors, self._sums)[:2] + window.total(cosines)
        squares = history.row_products(self._sums, self._sums)[:2, None] + window.total(self._growth[:, None])
        centre, centre_letters = sums / np.sqrt(squares.clip(min=1e-6))
        nearest, nearest_letters = window.best(cosines)
        nearest = np.maximum(nearest, name)
        alike = cosines.sum(0)
        broad = np.exp(4 * (alike - 1))
        sharp = _shares(broad * broad * window.visible)
        vote = window.total(sharp) + 0.003
        ridge = window.total(history.ridge.shares(kernel, queries.seen))
        known = queries.seen, self._of_window, usual
        words, word_odds = self._words.cast([stems(each.text) for each in queries.examples], *known)
        context, context_odds = self._contexts.cast([each.context for each in queries.examples], *known)
        of_text = {
            "centre": centre,
            "centre_letters": centre_letters,
            "nearest": nearest,
            "nearest_letters": nearest_letters,
            "name": name / np.sqrt(sizes + 1),
            "name_letters": name_letters,
            "share": np.log(usual.clip(min=1e-9)),
            "vote": np.log(vote),
            "broad_vote": np.log(_shares(window.total(broad)) + 0.003),
            "ridge": ridge,
            "log_ridge": np.log(ridge.clip(min=0) + 0.03),
            "words": words,
            "word_odds": word_odds,
            "context": context,
            "context_odds": context_odds,
        }

        # Each of these is 0 where the order is unknown.
        age = (distance - 1).clip(min=0)
        lately = decay(age, 50)
        last_use = window.best(np.log(LONG_AGO / (1 + age)).clip(min=0))
        of_order = {
            "last": window.best(decay(age, 0.7)),
            "last_use": last_use - last_use.max(1, keepdims=True),
            "last_hundreds": lift(window.total(decay(age, 100)), usual, 1),
            "recent_vote": lift(window.total(sharp * lately), vote, 0.01),
            "recent_match": window.best(alike * decay(age, 3)),
        }

        # These two are the same for every label, so they speak only against a new one.
        recent = lately * window.visible
        opened = recent @ (window.is_first & (older[self._of_window] == 0))
        new_labels = np.log((opened + 0.3) / (recent.sum(1) + 3))[:, None]
        return of_text | of_order | {"new_labels": new_labels, "bias": np.ones(1)}, exists


class _Window:
    """Gathers (..., queries, window) into (..., queries, labels), over the to-dos that each query sees."""

    def __init__(self, labels: np.ndarray, count: int, seen: np.ndarray) -> None:
        self._order, self._count = np.argsort(labels, kind="stable"), count
        self._used, self._starts = np.unique(labels[self._order], return_index=True)
        self.visible = (np.arange(len(labels)) < seen[:, None]).astype(np.float32)
        self.is_first = np.isin(np.arange(len(labels)), self._order[self._starts])

    def total(self, values: np.ndarray | np.float32) -> np.ndarray:
        return self._gathered(np.add, values)

    def best(self, values: np.ndarray) -> np.ndarray:
        return self._gathered(np.maximum, values).clip(min=0)

    def _gathered(self, how: np.ufunc, values: np.ndarray | np.float32) -> np.ndarray:
        in_order = (values * self.visible).take(self._order, -1)
        gathered = np.zeros((*in_order.shape[:-1], self._count), np.float32)
        gathered[..., self._used] = how.reduceat(in_order, self._starts, -1)
        return gathered


def _shares(counts: np.ndarray) -> np.ndarray:
    return counts / counts.sum(1, keepdims=True).clip(min=1e-30)
