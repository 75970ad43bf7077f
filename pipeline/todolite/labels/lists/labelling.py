"""Keep the filings that say something of a to-do's subject."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

import pyarrow as pa

from todolite.corpus.hold_out import add_subjects
from todolite.corpus.selection import FILINGS_SCHEMA
from todolite.params import ListParams
from todolite.readers.tables.formats import read_columns
from todolite.starter.lists import LIST_FILES
from todolite.store import Store, as_tables

MAX_LIST = 512  # to-dos of one list: more would leave a batch no other list to tell it from

_OWNER = 'PARTITION BY source, "user"'
# Each step sees only what the earlier ones kept.
_STEPS = {
    "source_off": "NOT list_contains($sources, source)",
    "held_out": "description IN (SELECT description FROM held_out UNION ALL FROM benchmarks)",
    "catch_all": "list NOT IN (FROM subjects)",
    "only_list": f"min(list) OVER ({_OWNER}) = max(list) OVER ({_OWNER})",
    "long_list": f"row_number() OVER ({_OWNER}, list ORDER BY sha256(description)) > {MAX_LIST}",
}
_ORDERED = 'FROM labels ORDER BY source, sha256("user"), sha256(list), description'


def list_labels(
    store: Store, params: ListParams, benchmarks: Collection[str]
) -> tuple[Iterator[pa.Table], Counter[str]]:
    """`store` holds the filings and what is held out. Each owner's rows are together, and each list's."""
    store.fill("written", as_tables(islice(_starter_rows(), params.max_starter), FILINGS_SCHEMA))
    store.add(benchmarks=pa.table({"description": pa.array(benchmarks, pa.string())}))
    store.run("CREATE TABLE labels AS FROM filings UNION ALL FROM written")
    add_subjects(store, "labels")
    dropped: Counter[str] = Counter()
    for reason, is_dropped in _STEPS.items():
        before, values = store.count("labels"), {"sources": params.sources} if "$" in is_dropped else {}
        keep = "QUALIFY" if " OVER " in is_dropped else "WHERE"
        store.run(f"CREATE OR REPLACE TABLE labels AS FROM labels {keep} NOT ({is_dropped})", **values)
        dropped[reason] = before - store.count("labels")
    return store.tables(_ORDERED, FILINGS_SCHEMA), dropped


def _starter_rows() -> Iterator[tuple[str, ...]]:
    for file in LIST_FILES:
        for row in read_columns(file, ["user", "description", "list"]):
            yield f"{file.stem}/{row['user']}", row["description"], row["list"], "starter"
