"""A model folder's record of the to-dos whose lists it learnt, so that it is never scored on those.

The record is a Bloom filter with one hash. It holds no text, and one in ten of all texts matches by chance.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Self

import numpy as np

from todolite.core.hashing import text_hash
from todolite.encoder.folder import TRAINED_ON

BITS_EACH = 10
MARGIN = 2.5  # standard deviations: more matches than that are not by chance


class TrainedOn:
    def __init__(self, bits: np.ndarray) -> None:
        self._bits = bits

    @classmethod
    def of(cls, descriptions: Collection[str]) -> Self:
        bits = np.zeros(8 * (1 + BITS_EACH * len(descriptions) // 8), bool)
        bits[[text_hash(text) % len(bits) for text in descriptions]] = True
        return cls(bits)

    @classmethod
    def parse(cls, content: bytes) -> Self:
        if not content:
            raise ValueError("it is empty")
        return cls(np.unpackbits(np.frombuffer(content, np.uint8)).astype(bool))

    def write(self, folder: Path) -> None:
        np.packbits(self._bits).tofile(folder / TRAINED_ON)

    @property
    def is_empty(self) -> bool:
        return not self._bits.any()

    def may_hold(self, description: str) -> bool:
        return bool(self._bits[text_hash(description) % len(self._bits)])

    def overlaps(self, descriptions: Collection[str]) -> bool:
        """Return whether more of these match than would by chance."""
        chance, count = self._bits.mean(), len(descriptions)
        spread = np.sqrt(count * chance * (1 - chance))
        return sum(map(self.may_hold, descriptions)) > count * chance + MARGIN * spread
