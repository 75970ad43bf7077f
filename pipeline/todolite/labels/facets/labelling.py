"""Facets come with the starter's examples. A to-do of the corpus gets its action from its verb."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from todolite.labels.facets.vocabulary import actions, facet_values

MIN_CONFIDENCE = 0.7  # of the completion that supplies the verb
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["description", "list", "source"], pa.string()),
        **dict.fromkeys(facet_values(), pa.list_(pa.string())),  # the likeliest first
        "topic": pa.string(),  # the description without the verb that names its action
    }
)


def label_facets(
    completions: pa.Table, examples: Iterable[Mapping[str, str]]
) -> tuple[pa.Table, Counter[str]]:
    """`examples` have a description, a list, and each facet's values joined by semicolons."""
    action_of = {verb: name for name, action in actions().items() for verb in action.verbs}
    rows = {}
    dropped: Counter[str] = Counter()
    for best in completions.to_pylist():
        if best["rank"] > 1:
            continue
        if best["confidence"] < MIN_CONFIDENCE:
            dropped["unsure_verb"] += 1
        elif best["verb"] not in action_of:
            dropped["verb_names_no_action"] += 1
        else:
            rows[best["description"], best["list"]] = _row(
                best, "verb", {"action": [action_of[best["verb"]]]}
            )
    for example in examples:
        values = {facet: example[facet].split(";") for facet in facet_values()}
        rows[example["description"], example["list"]] = _row(example, "starter", values)
    return pa.Table.from_pylist([rows[todo] for todo in sorted(rows)], SCHEMA), dropped


def _row(todo: Mapping[str, Any], source: str, values: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    action = actions()[values["action"][0]]
    topics = (todo["description"].removeprefix(f"{verb} ") for verb in (*action.verbs, *action.loose))
    row = {"description": todo["description"], "list": todo["list"], "source": source}
    return (
        row
        | {facet: values.get(facet, []) for facet in facet_values()}
        | {"topic": min(topics, key=len, default=row["description"])}
    )
