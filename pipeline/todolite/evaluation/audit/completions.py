"""How many unseen to-dos get a verb phrase and frame elements, and how often an inferred phrase is right."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import pyarrow as pa

from todolite.core.hashing import text_hash
from todolite.corpus.public import LatteTask
from todolite.evaluation.audit.figures import Figure, judgements, mean_figure, wording_hash

DATA = "MS-LaTTE test part"
SAMPLE_SIZE = 200
SAMPLE_SCHEMA = pa.schema(
    dict.fromkeys(["id", "hash", "description", "list", "completion", "source", "verdict"], pa.string())
)


def best_verb_phrases(completions: pa.Table) -> dict[tuple[str, str], dict[str, Any]]:
    """Each to-do's best completion that has a verb."""
    rows = [row for row in completions.to_pylist() if row["verb"]]
    return {(row["description"], row["list"]): row for row in reversed(rows)}


def verb_phrases(tasks: Sequence[LatteTask], completions: pa.Table) -> list[dict[str, Any] | None]:
    best = best_verb_phrases(completions)
    return [best.get((task.description, task.list_name)) for task in tasks]


def coverage(tasks: Sequence[LatteTask], completions: pa.Table, system: str) -> Figure:
    found = verb_phrases(tasks, completions)
    return mean_figure("To-dos with a verb phrase", DATA, system, (row is not None for row in found))


def judged_sample(tasks: Sequence[LatteTask], completions: pa.Table) -> pa.Table:
    """A random sample of the inferred verb phrases. A verdict holds only for the wording that was judged."""
    verdicts = {(row["id"], row["hash"]): row["verdict"] for row in judgements("completions")}
    rows = []
    for task, row in zip(tasks, verb_phrases(tasks, completions), strict=True):
        if row and row["source"] != "itself":
            wording = wording_hash(row["completion"])
            rows.append(row | {"id": task.id, "hash": wording, "verdict": verdicts.get((task.id, wording))})
    rows.sort(key=lambda row: text_hash(str(row["id"])))
    return pa.Table.from_pylist(rows[:SAMPLE_SIZE], SAMPLE_SCHEMA)


def precision(sample: pa.Table, data: str = f"sample of the {DATA}") -> Iterator[Figure]:
    verdicts = sample["verdict"].to_pylist()
    figure = partial(mean_figure, "Inferred verb phrase right", f"{data}, model-labelled")
    yield figure("of those judged", (verdict == "right" for verdict in verdicts if verdict))
    yield figure("share not yet judged", (not verdict for verdict in verdicts))


def element_coverage(
    tasks: Sequence[LatteTask], completions: pa.Table, frames: pa.Table, system: str
) -> Figure:
    framed = set(frames["text"].to_pylist())
    found = (row["completion"] in framed for row in verb_phrases(tasks, completions) if row)
    return mean_figure("Verb phrases with frame elements", DATA, system, found)
