"""The vectors by which neighbours are found."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from todolite.core.memo import Memo
from todolite.labels.completions.neighbours import Embed
from todolite.params import CompletionParams
from todolite.resources.hub import pretrained_folder

MAX_TOKENS = 32


def encoder_folder(params: CompletionParams) -> Path:
    return pretrained_folder(params.neighbour_encoder, "completions.neighbour_encoder")


def neighbour_vectors(params: CompletionParams, memo: Memo | None = None) -> Embed:
    """`memo` is for this encoder alone, which is loaded only if the memo lacks a text."""

    @cache
    def encoder() -> Any:
        from todolite.model.pretrained import FrozenEncoder  # slow

        return FrozenEncoder(encoder_folder(params), MAX_TOKENS)

    def embed(texts: Sequence[str]) -> np.ndarray:
        stored = (memo or Memo()).look_up(
            texts, lambda new: map(bytes, encoder().embed(new, "finding neighbours"))
        )
        return np.frombuffer(b"".join(stored), np.float32).reshape(len(texts), -1)

    return embed
