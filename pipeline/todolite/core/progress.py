"""Progress bars that stay readable in a log, and the number of cores that a stage may use."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(items: Iterable[T], label: str, unit: str, total: int | None = None) -> Iterable[T]:
    pause = 0.2 if sys.stderr.isatty() else 30
    return tqdm(items, label, total, unit=f" {unit}", mininterval=pause, maxinterval=60, delay=2)


def cores() -> int:
    """Snakemake passes a rule's threads in OMP_NUM_THREADS; otherwise the whole machine is ours."""
    return int(os.environ.get("OMP_NUM_THREADS") or _usable_cores())


@cache
def _usable_cores() -> int:
    from joblib import cpu_count

    return cpu_count()
