"""Read a file of pretrained word vectors."""

import mmap
import re
from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np

from todolite.core.errors import TodoliteError

_FIX = "Name a UTF-8 text file with a word and its numbers on each line, or word2vec's binary .bin."


def read_word_vectors(file: Path, wanted: Container[str] | None = None) -> dict[str, np.ndarray]:
    """GloVe's, word2vec's or fastText's vectors, by lower-case word. The first spelling of each wins."""
    vectors: dict[str, np.ndarray] = {}
    for word, vector in (_from_binary if file.suffix.lower() == ".bin" else _from_text)(file):
        if wanted is None or word.lower() in wanted:
            vectors.setdefault(word.lower(), vector)
    if not vectors:
        raise TodoliteError(f"{file} has no vector for any word of the data. {_FIX}")
    return vectors


def _from_text(file: Path) -> Iterator[tuple[str, np.ndarray]]:
    width = number = 0
    try:
        with file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                # word2vec and fastText open with a line of two counts.
                if not line.strip() or (number == 1 and re.fullmatch(r"\d+\s+\d+", line.strip())):
                    continue
                width = width or len(line.split()) - 1
                word, *numbers = line.rstrip().rsplit(maxsplit=width)
                if (
                    not width
                    or len(numbers) != width
                    or not np.isfinite(vector := np.array(numbers, "f")).all()
                ):
                    raise ValueError
                yield word, vector
    except (ValueError, IsADirectoryError) as error:
        raise TodoliteError(f"{file} holds no word vector at line {max(1, number)}. {_FIX}") from error


def _from_binary(file: Path) -> Iterator[tuple[str, np.ndarray]]:
    try:
        with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
            count, width = map(int, data.readline().split())
            for _ in range(count):
                word = data.read(data.find(b" ") + 1 - data.tell()).decode(errors="replace").strip()
                yield word, np.frombuffer(data.read(4 * width), "<f4", width)
    except (ValueError, IsADirectoryError) as error:
        raise TodoliteError(f"{file} is not a whole word2vec file. {_FIX}") from error
