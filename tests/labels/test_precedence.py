from itertools import compress

import pyarrow as pa
import pytest

from todolite.labels.corrections import JUDGED_SCHEMA
from todolite.labels.precedence import Precedence
from todolite.store import Store

ADDED = {"label": "", "correction": "cash"}
NAMED = {"label": "a card", "verdict": "wrong", "correction": "cash", "source": "beam"}


@pytest.mark.parametrize(
    ("source", "rows", "taken"),
    [
        ("beam", [], "cash bag tea"),
        ("llm", [], "cash tea"),
        ("correction", [ADDED], "cash tea"),
        ("correction", [ADDED, {"label": "bag", "verdict": "right"}], "cash bag tea"),
        ("correction", [ADDED | {"list": "inbox"}], "cash bag tea"),
        ("correction", [NAMED], "cash bag tea"),
        ("correction", [NAMED | {"source": "llm"}], "cash tea"),
    ],
)
def test_only_an_addition_or_a_language_model_silences_the_other_completions(source, rows, taken):
    judged = [{"description": "milk", "list": "shop", "kind": "need"} | row for row in rows]
    (store := Store()).add(
        judged_commonsense=pa.Table.from_pylist(judged, JUDGED_SCHEMA),
        judged_frames=JUDGED_SCHEMA.empty_table(),
    )
    labels = [("xNeed", "cash", 1, source), ("xNeed", "bag", 2, "beam"), ("xIntent", "tea", 2, "beam")]
    kept = compress(labels, Precedence(store).taken("milk", "shop", labels))
    assert [text for _, text, *_ in kept] == taken.split()
