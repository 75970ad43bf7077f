"""What every measure hands over, and the stored judgements that some of them use."""

import csv
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import pyarrow as pa

from todolite.core.hashing import text_hash

SCHEMA = pa.schema(
    {**dict.fromkeys(["measure", "data", "system"], pa.string()), "score": pa.float64(), "rows": pa.int64()}
)
SAMPLE_SCHEMA = pa.schema(
    dict.fromkeys(["id", "hash", "description", "list", "completion", "source", "verdict"], pa.string())
)


class Figure(NamedTuple):
    measure: str
    data: str
    system: str
    score: float | None
    rows: int


def mean_figure(measure: str, data: str, system: str, outcomes: Iterable[float]) -> Figure:
    scores = list(outcomes)
    return Figure(measure, data, system, fmean(scores) if scores else None, len(scores))


def judgements(name: str) -> list[dict[str, str]]:
    """Model-labelled rows, keyed by ids or hashes: their text is not ours to ship."""
    with (Path(__file__).parent / "judgements" / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def wording_hash(text: str) -> str:
    return f"{text_hash(text):016x}"
