"""Facets come with the starter's examples. A to-do of the corpus gets its action from its verb."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from todolite.core.facets.vocabulary import actions, facet_values
from todolite.store import chunked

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


def from_verbs(completions: Iterable[Row], dropped: Counter[str]) -> Iterator[Row]:
    action_of = {verb: name for name, action in actions().items() for verb in action.verbs}
    unknown: Row = {facet: [] for facet in facet_values()}
    for best in (row for row in completions if row["rank"] == 1):
        if best["confidence"] <= GUESS_CONFIDENCE:
            dropped["unsure_verb"] += 1
        elif best["verb"] not in action_of:
            dropped["verb_names_no_action"] += 1
        else:
            yield best | unknown | {"source": "verb", "action": [action_of[best["verb"]]]}


def from_example(example: Mapping[str, str]) -> Row:
    """`example` has a description, a list, and each facet's values joined by semicolons."""
    return {**example, "source": "starter", **{facet: example[facet].split(";") for facet in facet_values()}}


def facet_tables(
    inferred: Iterable[Row], examples: Iterable[Row], held_out: Collection[str]
) -> Iterator[pa.Table]:
    """`inferred` is sorted, and loses to an example. No topic is worded like one of `held_out`."""
    todo = itemgetter("description", "list")
    latest = ([*rows][-1] for _, rows in groupby(merge(inferred, sorted(examples, key=todo), key=todo), todo))
    for chunk in chunked(latest):
        yield pa.Table.from_pylist([row | {"topic": _topic(row, held_out)} for row in chunk], SCHEMA)


def _topic(row: Row, held_out: Collection[str]) -> str:
    action, description = actions()[row["action"][0]], row["description"]
    rests = [description.removeprefix(f"{verb} ") for verb in (*action.verbs, *action.loose)]
    topic = min(rests, key=len, default=description)
    return description if topic in held_out or topic.split()[0] in PARTICLES else topic
