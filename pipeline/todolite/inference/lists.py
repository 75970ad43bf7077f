"""Which of a person's lists a to-do belongs on."""

from collections.abc import Callable, Sequence

import numpy as np

from todolite.corpus.normalise import DEFAULT_LIST
from todolite.inference.exported import Exported, unit
from todolite.inference.scoring import Features, logits
from todolite.inference.wording import stems

MIN_CONFIDENCE = 0.5
NEAREST = 3
# These say nothing of what is on them, so they are never the answer.
CATCH_ALLS = {DEFAULT_LIST, "to do", "todo", "to-do", "todos", "to do list", "tasks", "my tasks", "reminders"}
CATCH_ALLS |= {"today", "tomorrow", "this week", "next week", "later", "someday"}
CATCH_ALLS |= {"misc", "miscellaneous", "general", "other", "stuff", "random"}


class Lists:
    def __init__(
        self, model: Exported, todos: Sequence[tuple[str, str]], encode: Callable[[Sequence[str]], np.ndarray]
    ) -> None:
        """`encode` embeds texts in the inbox, as a new to-do comes."""
        filed = [todo for todo in dict.fromkeys(todos) if todo[1] not in CATCH_ALLS]
        members: dict[str, list[int]] = {}
        for row, (_, name) in enumerate(filed):
            members.setdefault(name, []).append(row)
        self._model, self.names, self._members = model, list(members), list(members.values())
        vectors = encode([*(text for text, _ in filed), *self.names])
        self._meanings, self._name_meanings = np.split(model.meanings(vectors), [len(filed)])
        self._centred = model.centred(vectors[: len(filed)])
        self._stems = [stems(text) for text, _ in filed]

    def best(self, description: str, vector: np.ndarray) -> tuple[str | None, float]:
        """The likeliest list and its probability, given that the right one may be none of them."""
        if not self.names:
            return None, 0.0
        chances = shares(logits(self.features(description, vector), self._model.calibration["lists"]))
        return self.names[chances.argmax()], float(chances.max())

    def features(self, description: str, vector: np.ndarray) -> Features:
        """`vector` is that of the description in the inbox."""
        meaning, centred, own = (
            self._model.meanings(vector[None])[0],
            self._model.centred(vector),
            stems(description),
        )
        cosines = self._meanings @ meaning
        shared = np.array([len(own & each) / max(1, len(own | each)) for each in self._stems])
        rows = [
            {
                "nearest": cosines[members].max(),
                "nearest_few": np.sort(cosines[members])[-NEAREST:].mean(),
                "centre": unit(self._meanings[members].mean(0)) @ meaning,
                "kind": self._centred[members].mean(0) @ centred,
                "name": name_meaning @ meaning,
                "words": shared[members].max(),
                "name_words": bool(own & stems(name)),
                "size": np.log(min(len(members), 30)),
            }
            for name, name_meaning, members in zip(
                self.names, self._name_meanings, self._members, strict=True
            )
        ]
        return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def shares(scores: np.ndarray) -> np.ndarray:
    """A softmax along the last axis, with one more choice that scores 0."""
    return np.exp(scores) / (1 + np.exp(scores).sum(-1, keepdims=True))
