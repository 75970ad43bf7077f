"""Join the labels of each to-do, balance specified and under-specified ones, and split."""

import random
from collections.abc import Iterator
from itertools import compress, groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError
from todolite.corpus.barred import Barred
from todolite.labels.precedence import DECISIVE, Precedence
from todolite.params import DatasetParams
from todolite.store import Store, as_tables

_TEXTS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        "description": pa.string(),
        "list": pa.string(),
        "split": pa.string(),
        "specified": pa.bool_(),
        "weight": pa.float32(),
        "confidences": pa.list_(pa.float32()),  # of the completions
        **dict.fromkeys(["completions", "needs", "intents", "core_elements", "noncore_elements"], _TEXTS),
    }
)
_TOO_FEW = (
    "Fewer than two to-dos have a completion, which is too few to train on. "
    "Add to-dos, or add `starter` to `ingest.datasets` in params.yaml."
)

# A held-out description is neither an example nor another's completion, as it is or with a list's suffix.
_USABLE = """
CREATE VIEW usable AS FROM completions own ANTI JOIN barred USING (description)
ANTI JOIN (FROM completions WHERE completion IN (FROM barred)) tainted
ON own.description = tainted.description AND own.list = tainted.list
    AND starts_with(own.completion || ' ', tainted.completion || ' ')
"""
_COMPLETED = """
CREATE TABLE completed AS
SELECT *, row_number() OVER (PARTITION BY specified ORDER BY description, list) - 1 AS place
FROM (
    SELECT description, list, description IN (SELECT text FROM parsed WHERE verb IS NOT NULL) AS specified
    FROM (SELECT DISTINCT description, list FROM usable)
)
"""
_CHOSEN = """
CREATE TABLE chosen AS
SELECT *, row_number() OVER (ORDER BY description, list) AS position
FROM completed JOIN drawn USING (specified, place)
"""
# A row for each label, since DuckDB can sort on disk but cannot gather lists there. Each join and the sort
# are statements of their own, or they would compete for its memory.
_LABELS = f"""
CREATE TABLE own AS
SELECT position, rank, completion, confidence FROM chosen JOIN usable USING (description, list);
CREATE TYPE decisive AS ENUM {DECISIVE};
CREATE TABLE labels AS
SELECT position, 'completion' AS kind, completion AS text, rank, NULL::decisive AS source, confidence,
    0 AS inner_rank
FROM own;
INSERT INTO labels
SELECT position, relation, generation, own.rank, try_cast(source AS decisive), NULL, commonsense.rank
FROM own JOIN commonsense ON text = completion;
INSERT INTO labels SELECT position, 'frame', frame, rank, try_cast(source AS decisive), NULL, 0
FROM own JOIN frames ON text = completion;
DROP TABLE own
"""
_SORTED = "SELECT * EXCLUDE inner_rank FROM labels ORDER BY position, rank, inner_rank"
_LEFT_OUT = "free_todos ANTI JOIN completed USING (description, list)"
_DROPPED = {
    "no_completion": f"{_LEFT_OUT} SEMI JOIN parsed ON text = description",
    "other_language": f"{_LEFT_OUT} ANTI JOIN parsed ON text = description",
    "balanced_out": "completed ANTI JOIN chosen USING (description, list)",
}
_TODOS = """
SELECT description, list, if(description IN (FROM validation), 'validation', 'train') AS split, specified,
    weight
FROM chosen ORDER BY position
"""


def build_dataset(store: Store, params: DatasetParams) -> tuple[Iterator[pa.Table], Drops]:
    """`store` holds the inputs of the stage, each under its file's name."""
    Barred(store).filter("todos", dropped := Drops())
    store.run(_USABLE)
    store.run(_COMPLETED)
    sizes = {kind: store.count("completed WHERE specified = $kind", kind=kind) for kind in (True, False)}
    store.add(drawn=_balance(sizes, params))
    store.run(_CHOSEN)
    _split(store, params)
    for reason, rows in _DROPPED.items():
        store.note(dropped, reason, f"SELECT description, list FROM {rows}")
    return as_tables(_rows(store), SCHEMA), dropped


def _rows(store: Store) -> Iterator[tuple[Any, ...]]:
    query = "SELECT frame, first(core_elements), first(noncore_elements) FROM frames GROUP BY frame"
    elements = {frame: (core, noncore) for frame, core, noncore in store.run(query)}
    store.run(_LABELS)
    precedence, chunks = Precedence(store), list(store.tables(_TODOS))  # before the sort takes the memory
    todos = (todo for chunk in chunks for todo in zip(*chunk.to_pydict().values(), strict=True))
    for todo, (_, rows) in zip(todos, groupby(store.rows(_SORTED), itemgetter(0)), strict=True):
        own: dict[str, dict[str, float]] = {"completion": {}, "xNeed": {}, "xIntent": {}, "frame": {}}
        labels = [row[1:] for row in rows]
        for kind, text, _, _, confidence in compress(labels, precedence.taken(todo[0], todo[1], labels)):
            own[kind][text] = confidence
        core, noncore = ({name for frame in own["frame"] for name in elements[frame][at]} for at in (0, 1))
        texts = (list(own[kind]) for kind in ("completion", "xNeed", "xIntent"))
        yield (*todo, list(own["completion"].values()), *texts, sorted(core), sorted(noncore - core))


def _balance(sizes: dict[bool, int], params: DatasetParams) -> pa.Table:
    """Give each kind half of the total weight. `sample` drops rows to get there, as the paper does."""
    if not (sizes := {kind: size for kind, size in sizes.items() if size}):
        raise TodoliteError(_TOO_FEW)
    cap = max(1, params.max_examples // len(sizes))
    if params.balance == "sample":
        cap = min(cap, *sizes.values())
    sampler = random.Random(params.seed)
    drawn = [np.array(sampler.sample(range(size), min(cap, size))) for size in sizes.values()]
    counts = np.array(list(map(len, drawn)))
    weights = (counts.mean() / counts).repeat(counts)
    return pa.table(
        {"specified": np.repeat(list(sizes), counts), "place": np.concatenate(drawn), "weight": weights}
    )


def _split(store: Store, params: DatasetParams) -> None:
    descriptions = "(SELECT DISTINCT description FROM chosen)"
    if (count := store.count(descriptions)) < 2:
        raise TodoliteError(_TOO_FEW)
    store.run(
        f"CREATE TABLE validation AS FROM {descriptions} ORDER BY sha256($seed || description) LIMIT $size",
        seed=f"{params.seed} ",
        size=max(1, min(params.max_validation, int(count * params.validation_share))),
    )
