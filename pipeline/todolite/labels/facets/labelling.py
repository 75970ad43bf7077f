"""Gather each to-do's facets: from examples, from its verb, from a language model and from corrections."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.facets.vocabulary import actions, facet_values
from todolite.labels.corrections import SOURCE, Review, of_kinds
from todolite.store import chunked

MIN_CONFIDENCE = 7 / 8  # of a completion, which leaves out the guesses from a noun
PARTICLES = ("up", "out", "off", "down", "back", "away", "over")
PRECEDENCE = (SOURCE, "own_example", "starter", "verb", "llm")

Row = dict[str, Any]  # a description, a list, a source, and the values of some facets


def facet_schema(facets: Iterable[str]) -> pa.Schema:
    return pa.schema(
        {
            **dict.fromkeys(["description", "list", "source"], pa.string()),
            **dict.fromkeys(facets, pa.list_(pa.string())),  # the likeliest first
            "topic": pa.string(),  # the description without the verb that names its action
            "held_out": pa.bool_(),  # such a to-do is labelled, but nothing trains on it
        }
    )


def from_verbs(
    completions: Iterable[Row], dropped: Drops, own_verbs: Mapping[str, str] | None = None
) -> Iterator[Row]:
    """`own_verbs` are the user's, each with its action."""
    action_of = {verb: name for name, action in actions().items() for verb in action.verbs}
    action_of.update(own_verbs or {})
    for best in (row for row in completions if row["rank"] == 1):
        todo = best["description"], best["list"]
        if best["confidence"] < MIN_CONFIDENCE:
            dropped.note("unsure_verb", *todo, best["verb"] or "")
        elif best["verb"] not in action_of:
            dropped.note("verb_names_no_action", *todo, best["verb"] or "")
        else:
            yield labelled(todo, "verb", {"action": [action_of[best["verb"]]]})


def from_example(example: Mapping[str, str]) -> Row:
    """`example` has a description, a list, and each facet's values joined by semicolons."""
    return {**example, "source": "starter", **{facet: example[facet].split(";") for facet in facet_values()}}


def labelled(todo: tuple[str, str], source: str, values: Mapping[str, Sequence[str]]) -> Row:
    return {"description": todo[0], "list": todo[1], "source": source, **values}


def facet_tables(
    inferred: Iterable[Row],
    examples: Iterable[Row],
    held_out: Collection[str],
    facets: Sequence[str] = (*facet_values(),),
    review: Review | None = None,
    dropped: Drops | None = None,
    untrained: Collection[str] = (),
) -> Iterator[pa.Table]:
    """A row for each source that a to-do keeps a facet of.

    `inferred` is sorted. No topic is worded like one of `held_out`. The rows of `untrained` are marked.
    """
    key, review = itemgetter("description", "list"), review or Review()
    dropped = Drops() if dropped is None else dropped
    groups = groupby(merge(inferred, sorted(examples, key=key), key=key), key)
    rows = (row for todo, own in groups for row in _settled(todo, list(own), facets, review, dropped))
    for chunk in chunked(rows):
        for row in chunk:
            row |= {"topic": _topic(row, held_out), "held_out": row["description"] in untrained}
        yield pa.Table.from_pylist(chunk, facet_schema(facets))


def _settled(
    todo: tuple[str, str], rows: list[Row], facets: Sequence[str], review: Review, dropped: Drops
) -> Iterator[Row]:
    """Each facet is that of the first source in `PRECEDENCE` that has it."""
    rows = sorted(rows, key=lambda row: PRECEDENCE.index(row["source"]))
    corrections, kept = review.about(*todo), dict[str, Row]()
    for facet in facets:
        best = next((row for row in rows if row.get(facet)), {})
        labels = [{"value": value, "source": best["source"]} for value in best.get(facet, ())]
        if own := of_kinds(corrections, facet):
            labels = review.revise(own, labels, "value", _corrected, dropped, *todo)
        for label in labels:
            kept.setdefault(label["source"], {}).setdefault(facet, []).append(label["value"])
    return (labelled(todo, source, dict.fromkeys(facets, ()) | own) for source, own in kept.items())


def _corrected(value: str) -> Row:
    return {"value": value, "source": SOURCE}


def _topic(row: Row, held_out: Collection[str]) -> str:
    description = row["description"]
    verbs = [verb for name in row["action"][:1] for verb in (*actions()[name].verbs, *actions()[name].loose)]
    topic = min((description.removeprefix(f"{verb} ") for verb in verbs), key=len, default=description)
    return description if topic in held_out or topic.split()[0] in PARTICLES else topic
