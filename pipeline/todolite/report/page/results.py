"""What the page is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.store import Store


@dataclass(frozen=True)
class Results:
    store: Store  # the tables that grow with the corpus, each under its file's name
    dropped: Mapping[str, Drops]  # by stage
    facets: Sequence[str]
    label_quality: pa.Table
    probes: pa.Table
    list_scores: pa.Table
    facet_scores: pa.Table
    task_losses: pa.Table
    checkpoint: Mapping[str, Any]
    event_frames: Sequence[str]
    verdict: Mapping[str, Any]  # as in verdict.json
    studies: Mapping[str, pa.Table]  # those that have been run and are up to date, by name


def file_name(source: str) -> str:
    # The page gets shared, and folders belong to one machine. This class splits at either kind of slash.
    return PureWindowsPath(source).name
