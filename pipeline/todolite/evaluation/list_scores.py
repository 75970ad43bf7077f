"""The list measures of several encoders on the same owners' lists, for the studies and benchmarks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer

from todolite.evaluation.list_measures import Embed, Owner, list_measures
from todolite.evaluation.resampling import with_interval

# An owner of null stands for the group's mean. `gain` is the score less a rival's, here the base's.
SCHEMA = pa.schema(
    dict.fromkeys(["owners", "owner", "encoder", "measure"], pa.string())
    | {"todos": pa.int64()}
    | dict.fromkeys(["score", "low", "high", "gain", "gain_low", "gain_high"], pa.float64())
)
BASE = "base"
MAX_TERMS = 5000
Scores = dict[str, np.ndarray]  # by measure


def list_scores(groups: Mapping[str, Sequence[Owner]], encoders: Mapping[str, Embed]) -> pa.Table:
    """`encoders` holds one named `BASE`. TF-IDF is added, fitted on each owner's texts."""
    rows: list[dict[str, Any]] = []
    for group, owners in groups.items():
        scores = {name: owner_scores(owners, embed) for name, embed in encoders.items()}
        scores["TF-IDF"] = _with_mean([list_measures(owner, _tfidf(owner)) for owner in owners])
        sizes = [len(owner.new) for owner in owners]
        for at, (owner, size) in enumerate(
            zip([*(each.name for each in owners), None], [*sizes, sum(sizes)], strict=True)
        ):
            where = {"owners": group, "owner": owner, "todos": size}
            rows += (
                where | {"encoder": name} | row
                for name, own in scores.items()
                for row in _rows(own[at], scores[BASE][at])
            )
    return pa.Table.from_pylist(rows, SCHEMA)


def owner_scores(owners: Sequence[Owner], embed: Embed) -> list[Scores]:
    """Each owner's, and then their mean."""
    texts = list({text: None for owner in owners for text in owner.texts()})
    vectors = dict(zip(texts, embed(texts), strict=True))
    return _with_mean(
        [list_measures(owner, lambda own: np.array([vectors[text] for text in own])) for owner in owners]
    )


def _with_mean(scores: list[Scores]) -> list[Scores]:
    return [*scores, {measure: np.mean([each[measure] for each in scores], 0) for measure in scores[0]}]


def _rows(scores: Scores, base: Scores) -> Iterator[dict[str, Any]]:
    for measure, resampled in scores.items():
        gain = zip(SCHEMA.names[-3:], with_interval(resampled - base[measure]).values(), strict=True)
        yield {"measure": measure, **with_interval(resampled), **dict(gain)}


def _tfidf(owner: Owner) -> Callable[[Sequence[str]], np.ndarray]:
    vectorizer = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), max_features=MAX_TERMS, dtype=np.float32
    )
    vectorizer.fit(owner.texts())
    return lambda texts: vectorizer.transform(texts).toarray()
