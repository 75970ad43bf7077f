"""What the page is made from."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class Results:
    todos: pa.Table
    rejected: pa.Table
    parsed: pa.Table
    completions: pa.Table
    commonsense: pa.Table
    frames: pa.Table
    frame_elements: pa.Table
    facets: pa.Table
    dataset: pa.Table
    label_quality: pa.Table
    probes: pa.Table
    list_scores: pa.Table
    verdict: str
    studies: Mapping[str, pa.Table]  # those that have been run and are up to date, by name
    dropped: Mapping[str, Mapping[str, int]]  # stage, reason, count


def todo_keys(table: pa.Table) -> pa.ChunkedArray:
    """One text per row that stands for its description and list."""
    return pc.binary_join_element_wise(table["description"], table["list"], "\0")
