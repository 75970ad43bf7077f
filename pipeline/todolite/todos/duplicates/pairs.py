"""The features that tell one task entered twice from two tasks that look alike."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from todolite.core.facets.vocabulary import actions
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.duplicates.comparison import compare, read
from todolite.todos.scoring import Features, overlap
from todolite.todos.wording import words

LIKELY_ACTION = 0.1  # below this, "water" in "water bill" is no verb


class PairFeatures:
    def __init__(
        self, model: CalibratedEncoder, todos: Sequence[tuple[str, str]], vectors: np.ndarray
    ) -> None:
        self._model, self._todos, self._vectors = model, todos, vectors
        texts = set(chain.from_iterable(todos))
        self._common = model.common_words({word for text in texts for word in words(text)})

    def __call__(self, pairs: np.ndarray) -> tuple[Features, np.ndarray]:
        """The features of these pairs of rows, and which pairs conflict, so that no likeness counts."""
        rows, at = np.unique(pairs, return_inverse=True)
        first, second = at.reshape(pairs.shape).T
        vectors = self._vectors[rows]
        meanings, facets = self._model.meanings(vectors), self._model.facets(vectors)
        likely = [set(actions())] * len(rows)
        if "action" in facets:
            names = np.array(self._model.facet_values["action"])
            likely = [set(names[each].tolist()) for each in facets["action"] > LIKELY_ACTION]
        readings = [read(self._todos[row], each) for row, each in zip(rows, likely, strict=True)]
        compared = [
            compare(readings[a], readings[b], self._common) for a, b in zip(first, second, strict=True)
        ]

        features = {name: np.array([each[name] for each in compared], float) for name in compared[0]}
        features["cosine"] = (meanings[first] * meanings[second]).sum(1)
        if "action" in facets:
            features["action"] = overlap(facets["action"][first], facets["action"][second])
            features["agreement_and_action"] = features["agreement"] * features["action"]
        conflicts = features.pop("conflict") > 0
        return features, conflicts
