"""Tell the user about how long a run will take, and that it is still at work."""

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Event, Thread

import pyarrow.parquet as pq
from tqdm import tqdm

from todolite.core.messages import logger
from todolite.engine.params_file import read_yaml
from todolite.engine.paths import TEMPLATE
from todolite.engine.stage import Pipeline, Stage
from todolite.engine.stamps import matches_stamp
from todolite.params import Params

DURATIONS = TEMPLATE / "workflow/durations.yaml"
BEAT_SECONDS = 20.0
MAX_COUNTED = 100_000  # rows of the corpus, which takes about a second

log = logger(__name__)


@contextmanager
def heartbeat(name: str) -> Iterator[None]:
    """Log every `BEAT_SECONDS` that `name` is still at work."""
    started, ended = time.monotonic(), Event()

    def beat() -> None:
        while not ended.wait(BEAT_SECONDS):
            with tqdm.external_write_mode():  # above any progress bar
                log.warning("%s: still at work after %.0f s", name, time.monotonic() - started)

    (thread := Thread(target=beat, daemon=True)).start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def forecast(pipeline: Pipeline, stages: Collection[Stage], params: Params) -> None:
    """Log about how long these stages take with empty caches, if that is a minute or more."""
    durations = read_yaml(DURATIONS)
    names = [stage.name for stage in stages]
    size, is_whole, ingest = 0, True, pipeline["ingest"]
    if ingest in stages:
        size, is_whole = _count_corpus(params)
    elif matches_stamp(ingest, params):
        size = pq.read_metadata(ingest.outputs[0]).num_rows
    seconds = sum(fixed + rate * size / 1000 for name, (fixed, rate) in durations.items() if name in names)
    if seconds >= 60:
        untimed = [name for name in names if name not in durations]
        log.warning(
            "The stale stages take %s %s on two cores, with the default settings and empty caches%s.",
            "about" if is_whole else "over",
            f"{seconds / 3600:.1f} hours" if seconds > 7200 else f"{seconds / 60:.0f} min",
            f", not counting {', '.join(untimed)}" if untimed else "",
        )


def _count_corpus(params: Params) -> tuple[int, bool]:
    """The distinct to-dos among the corpus's first rows, and whether those were all."""
    from todolite.corpus.origins import corpus_rows

    if params.ingest.sample:
        return params.ingest.sample, True
    todos = ((todo.description, todo.list_name) for _, rows in corpus_rows(params) for todo in rows)
    logging.disable(logging.WARNING)  # `ingest` gives the readers' warnings
    try:
        return len(set(islice(todos, MAX_COUNTED))), next(todos, None) is None
    finally:
        logging.disable(logging.NOTSET)
