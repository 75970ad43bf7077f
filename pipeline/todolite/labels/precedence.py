"""Which labels a correction or a language model silences."""

from collections.abc import Sequence
from typing import Any

from todolite.core.grouping import grouped
from todolite.store import Store

# These sources label the to-do itself, so its other completions add nothing of that kind.
DECISIVE = ("correction", "llm")
_KINDS = {"xNeed": "need", "xIntent": "intent"}
_CONFIRMED = """
SELECT description, list, kind, label FROM (FROM judged_commonsense UNION ALL FROM judged_frames)
WHERE verdict = 'right'
"""


class Precedence:
    """Which prerequisites, goals and frames a to-do takes from its completions."""

    def __init__(self, store: Store) -> None:
        self._confirmed = grouped((description, rest) for description, *rest in store.run(_CONFIRMED))

    def taken(self, description: str, list_name: str, labels: Sequence[Sequence[Any]]) -> list[bool]:
        """A label starts with its kind or relation, its text, its completion's rank and its source."""
        settled = {kind for kind, _, rank, source, *_ in labels if rank == 1 and source in DECISIVE}
        verdicts = self._confirmed.get(description, ())
        right = {(kind, text) for name, kind, text in verdicts if name in (None, list_name)}
        return [
            rank == 1 or kind not in settled or (_KINDS.get(kind, kind), text) in right
            for kind, text, rank, *_ in labels
        ]
