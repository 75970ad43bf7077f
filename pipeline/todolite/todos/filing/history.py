"""An owner's newest labelled to-dos, oldest first, and how like them another to-do is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from todolite.todos.calibrated import centred
from todolite.todos.filing.hashed import KEYS, LETTERS, Letters, key_vectors
from todolite.todos.filing.ridge import Ridge
from todolite.todos.filing.timeline import UNDATED, decay, distances
from todolite.todos.trained_on import TrainedOn

WINDOW = 1024  # a to-do is compared one by one with only so many, which keeps the cost linear
BLOCK = 128  # to-dos that are worked on at once
TRIALS = 400
USUAL_CENTRE = 60  # the encoder's own mean counts as so many of the owner's to-dos
PENALTY = 1.0  # of the ridge regression


class Example(NamedTuple):
    text: str  # normalised
    context: tuple[str, ...] = ()  # what else is known of it, such as "tag errands"
    label: str = ""


class Model(NamedTuple):
    """What filing needs of an encoder."""

    encode: Callable[[Sequence[str]], np.ndarray]
    centre: np.ndarray  # the mean vector of ordinary to-dos
    trained_on: TrainedOn | None = None


class Queries(NamedTuple):
    examples: Sequence[Example]
    vectors: np.ndarray  # (queries, width)
    times: np.ndarray  # (queries, 2)
    seen: np.ndarray  # (queries,): each is compared with the first so many to-dos of the window


class Likeness(NamedTuple):
    """Of some to-dos to those in the window."""

    cosines: np.ndarray  # (2, to-dos, window): by meaning, and by letters
    distance: np.ndarray  # (to-dos, window), in time
    kernel: np.ndarray  # (to-dos, window), of the ridge regression


class History:
    def __init__(self, examples: Sequence[Example], model: Model, room: int) -> None:
        """Learn the owner's mean vector and n-grams from `examples`. The window can hold `room` to-dos."""
        texts, width = [each.text for each in examples], len(model.centre)
        vectors = model.encode(texts)
        count = int(vectors.any(1).sum()) + USUAL_CENTRE
        self._model, self._centre = model, (vectors.sum(0) + USUAL_CENTRE * model.centre) / count
        self._letters, self._parts = Letters(texts), [0, width, width + LETTERS]
        self._vectors = np.zeros((room, width + LETTERS + KEYS), np.float32)
        self.examples, self.times, self.ridge = list[Example](), np.zeros((0, 2)), Ridge(room)
        # A to-do whose list the encoder has learnt would be too easy a trial.
        learnt = model.trained_on
        self._learnt = learnt if learnt and learnt.overlaps(set(texts)) else None
        self.fair: list[int] = []

    @property
    def window(self) -> np.ndarray:
        return self._vectors[: len(self.examples)]

    def vectors(self, examples: Sequence[Example]) -> np.ndarray:
        """Give each to-do's meaning, letters and context side by side, each of unit length."""
        texts, contexts, _ = zip(*examples, strict=True)
        meanings = centred(self._model.encode(texts), self._centre)
        return np.hstack([meanings, self._letters.vectors(texts), key_vectors(contexts)], dtype=np.float32)

    def products(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Multiply two sets of vectors, part by part: (3, first, second)."""
        parts = starmap(slice, pairwise([*self._parts, None]))
        return np.stack([first[:, part] @ second[:, part].T for part in parts])

    def row_products(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Multiply each vector with the one in its own row, part by part: (3, rows)."""
        return np.add.reduceat(first * second, self._parts, 1).T

    def extend(self, examples: Sequence[Example], times: np.ndarray) -> Likeness:
        """Add to-dos to the window, and return their likeness to all that it now holds."""
        new = np.arange(len(self.examples), len(self.examples) + len(examples))
        self._vectors[new] = vectors = self.vectors(examples)
        self.examples, self.times = [*self.examples, *examples], np.vstack([self.times, times])
        learnt = self._learnt
        self.fair += [at for at in new.tolist() if not (learnt and learnt.may_hold(self.examples[at].text))]
        likeness = self.likeness(vectors, times)
        own = _kernel(self.row_products(vectors, vectors), np.zeros(1))
        likeness.kernel[np.arange(len(new)), new] = own + PENALTY
        self.ridge.extend(likeness.kernel)
        return likeness

    def likeness(self, vectors: np.ndarray, times: np.ndarray) -> Likeness:
        products, distance = self.products(vectors, self.window), distances(times, self.times)
        return Likeness(products[:2], distance, _kernel(products, distance))

    def queries(self, examples: Sequence[Example], times: np.ndarray) -> Queries:
        return Queries(examples, self.vectors(examples), times, np.full(len(examples), len(self.examples)))

    def trials(self, lag: int, count: int = WINDOW) -> Iterator[Queries]:
        """Put the newest of the first `count` fair to-dos as if they were new.

        Each sees only those before it, less the last `lag`. With a lag of -1, it is undated.
        """
        fair = [at for at in self.fair[:count][-TRIALS:] if at]
        for start in range(0, len(fair), BLOCK):
            rows = np.array(fair[start : start + BLOCK])
            times = self.times[rows] if lag >= 0 else np.tile(UNDATED, (len(rows), 1))
            seen = np.maximum(rows - max(lag, 0), (rows + 1) // 2)
            yield Queries([self.examples[at] for at in rows], self.window[rows], times, seen)


def _kernel(products: np.ndarray, distance: np.ndarray) -> np.ndarray:
    """To-dos tend to share a label if they come in a row, or read alike and are not far apart."""
    meaning, letters, context = products
    text = meaning / 2 + letters + 0.3 * context
    return text * (1 + decay(distance, 200)) / 2 + 0.15 * decay(distance, 10) + 0.1
