"""Score several encoders on the same owners' lists, and say whether the first beats its base."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer

from todolite.evaluation.list_measures import Embed, Owner, list_measures
from todolite.evaluation.owners import SEEN, UNSEEN
from todolite.evaluation.resampling import with_interval

# An owner of null stands for the group's mean. `gain` is the score less the base's, on the same resamples.
SCHEMA = pa.schema(
    dict.fromkeys(["owners", "owner", "encoder", "measure"], pa.string())
    | {"todos": pa.int64()}
    | dict.fromkeys(["score", "low", "high", "gain", "gain_low", "gain_high"], pa.float64())
)
BASE = "base"
MIN_FOR_VERDICT = 20  # held-out to-dos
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


def verdict(scores: pa.Table, is_own: bool, hold_out: float) -> str:
    """One sentence. Without a corpus that `is_own`, the held-out lists are the starter's."""
    lists = "your lists" if is_own else "the starter's lists, which are model-written"
    means = {
        (row["owners"], row["encoder"]): row
        for row in scores.to_pylist()
        if row["owner"] is None and row["measure"] == "mean"
    }
    group = SEEN if (SEEN, BASE) in means else UNSEEN
    own = means.get((group, "todolite"))
    if not own or own["todos"] < MIN_FOR_VERDICT:
        cause = (
            "that takes an owner with about 100 to-dos on three named lists"
            if hold_out
            else "`evaluate.hold_out` is 0"
        )
        return f"Too few to tell whether todolite beats its base on {lists}: {cause}."
    figures = (
        f"{own['score']:.3f} against {means[group, BASE]['score']:.3f}, on {own['todos']:,} held-out to-dos"
    )
    if own["gain_low"] <= 0 <= own["gain_high"]:
        return f"Too few to tell whether todolite beats its base on {lists} ({figures})."
    return f"todolite is {'better' if own['gain'] > 0 else 'worse'} than its base on {lists} ({figures})."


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
