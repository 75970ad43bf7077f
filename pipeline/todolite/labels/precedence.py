"""Which labels a correction or a language model silences."""

from collections.abc import Sequence
from typing import Any

from todolite.core.grouping import grouped
from todolite.store import Store

# These sources label the to-do itself, so its other completions may add nothing of that kind.
DECISIVE = ("correction", "llm")
_KINDS = {"xNeed": "need", "xIntent": "intent"}
_JUDGED = "(FROM judged_commonsense UNION ALL FROM judged_frames)"
_RIGHT = f"SELECT description, list, kind, label FROM {_JUDGED} WHERE verdict = 'right'"
# A correction that names a label replaces only that one, and silences no more than that label did.
_SILENCING = f"""
SELECT description, list, kind, correction FROM {_JUDGED}
WHERE correction != '' AND (label = '' OR source = 'llm')
"""


class Precedence:
    """Which prerequisites, goals and frames a to-do takes from its completions."""

    def __init__(self, store: Store) -> None:
        self._right, self._silencing = (
            grouped((description, rest) for description, *rest in store.run(query))
            for query in (_RIGHT, _SILENCING)
        )

    def taken(self, description: str, list_name: str, labels: Sequence[Sequence[Any]]) -> list[bool]:
        """A label starts with its kind or relation, its text, its completion's rank and its source."""
        right, silencing = (
            {(kind, text) for name, kind, text in rows.get(description, ()) if name in (None, list_name)}
            for rows in (self._right, self._silencing)
        )
        named = [(_KINDS.get(kind, kind), text, rank, source) for kind, text, rank, source, *_ in labels]
        settled = {
            kind
            for kind, text, rank, source in named
            if rank == 1 and (source == "llm" or (kind, text) in silencing)
        }
        return [rank == 1 or kind not in settled or (kind, text) in right for kind, text, rank, _ in named]
