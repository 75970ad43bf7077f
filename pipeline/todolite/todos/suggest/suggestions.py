"""What to propose for a to-do that has just been written."""

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.rows import Row
from todolite.todos.suggest.decoding import COLUMNS
from todolite.todos.suggest.lists import Lists

TYPES = {"suggested_list": pa.string(), "confidence": pa.float64()}
TYPES |= dict.fromkeys(COLUMNS.values(), pa.list_(pa.string()))


def suggestions(
    model: CalibratedEncoder, known: Sequence[Row], new: Sequence[Row], min_confidence: float
) -> Iterator[dict[str, Any]]:
    """The confidence is that of the best list, which is named only if it is high enough."""
    lists = Lists(
        model, [(normalise(row.description), normalise_list(row.list)) for row in known], model.encode
    )
    as_written = {normalise_list(row.list): row.list for row in reversed(known)}
    descriptions = [normalise(row.description) for row in new]
    for description, vector in zip(descriptions, model.encode(descriptions), strict=True):
        name, confidence = lists.best(description, vector)
        name = name if confidence >= min_confidence else None
        yield {
            "suggested_list": name and as_written[name],
            "confidence": confidence,
            **model.spell_out(description, name or DEFAULT_LIST),
        }
