"""The list measures of several encoders on the same owners' lists, as one table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer

from todolite.evaluation.list_measures import Embed, Owner, Scores, list_measures, mean_scores, owner_scores
from todolite.evaluation.resampling import with_interval
from todolite.evaluation.run_verdict import BASE, SCHEMA

MAX_TERMS = 5000


def list_scores(groups: Mapping[str, Sequence[Owner]], encoders: Mapping[str, Embed]) -> pa.Table:
    """Each gain is over the encoder named `BASE`. TF-IDF is added, fitted on each owner's texts."""
    rows: list[dict[str, Any]] = []
    for group, owners in groups.items():
        scores = {name: owner_scores(owners, embed) for name, embed in encoders.items()}
        scores["TF-IDF"] = [list_measures(owner, _tfidf(owner)) for owner in owners]
        scores = {name: [*own, mean_scores(own)] for name, own in scores.items()}
        sizes = [(owner.name, len(owner.new)) for owner in owners]
        for at, (owner, size) in enumerate([*sizes, (None, sum(size for _, size in sizes))]):
            where = {"owners": group, "owner": owner, "todos": size}
            rows += (
                where | {"encoder": name} | row
                for name, own in scores.items()
                for row in _rows(own[at], scores[BASE][at])
            )
    return pa.Table.from_pylist(rows, SCHEMA)


def _rows(scores: Scores, base: Scores) -> Iterator[dict[str, Any]]:
    for measure, resampled in scores.items():
        gain = zip(SCHEMA.names[-3:], with_interval(resampled - base[measure]).values(), strict=True)
        yield {"measure": measure, **with_interval(resampled), **dict(gain)}


def _tfidf(owner: Owner) -> Embed:
    vectorizer = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), max_features=MAX_TERMS, dtype=np.float32
    )
    vectorizer.fit(owner.texts())
    return lambda texts: vectorizer.transform(texts).toarray()
