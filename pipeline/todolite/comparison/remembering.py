"""An encoder that embeds each to-do once, and an owner's in bulk before the jobs ask for them one by one."""

from collections.abc import Iterable, Sequence

import numpy as np

from todolite.comparison.histories import History
from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.encoder import Encoder
from todolite.todos.calibrated import CalibratedEncoder


class RememberingEncoder(CalibratedEncoder):
    is_quiet = True  # or a replay would warn at each of its steps

    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self._vectors: dict[tuple[str, str], np.ndarray] = {}

    def prepare(self, history: History) -> None:
        """Forget the last owner, and embed what the jobs will ask for of this one."""
        self._vectors = {}
        texts = [text for todo in (*history.known, *history.new) for text in (todo.description, todo.list)]
        queries = [todo.list for todo in history.new]
        self.encode([*texts, *queries], [*[DEFAULT_LIST] * len(texts), *queries])

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        texts = list(descriptions)
        names = [None] * len(texts) if lists is None else lists
        todos = [(text, name or DEFAULT_LIST) for text, name in zip(texts, names, strict=True)]
        if new := [todo for todo in dict.fromkeys(todos) if todo not in self._vectors]:
            self._vectors.update(zip(new, self._encode_anew(*zip(*new, strict=True)), strict=True))
        return np.array([self._vectors[todo] for todo in todos], np.float32).reshape(-1, self.dimension)

    def _encode_anew(self, descriptions: Sequence[str], lists: Sequence[str]) -> np.ndarray:
        return super().encode(descriptions, lists)
