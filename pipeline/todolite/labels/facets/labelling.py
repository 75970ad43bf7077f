"""Facets come with the starter's examples. A to-do of the corpus gets its action from its verb."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import pyarrow as pa

from todolite.labels.facets.vocabulary import actions, facet_values

GUESS_CONFIDENCE = 0.7  # a completion has to be surer than a guess from its head noun
PARTICLES = ("up", "out", "off", "down", "back", "away", "over")
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["description", "list", "source"], pa.string()),
        **dict.fromkeys(facet_values(), pa.list_(pa.string())),  # the likeliest first
        "topic": pa.string(),  # the description without the verb that names its action
    }
)
Row = dict[str, Any]


def from_verbs(completions: pa.Table) -> tuple[list[Row], Counter[str]]:
    action_of = {verb: name for name, action in actions().items() for verb in action.verbs}
    rows = []
    dropped: Counter[str] = Counter()
    for best in (row for row in completions.to_pylist() if row["rank"] == 1):
        if best["confidence"] <= GUESS_CONFIDENCE:
            dropped["unsure_verb"] += 1
        elif best["verb"] not in action_of:
            dropped["verb_names_no_action"] += 1
        else:
            unknown: Row = {facet: [] for facet in facet_values()}
            rows.append(best | unknown | {"source": "verb", "action": [action_of[best["verb"]]]})
    return rows, dropped


def from_example(example: Mapping[str, str]) -> Row:
    """`example` has a description, a list, and each facet's values joined by semicolons."""
    return {**example, "source": "starter", **{facet: example[facet].split(";") for facet in facet_values()}}


def facet_table(rows: Iterable[Row], held_out: Collection[str]) -> pa.Table:
    """A later row for the same to-do wins. No topic is worded like one of `held_out`."""
    latest = {(row["description"], row["list"]): row for row in rows}
    topical = [row | {"topic": _topic(row, held_out)} for _, row in sorted(latest.items())]
    return pa.Table.from_pylist(topical, SCHEMA)


def _topic(row: Row, held_out: Collection[str]) -> str:
    action, description = actions()[row["action"][0]], row["description"]
    rests = [description.removeprefix(f"{verb} ") for verb in (*action.verbs, *action.loose)]
    topic = min(rests, key=len, default=description)
    return description if topic in held_out or topic.split()[0] in PARTICLES else topic
