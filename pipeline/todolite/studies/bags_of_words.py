"""Baselines that ignore word order."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from todolite.errors import TodoliteError
from todolite.evaluation.tasks import Encode

MAX_TERMS = 2000  # the probes take dense vectors, four of them for a pair


def tfidf(descriptions: Sequence[str], lists: Sequence[str]) -> Encode:
    """Fitted on these to-dos."""
    vectorizer = TfidfVectorizer(max_features=MAX_TERMS, dtype=np.float32).fit(_joined(descriptions, lists))
    return lambda descriptions, lists: vectorizer.transform(_joined(descriptions, lists)).toarray()


def mean_word_vectors(file: Path) -> Encode:
    """The mean vector of a to-do's known words, or zeros if it has none."""
    vectors = read_word_vectors(file)
    zeros = np.zeros_like(next(iter(vectors.values())))

    def mean(text: str) -> np.ndarray:
        return np.mean([vectors[word] for word in re.findall(r"\w+", text) if word in vectors] or [zeros], 0)

    return lambda descriptions, lists: np.array(list(map(mean, _joined(descriptions, lists))))


def read_word_vectors(file: Path) -> dict[str, np.ndarray]:
    """GloVe's text format, or word2vec's and fastText's, which open with a line of two counts."""
    fix = "Name a UTF-8 text file with a word and its numbers on each line."
    vectors: dict[str, np.ndarray] = {}
    width = number = 0
    try:
        with file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip() or (number == 1 and re.fullmatch(r"\d+\s+\d+", line.strip())):
                    continue
                width = width or len(line.split()) - 1
                word, *numbers = line.rstrip().rsplit(maxsplit=width)
                if not width or len(numbers) != width:
                    raise ValueError
                vectors.setdefault(word.lower(), np.array(numbers, np.float32))
    except ValueError as error:
        raise TodoliteError(f"{file} holds no word vector at line {max(1, number)}. {fix}") from error
    if not vectors:
        raise TodoliteError(f"{file} is empty. {fix}")
    return vectors


def _joined(descriptions: Sequence[str], lists: Sequence[str]) -> list[str]:
    return [f"{text} {name}" for text, name in zip(descriptions, lists, strict=True)]
