"""Counts of 1- to 3-grams of token/tag pairs (paper, footnote 4)."""

from collections import Counter
from collections.abc import Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

OOV = "<oov>"
ORDER = 3
TOKENS = [f"token{place}" for place in range(ORDER)]
TAGS = [f"tag{place}" for place in range(ORDER)]
# A shard has a column per place, null past the n-gram's end, so that Arrow can group it.
SHARD_SCHEMA = pa.schema({**dict.fromkeys(TOKENS + TAGS, pa.string()), "count": pa.int64()})


def count_ngrams(sentences: Iterable[tuple[Sequence[str], Sequence[str]]]) -> pa.Table:
    counts: Counter[tuple[str | None, ...]] = Counter()
    for tokens, tags in sentences:
        for n in range(1, ORDER + 1):
            blank = (None,) * (ORDER - n)
            counts.update(
                (*tokens[at : at + n], *blank, *tags[at : at + n], *blank)
                for at in range(len(tokens) - n + 1)
            )
    columns = [[key[place] for key in counts] for place in range(2 * ORDER)]
    return pa.table([*columns, list(counts.values())], schema=SHARD_SCHEMA)


def merge_counts(shards: Iterable[pa.Table], min_count: int) -> pa.Table:
    """Sum the shards, after replacing each token seen fewer than `min_count` times in all of them."""
    counts = pa.concat_tables(shards)
    totals = _sum(counts.filter(pc.field(TOKENS[1]).is_null()), TOKENS[:1])
    frequent = totals.filter(pc.field("count") >= min_count)[TOKENS[0]]
    for place, name in enumerate(TOKENS):
        kept = pc.or_(pc.is_in(counts[name], frequent), pc.is_null(counts[name]))
        counts = counts.set_column(place, name, pc.if_else(kept, counts[name], OOV))
    counts = _sum(counts, TOKENS + TAGS).sort_by([(name, "ascending") for name in TOKENS + TAGS])
    return pa.table(
        {"tokens": _lists(counts, TOKENS), "tags": _lists(counts, TAGS), "count": counts["count"]}
    )


def _sum(counts: pa.Table, keys: list[str]) -> pa.Table:
    return counts.group_by(keys).aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})


def _lists(counts: pa.Table, names: list[str]) -> pa.ChunkedArray:
    joined = pc.binary_join_element_wise(*(counts[name] for name in names), " ", null_handling="skip")
    return pc.split_pattern(joined, " ")
