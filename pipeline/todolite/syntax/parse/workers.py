"""Parse the texts that have not been parsed before, on as many cores as they are worth."""

import gc
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from joblib import Parallel, delayed, parallel_config

from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.core.progress import cores
from todolite.params import ParseParams
from todolite.store import as_tables, chunked
from todolite.syntax.own_verbs import OwnVerb, read_verbs
from todolite.syntax.parse.analysis import SCHEMA, load_tagger, parse_texts

if TYPE_CHECKING:
    from todolite.syntax.tagger import Tagger

# A worker loads the tagger once, and reads the n-grams once for each share.
SMALLEST_SHARE, LARGEST_SHARE = 4096, 16_384


def parse_corpus(
    texts: Iterable[str], model: str, ngrams: Path, params: ParseParams, memo: Memo
) -> Iterator[pa.Table]:
    """`memo` is for these settings and files alone."""
    verbs = read_verbs(params.verbs)  # now, as they were when the memo was named

    def parse(new: list[str]) -> list[Any]:
        workers = max(1, min(cores(), len(new) // SMALLEST_SHARE))  # one is this process itself
        shares, work = chunked(new, -(-len(new) // workers)), delayed(_parse_share)
        with parallel_config("loky", inner_max_num_threads=1):
            parsed = Parallel(workers)(
                work(each, model, ngrams, params, verbs, Path.cwd(), gc.get_threshold()) for each in shares
            )
        return [row for rows in parsed for row in rows]

    chunks = chunked(texts, cores() * LARGEST_SHARE)
    return as_tables((row for chunk in chunks for row in look_up_json(memo, chunk, parse)), SCHEMA)


def _parse_share(
    texts: list[str],
    model: str,
    ngrams: Path,
    params: ParseParams,
    verbs: Mapping[str, OwnVerb],
    folder: Path,
    threshold: tuple[int, int, int],
) -> list[tuple[Any, ...]]:
    gc.set_threshold(*threshold)  # a new process has the default, at which imports are slow
    os.chdir(folder)  # a worker may be left from a run elsewhere, even in a folder that is gone
    table = parse_texts(texts, _tagger(model), ngrams, params, verbs)
    return list(zip(*table.to_pydict().values(), strict=True))


@cache
def _tagger(model: str) -> "Tagger":
    return load_tagger(model)
