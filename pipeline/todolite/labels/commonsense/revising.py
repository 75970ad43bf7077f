"""Put a language model's prerequisites and goals, and then a reader's, in place of the teacher's."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.grouping import grouped
from todolite.labels import corrections
from todolite.labels.commonsense.labelling import SCHEMA
from todolite.labels.corrections import Label, Review, of_kinds
from todolite.labels.llm.table import SOURCE
from todolite.store import Store

RELATIONS = {"need": "xNeed", "intent": "xIntent"}

_OFFERED = """
SELECT DISTINCT completion, kind, label, model FROM llm_labels JOIN completions USING (description, list)
WHERE rank = 1 AND kind IN ('need', 'intent') ORDER BY ALL
"""
_MERGED = """
FROM answers ANTI JOIN touched USING (text) UNION ALL FROM revised ORDER BY text, relation DESC, rank
"""


def revise_commonsense(store: Store, review: Review, dropped: Drops) -> Iterator[pa.Table]:
    """`store` holds the teacher's `answers`, the completions and llm_labels."""
    offered = grouped(
        ((text, kind), _label(text, kind, model, SOURCE, label))
        for text, kind, label, model in store.run(_OFFERED)
    )
    corrected = review.by_completion(store)
    texts = sorted({*corrected, *(text for text, _ in offered)})
    store.add(touched=pa.table({"text": pa.array(texts, pa.string())}))
    chunks = store.tables("FROM answers SEMI JOIN touched USING (text) ORDER BY text, relation, rank")
    answers = grouped(((row["text"], row["relation"]), row) for each in chunks for row in each.to_pylist())
    rows = []
    for text in texts:
        for kind, relation in RELATIONS.items():
            labels = answers.get((text, relation), [])
            if (text, kind) in offered:
                for label in labels:
                    dropped.note("replaced_by_llm", text, part=label["generation"])
                labels = offered[text, kind]
            own, written = (
                of_kinds(corrected.get(text, []), kind),
                partial(_label, text, kind, None, corrections.SOURCE),
            )
            kept = review.revise(own, labels, "generation", written, dropped, text)
            rows += [label | {"rank": rank} for rank, label in enumerate(kept, 1)]
    store.add(revised=pa.Table.from_pylist(rows, SCHEMA))
    return store.tables(_MERGED, SCHEMA)


def _label(text: str, kind: str, teacher: str | None, source: str, generation: str) -> Label:
    return {
        "text": text,
        "relation": RELATIONS[kind],
        "generation": generation,
        "teacher": teacher,
        "source": source,
    }
