"""What every source of completions hands over."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import pyarrow as pa

from todolite.store import Store, TableLike

# Each source's precision on the tuning data, from the audit's judgements (docs/labels.md).
CONFIDENCES = {
    "itself": 0.94,
    "superstring": 0.86,
    "template": 0.88,
    "list_kind": 0.98,
    "list_verb": 0.94,
    "action_noun": 0.83,
    "fault": 0.94,
    "request": 0.9,
    "head_noun": 0.85,
    "wordnet": 0.79,
    "neighbours": 0.69,
    "list_default": 0.69,
    "own_template": 0.9,  # not measured
}
DETAIL_CONFIDENCE = 0.23  # of a longer to-do that adds more than a verb


class Completion(NamedTuple):
    completion: str
    verb: str | None
    source: str
    confidence: float
    evidence: str

    @classmethod
    def by(cls, source: str, completion: str, verb: str | None, evidence: str) -> Self:
        """Make a completion with its source's confidence."""
        return cls(completion, verb, source, CONFIDENCES[source], evidence)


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
