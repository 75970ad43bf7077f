"""Print one to-do's way through the labelling stages."""

from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from todolite.output.terminal import cell, print_table

Row = dict[str, Any]


class Trace(NamedTuple):
    description: str
    list_name: str
    repeats: int  # 0 if it is not in the corpus
    parsed: Row
    completions: list[Row]
    commonsense: list[Row]
    frames: list[Row]
    weights: dict[str, float]  # of the frame elements
    facets: list[list[object]]  # facet, values, source
    judged: list[Row]  # the reader's verdicts and corrections
    stale_stages: list[str]


def print_trace(trace: Trace) -> None:
    origin = f"in the corpus (count {trace.repeats:,})" if trace.repeats else "new, and labelled just now"
    print(f'"{cell(trace.description)}" on the list "{cell(trace.list_name)}": {origin}')
    if trace.stale_stages:
        print(f"Out of date, so run the pipeline again: {', '.join(trace.stale_stages)}")
    print()
    _print_parse(trace.parsed)
    if trace.completions:
        _print_completions(trace)
    else:
        print("No source gave a completion, so it has no prerequisites, goals or frames.", end="\n\n")
    if trace.facets:
        print_table("Facets", ["facet", "values", "source"], trace.facets)
    if trace.judged:
        columns = ["kind", "label", "source", "verdict", "correction", "matched", "file", "row"]
        print_table("Your corrections", columns, ([row[name] for name in columns] for row in trace.judged))
        if not trace.repeats:
            print("It is not in the corpus, so training has none of these but those of an example's facets.")


def _print_completions(trace: Trace) -> None:
    columns = ["completion", "source", "confidence", "evidence"]
    print_table("Completions", columns, ([row[name] for name in columns] for row in trace.completions))
    order = [row["completion"] for row in trace.completions]
    for title, relation in (("Needs", "xNeed"), ("Intents", "xIntent")):
        rows = sorted(
            (row for row in trace.commonsense if row["relation"] == relation),
            key=lambda row: order.index(row["text"]),
        )
        answers = (
            [row["text"] if at == 0 else "", row["generation"], row["score"], row["source"]]
            for _, own in groupby(rows, itemgetter("text"))
            for at, row in enumerate(own)
        )
        print_table(title, ["of", "generation", "log-probability", "source"], answers)
    columns = ["text", "target", "frame", "source"]
    print_table("Frames", columns, ([row[name] for name in columns] for row in trace.frames))
    _print_elements(trace)


def _print_parse(parsed: Row) -> None:
    tokens = parsed["tokens"]
    heads = [tokens[head] if head != at else "" for at, head in enumerate(parsed["heads"])]
    rows = zip(tokens, parsed["tags_before"], parsed["tags"], parsed["dependencies"], heads, strict=True)
    print_table(f"Tags (last set by: {parsed['source']})", ["token", "before", "after", "role", "of"], rows)
    roles = (f"{name}: {cell(parsed[name]) or 'none'}" for name in ("verb", "object", "preposition"))
    print(", ".join(roles), end="\n\n")


def _print_elements(trace: Trace) -> None:
    core = {name for row in trace.frames for name in row["core_elements"]}
    noncore = {name for row in trace.frames for name in row["noncore_elements"]} - core
    weighted = [
        f"{name} {trace.weights[name]:.2f}"
        for name in sorted(noncore, key=lambda name: (-trace.weights[name], name))
    ]
    rows = [["core (1.00)", ", ".join(sorted(core))], ["non-core", ", ".join(weighted)]]
    print_table("Frame elements", ["kind", "elements and weights"], rows)
