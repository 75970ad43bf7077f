"""Run the fast encoder, with NumPy and the tokenizer alone."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from todolite.inference.folder import WEIGHTS, read_tokenizer, reading

CHUNK = 1024  # to-dos, whose numbers stay in the processor's cache


class FastRuntime:
    def __init__(self, folder: Path, config: Mapping[str, Any]) -> None:
        self.tokenizer = read_tokenizer(folder, config)
        with reading(folder, WEIGHTS) as file, np.load(file, allow_pickle=False) as stored:
            self._weights = dict(stored)
            self._words = self._weights.pop("words") * self._weights["word_steps"]
        self._max_tokens, self._width = config["max_tokens"], self._words.shape[1]
        self._facet_sizes = np.array(list(map(len, config["facets"].values())), int)

    def fill(self, vectors: np.ndarray, todos: Sequence[tuple[str, str]], is_bulk: bool) -> None:
        names: dict[str, int] = {}
        on_list = np.array([names.setdefault(name, len(names)) for _, name in todos])
        tokens = self._tokens([*(description for description, _ in todos), *names])
        by_list = (
            self._pooled(tokens[len(todos) :]) @ self._weights["from_list"] + self._weights["hidden_bias"]
        )
        order = np.argsort(list(map(len, tokens[: len(todos)])), kind="stable")
        for start in range(0, len(todos), CHUNK):
            rows = order[start : start + CHUNK]
            vectors[rows] = self._vectors(
                self._pooled([tokens[row] for row in rows.tolist()]), by_list[on_list[rows]]
            )

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """Each distinct word is tokenised once, which is several times as fast as tokenising each text."""
        pieces = self.tokenizer.pieces(set(" ".join(texts).split()))
        return [[at for word in text.split() for at in pieces[word]][: self._max_tokens] for text in texts]

    def _pooled(self, tokens: Sequence[list[int]]) -> np.ndarray:
        lengths = np.array(list(map(len, tokens)))
        ids, starts = np.fromiter(chain.from_iterable(tokens), int), lengths.cumsum() - lengths
        pooled = np.zeros((len(tokens), 2, self._width), np.float32)
        for length in set(lengths.tolist()) - {0}:
            rows = np.flatnonzero(lengths == length)
            words = self._words[ids[starts[rows] + np.arange(length)[:, None]]]
            pooled[rows, 0], pooled[rows, 1] = words.sum(0) / length, words.max(0)
        return pooled.reshape(len(tokens), -1)

    def _vectors(self, pooled: np.ndarray, by_list: np.ndarray) -> np.ndarray:
        weights, sizes = self._weights, self._facet_sizes
        hidden = pooled @ weights["from_description"]
        hidden += by_list
        intent = hidden.clip(0, out=hidden) @ weights["out"]
        intent += pooled[:, : self._width]
        intent += weights["out_bias"]
        logits, starts = intent @ weights["facets"] + weights["facet_bias"], sizes.cumsum() - sizes
        roots = np.exp((logits - np.maximum.reduceat(logits, starts, 1).repeat(sizes, 1)) / 2)
        roots *= (weights["part_lengths"][1:] / np.sqrt(np.add.reduceat(roots * roots, starts, 1))).repeat(
            sizes, 1
        )
        intent *= (weights["part_lengths"][0] / np.sqrt(np.einsum("ij,ij->i", intent, intent)))[:, None]
        return np.hstack([intent, roots])
