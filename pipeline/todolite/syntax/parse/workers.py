"""Parse the texts that have not been parsed before, on as many cores as they are worth."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from todolite.core.json_memo import look_up_json
from todolite.core.memo import Memo
from todolite.core.progress import cores
from todolite.core.workers import in_processes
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
        workers = max(1, min(cores(), len(new) // SMALLEST_SHARE))
        shares = chunked(new, -(-len(new) // workers))
        calls = (partial(_parse_share, each, model, ngrams, params, verbs) for each in shares)
        return [row for rows in in_processes(calls, workers) for row in rows]

    chunks = chunked(texts, cores() * LARGEST_SHARE)
    return as_tables((row for chunk in chunks for row in look_up_json(memo, chunk, parse)), SCHEMA)


def _parse_share(
    texts: list[str], model: str, ngrams: Path, params: ParseParams, verbs: Mapping[str, OwnVerb]
) -> list[tuple[Any, ...]]:
    table = parse_texts(texts, _tagger(model), ngrams, params, verbs)
    return list(zip(*table.to_pydict().values(), strict=True))


@cache
def _tagger(model: str) -> "Tagger":
    return load_tagger(model)
