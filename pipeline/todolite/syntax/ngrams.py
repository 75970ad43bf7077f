"""Counts of 1- to 3-grams of token/tag pairs (paper, footnote 4)."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from todolite.store import Store, TableLike, chunked

OOV = "<oov>"
ORDER = 3
TOKENS = [f"token{place}" for place in range(ORDER)]
TAGS = [f"tag{place}" for place in range(ORDER)]
SCHEMA = pa.schema({"tokens": pa.list_(pa.string()), "tags": pa.list_(pa.string()), "count": pa.int64()})


def count_ngrams(sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Iterator[pa.Table]:
    """Each chunk's counts, with a column per place, which is null past the n-gram's end."""
    for chunk in chunked(sentences):
        tokens, tags = (pa.array([each[at] for each in chunk], pa.list_(pa.string())) for at in (0, 1))
        sentence = tokens.value_parent_indices().to_numpy()
        for n in range(1, ORDER + 1):
            starts = np.flatnonzero(sentence[: max(0, len(sentence) - n + 1)] == sentence[n - 1 :])
            columns = [
                words.flatten().take(starts + place) if place < n else pa.nulls(len(starts), pa.string())
                for words in (tokens, tags)
                for place in range(ORDER)
            ]
            groups = pa.table(columns, TOKENS + TAGS).group_by(TOKENS + TAGS, use_threads=False)
            yield groups.aggregate([([], "count_all")]).rename_columns({"count_all": "count"})


def merge_counts(store: Store, shards: TableLike, min_count: int) -> Iterator[pa.Table]:
    """Sum the shards, after replacing each token seen fewer than `min_count` times in all of them."""
    store.add(shards=shards)
    store.run(
        """CREATE TABLE frequent AS SELECT token0 FROM shards WHERE token1 IS NULL
        GROUP BY token0 HAVING sum(count) >= $min_count""",
        min_count=min_count,
    )
    known = (f"if({name} IS NULL OR {name} IN (FROM frequent), {name}, '{OOV}') AS {name}" for name in TOKENS)
    tokens, tags = (
        f"list_filter([{', '.join(names)}], lambda word: word IS NOT NULL)" for names in (TOKENS, TAGS)
    )
    places = ", ".join(TOKENS + TAGS)
    return store.tables(
        f"""SELECT {tokens} AS tokens, {tags} AS tags, sum(count)::BIGINT AS count
        FROM (SELECT * REPLACE ({", ".join(known)}) FROM shards) GROUP BY {places} ORDER BY {places}""",
        SCHEMA,
    )
