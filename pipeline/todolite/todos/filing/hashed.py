"""TF-IDF of n-grams, and sets of keys, hashed into dense vectors that NumPy alone can multiply."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from todolite.todos.calibrated import unit
from todolite.todos.wording import unaccented

LETTERS, KEYS = 2048, 256  # the widths of the two kinds of vector
LENGTHS = (3, 4, 5)
MAX_CHARACTERS = 300
_IDEOGRAPHS = "\u2e80"  # from here on, a character is about a word, and there may be no spaces
_BUCKETS = 2**16  # n-grams are counted more finely than a vector holds them


class Letters:
    """TF-IDF of the character n-grams of each word."""

    def __init__(self, texts: Sequence[str]) -> None:
        uses = np.bincount(_joined(map(_ngrams, texts)), minlength=_BUCKETS).astype(np.float32)
        self._weights = 1 + np.log((1 + len(texts)) / (1 + uses.clip(max=len(texts))))

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        return _vectors(list(map(_ngrams, texts)), LETTERS, self._weights)


def key_vectors(keys: Sequence[Iterable[str]]) -> np.ndarray:
    return _vectors(list(map(_hashes, keys)), KEYS)


def _vectors(own: Sequence[bytes], width: int, weights: np.ndarray | None = None) -> np.ndarray:
    """Give a unit vector for each row of hashes. Random signs make those that collide cancel out."""
    hashes, rows = _joined(own), np.repeat(np.arange(len(own)), [len(each) // 2 for each in own])
    values = np.where(hashes & width, np.float32(-1), np.float32(1))
    vectors = np.zeros(len(own) * width, np.float32)
    np.add.at(vectors, rows * width + hashes % width, values if weights is None else values * weights[hashes])
    return unit(vectors.reshape(-1, width))


def _ngrams(text: str) -> bytes:
    return b"".join(map(_word_ngrams, unaccented(text[:MAX_CHARACTERS]).split()))


@lru_cache(50_000)
def _word_ngrams(word: str) -> bytes:
    word, lengths = f" {word} ", (1, 2) if max(word) >= _IDEOGRAPHS else LENGTHS
    return _hashes(word[at : at + length] for length in lengths for at in range(len(word) - length + 1))


def _hashes(keys: Iterable[str]) -> bytes:
    return np.array([crc32(key.encode()) % _BUCKETS for key in keys], np.uint16).tobytes()


def _joined(hashes: Iterable[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(hashes), np.uint16)
