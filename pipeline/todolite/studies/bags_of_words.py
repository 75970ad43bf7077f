"""Baselines that ignore word order."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from todolite.evaluation.tasks import Encode
from todolite.model.word_vectors import read_word_vectors


def tfidf(descriptions: Sequence[str], lists: Sequence[str], **options: object) -> Encode:
    """Fitted on these to-dos."""
    vectorizer = TfidfVectorizer(**options).fit(_joined(descriptions, lists))
    return lambda descriptions, lists: vectorizer.transform(_joined(descriptions, lists)).toarray()


def mean_word_vectors(file: Path) -> Encode:
    """The mean vector of a to-do's known words, or zeros if it has none."""
    vectors = read_word_vectors(file)
    zeros = np.zeros_like(next(iter(vectors.values())))

    def mean(text: str) -> np.ndarray:
        return np.mean([vectors[word] for word in re.findall(r"\w+", text) if word in vectors] or [zeros], 0)

    return lambda descriptions, lists: np.array(list(map(mean, _joined(descriptions, lists))))


def _joined(descriptions: Sequence[str], lists: Sequence[str]) -> list[str]:
    return [f"{text} {name}" for text, name in zip(descriptions, lists, strict=True)]
