"""Run the fast encoder, with NumPy and the tokenizer alone."""

from collections.abc import Sequence
from itertools import chain
from threading import Lock

import numpy as np
from threadpoolctl import ThreadpoolController

from todolite.core.hashing import content_hash
from todolite.encoder.folder import WEIGHTS, read_tokenizer, reading
from todolite.encoder.loaded_folder import LoadedFolder

CHUNK = 256  # to-dos, whose numbers stay in the processor's cache
_BLAS, _BLAS_LOCK = ThreadpoolController(), Lock()  # its limit is the whole process's


class FastRuntime:
    def __init__(self, folder: LoadedFolder) -> None:
        config = folder.config
        self.tokenizer = read_tokenizer(folder.path, config)
        with reading(folder.path, WEIGHTS) as file, np.load(file, allow_pickle=False) as stored:
            self.identity = f"fast {content_hash(file)}"  # as its fingerprint is the full encoder's
            self.stand_ins = {self.identity}
            self._weights = dict(stored)
            self._words = self._weights.pop("words") * self._weights["word_steps"]
        self._max_tokens, self._width = config["max_tokens"], self._words.shape[1]
        self._has_max = len(self._weights["from_description"]) > self._width  # as a list's name always has
        self._facet_sizes = np.array(list(map(len, config["facets"].values())), int)

    def choose_device(self, is_bulk: bool) -> None:
        """It has the CPU alone."""

    def fill(self, vectors: np.ndarray, todos: Sequence[tuple[str, str]], is_bulk: bool) -> None:
        # On products this small, BLAS's threads gain little, and all wait for one that has lost its core.
        with _BLAS_LOCK, _BLAS.limit(limits=1, user_api="blas"):
            self._fill(vectors, todos)

    def _fill(self, vectors: np.ndarray, todos: Sequence[tuple[str, str]]) -> None:
        names: dict[str, int] = {}
        on_list = np.array([names.setdefault(name, len(names)) for _, name in todos])
        ids, starts, lengths = self._tokens([*(description for description, _ in todos), *names])
        by_list = self._pooled(ids, starts[len(todos) :], lengths[len(todos) :], with_max=True)
        by_list = by_list @ self._weights["from_list"] + self._weights["hidden_bias"]
        order = lengths[: len(todos)].argsort(kind="stable")
        for first in range(0, len(todos), CHUNK):
            rows = order[first : first + CHUNK]
            vectors[rows] = self._vectors(
                self._pooled(ids, starts[rows], lengths[rows], self._has_max), by_list[on_list[rows]]
            )

    def _tokens(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The ids of all these normalised texts in a row, with each text's start and length there.

        Each distinct word is tokenised once, which is several times as fast as tokenising each text.
        """
        words = " ".join(texts).split(" ")
        pieces = list(map(self.tokenizer.pieces(set(words)).__getitem__, words))
        word_ends = np.fromiter(map(len, pieces), int).cumsum()
        ends = word_ends[np.cumsum([text.count(" ") + 1 for text in texts]) - 1]
        starts = np.concatenate([[0], ends[:-1]])
        return (
            np.fromiter(chain.from_iterable(pieces), int),
            starts,
            np.minimum(ends - starts, self._max_tokens),
        )

    def _pooled(self, ids: np.ndarray, starts: np.ndarray, lengths: np.ndarray, with_max: bool) -> np.ndarray:
        pooled = np.zeros((len(starts), 1 + with_max, self._width), np.float32)
        for length in set(lengths.tolist()) - {0}:
            rows = np.flatnonzero(lengths == length)
            words = self._words[ids[starts[rows] + np.arange(length)[:, None]]]
            pooled[rows, 0] = words.sum(0) / length
            if with_max:
                pooled[rows, 1] = words.max(0)
        return pooled.reshape(len(starts), -1)

    def _vectors(self, pooled: np.ndarray, by_list: np.ndarray) -> np.ndarray:
        weights, sizes = self._weights, self._facet_sizes
        hidden = pooled @ weights["from_description"]
        hidden += by_list
        intent = np.maximum(hidden, 0, out=hidden) @ weights["out"]
        intent += pooled[:, : self._width]
        intent += weights["out_bias"]
        logits, starts = intent @ weights["facets"] + weights["facet_bias"], sizes.cumsum() - sizes
        roots = np.exp((logits - np.maximum.reduceat(logits, starts, 1).repeat(sizes, 1)) / 2)
        roots *= (weights["part_lengths"][1:] / np.sqrt(np.add.reduceat(roots * roots, starts, 1))).repeat(
            sizes, 1
        )
        intent *= (weights["part_lengths"][0] / np.sqrt(np.einsum("ij,ij->i", intent, intent)))[:, None]
        return np.hstack([intent, roots])
