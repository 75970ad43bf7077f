"""What every source of completions hands over."""

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from todolite.store import Store, TableLike


class Completion(NamedTuple):
    completion: str
    verb: str | None
    source: str
    confidence: float
    evidence: str


SCHEMA = pa.schema(
    {
        **dict.fromkeys(["description", "list", "completion", "verb", "source"], pa.string()),
        "rank": pa.int16(),
        "confidence": pa.float32(),
        "evidence": pa.string(),
    }
)


def main_verbs(completions: TableLike, store: Store | None = None) -> Iterator[tuple[str, str | None]]:
    """Each distinct completion, with its main verb."""
    store = store or Store()
    store.add(completions=completions)
    return store.rows(
        """SELECT completion, verb FROM (
            SELECT completion, arg_max_null(verb, place) AS verb, min(place) AS first
            FROM (SELECT *, row_number() OVER (ORDER BY description, list, rank) AS place FROM completions)
            GROUP BY completion
        ) ORDER BY first"""
    )
