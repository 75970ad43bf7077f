"""Which of a person's lists a to-do belongs on."""

from collections.abc import Callable, Sequence

import numpy as np

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.grouping import grouped
from todolite.todos.calibrated import CalibratedEncoder, unit
from todolite.todos.scoring import Features, logits
from todolite.todos.wording import stems

MIN_CONFIDENCE = 0.5
LARGE = 30  # calibration sees no longer list


class Lists:
    def __init__(
        self,
        model: CalibratedEncoder,
        todos: Sequence[tuple[str, str]],
        encode: Callable[[Sequence[str]], np.ndarray],
    ) -> None:
        """`encode` embeds texts in the inbox, as a new to-do comes."""
        filed = [todo for todo in dict.fromkeys(todos) if todo[0] and todo[1] not in CATCH_ALLS]
        members = grouped((name, row) for row, (_, name) in enumerate(filed))
        self._model, self.names, self._members = model, list(members), list(map(np.array, members.values()))
        vectors = encode([*(text for text, _ in filed), *self.names])
        self._meanings, self._name_meanings = np.split(model.meanings(vectors), [len(filed)])
        centred = model.centred(vectors)
        self._centres = [unit(self._meanings[rows].mean(0)) for rows in self._members]
        self._kinds = [centred[rows].mean(0) for rows in self._members]
        self._lengths = np.array([len(stems(text)) for text, _ in filed])
        self._rows_with = grouped((each, row) for row, (text, _) in enumerate(filed) for each in stems(text))

    def best(self, description: str, vector: np.ndarray) -> tuple[str | None, float]:
        """The likeliest list and its probability, given that the right one may be none of them."""
        if not self.names:
            return None, 0.0
        chances = shares(logits(self.features(description, vector), self._model.calibration["lists"]))
        return self.names[chances.argmax()], float(chances.max())

    def features(self, description: str, vector: np.ndarray) -> Features:
        """`vector` is that of the description in the inbox."""
        meaning, own = self._model.meanings(vector[None])[0], stems(description)
        cosines, in_common = self._meanings @ meaning, np.zeros(len(self._lengths))
        for each in own:
            in_common[self._rows_with.get(each, [])] += 1
        shared = in_common / (len(own) + self._lengths - in_common).clip(min=1)
        return {
            "nearest": np.array([cosines[rows].max() for rows in self._members]),
            "centre": self._centres @ meaning,
            "kind": self._kinds @ self._model.centred(vector),
            "name": self._name_meanings @ meaning,
            "words": np.array([shared[rows].max() for rows in self._members]),
            "name_words": np.array([not own.isdisjoint(stems(name)) for name in self.names], float),
            "size": np.log([min(len(rows), LARGE) for rows in self._members]),
        }


def shares(scores: np.ndarray) -> np.ndarray:
    """A softmax along the last axis, with one more choice that scores 0."""
    return np.exp(scores) / (1 + np.exp(scores).sum(-1, keepdims=True))
