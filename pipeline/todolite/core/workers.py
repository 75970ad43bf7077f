"""Run calls side by side in worker processes."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def in_processes(calls: Iterable[Callable[[], T]], workers: int, threads: int = 1) -> Iterator[T]:
    """Return each call's result, in order. A single worker is this process itself.

    `threads` limits each worker's libraries, which would otherwise fight for the same cores.
    """
    from joblib import Parallel, delayed, parallel_config

    folder, threshold = Path.cwd(), gc.get_threshold()
    with parallel_config("loky", inner_max_num_threads=threads):
        parallel = Parallel(workers, return_as="generator")
        return parallel(delayed(_call)(call, folder, threshold) for call in calls)


def _call(call: Callable[[], T], folder: Path, threshold: tuple[int, int, int]) -> T:
    gc.set_threshold(*threshold)  # a new process has the default, at which imports are slow
    os.chdir(folder)  # a worker may be left from a run elsewhere, even in a folder that is gone
    return call()
