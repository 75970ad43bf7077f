"""An exported encoder, run with ONNX Runtime."""

import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np
import onnxruntime

from todolite.corpus.normalise import normalise, normalise_list
from todolite.errors import TodoliteError
from todolite.model.tokens import TodoTokenizer

FORMAT_VERSION = 1
CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.onnx"
BATCH_SIZE = 64

onnxruntime.disable_telemetry_events()


class Encoder:
    """Turns to-dos into unit vectors of `dimension` numbers. Make one with `Encoder.load`."""

    def __init__(
        self, session: onnxruntime.InferenceSession, tokenizer: TodoTokenizer, dimension: int
    ) -> None:
        self._session, self._tokenizer = session, tokenizer
        self._inputs = [each.name for each in session.get_inputs()]  # a model may have no use for `types`
        self.dimension = dimension

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Load the folder that the export stage wrote."""
        folder = Path(folder)
        fix = "Name a project's models/encoder folder, or run the pipeline to build it."
        for name in (CONFIG, TOKENIZER, WEIGHTS):
            if not (folder / name).is_file():
                raise TodoliteError(f"{folder} is not an exported encoder: it has no {name}. {fix}")
        try:
            config = json.loads((folder / CONFIG).read_bytes())
            if config["format_version"] > FORMAT_VERSION:
                raise TodoliteError(f"{folder} was exported by a newer todolite. Upgrade todolite.")
            session = onnxruntime.InferenceSession(folder / WEIGHTS, providers=["CPUExecutionProvider"])
            tokenizer = TodoTokenizer.load(folder / TOKENIZER, config["max_tokens"], config["pad_id"])
            return cls(session, tokenizer, config["dimension"])
        except TodoliteError:
            raise
        except Exception as error:  # the runtime's and the tokenizer's errors share no base class
            raise TodoliteError(f"{folder} holds a damaged encoder ({error}). {fix}") from error

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        """One float32 row per description, in order. A missing list name means the inbox."""
        todos = _normalised(descriptions, lists)
        rows = {todo: row for row, todo in enumerate(dict.fromkeys(todos))}
        encodings = self._tokenizer.encode([todo[0] for todo in rows], [todo[1] for todo in rows])
        by_length = np.argsort([len(encoding) for encoding in encodings], kind="stable")
        vectors = np.empty((len(rows), self.dimension), np.float32)
        for start in range(0, len(rows), BATCH_SIZE):
            batch = by_length[start : start + BATCH_SIZE]
            inputs = self._tokenizer.pad([encodings[row] for row in batch])
            vectors[batch] = self._session.run(None, {name: getattr(inputs, name) for name in self._inputs})[
                0
            ]
        return vectors[[rows[todo] for todo in todos]]


def _normalised(descriptions: Iterable[str], lists: Iterable[str | None] | None) -> list[tuple[str, str]]:
    if isinstance(descriptions, str) or isinstance(lists, str):
        raise TypeError('Give lists of texts, as in encode(["milk"], ["costco"]).')
    descriptions = list(descriptions)
    lists = [None] * len(descriptions) if lists is None else list(lists)
    if len(lists) != len(descriptions):
        raise ValueError(
            f"{len(descriptions)} descriptions came with {len(lists)} list names. Give one each."
        )
    # NaN, which differs from itself, is a data frame's missing value.
    lists = [name if name == name else None for name in lists]
    if not all(isinstance(text, str) for text in (*descriptions, *filter(None, lists))):
        raise TypeError("Descriptions must be strings, and list names strings or None.")
    return list(zip(map(normalise, descriptions), map(normalise_list, lists), strict=True))
