"""Keep the filings that say something of a to-do's subject."""

from collections.abc import Collection, Iterator

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.corpus.barred import Barred
from todolite.corpus.hold_out import add_subjects
from todolite.corpus.selection import LISTS_SCHEMA
from todolite.params import ListParams
from todolite.readers.tables.formats import read_columns
from todolite.starter.lists import LIST_FILES
from todolite.store import Store, as_tables

MAX_LIST = 512  # of a list's newest to-dos: more would leave a batch no other list to tell it from

_LISTS = '(SELECT source, "user", list, count(*) AS size FROM labels GROUP BY ALL)'
# Each step sees only what the earlier ones kept. A window over all the rows would not fit in memory.
_DROPPED = {
    # What an owner wrote again after the hold-out began would show where their to-dos go next.
    "after_held_out": """JOIN (
        SELECT source, "user", min(coalesce("order", 0)) AS cut FROM held_out GROUP BY ALL
    ) USING (source, "user") WHERE "order" > cut""",
    "source_off": "WHERE source NOT IN (FROM sources)",
    "catch_all": "ANTI JOIN subjects USING (list)",
    "only_list": f"""SEMI JOIN (SELECT source, "user" FROM {_LISTS} GROUP BY ALL HAVING count(*) = 1)
        USING (source, "user")""",
    "long_list": f"""SEMI JOIN (FROM {_LISTS} WHERE size > {MAX_LIST}) USING (source, "user", list)
        QUALIFY row_number() OVER (PARTITION BY source, "user", list ORDER BY
            "order" DESC NULLS LAST, sha256(description)) > {MAX_LIST}""",
}
_ORDERED = 'FROM labels ORDER BY source, sha256("user"), sha256(list), description'


def list_labels(
    store: Store, params: ListParams, benchmarks: Collection[str]
) -> tuple[Iterator[pa.Table], Drops]:
    """`store` holds the filings and what is held out. Each owner's rows are together, and each list's."""
    written = list(_starter_rows()) if "starter" in params.sources else []
    store.fill("written", as_tables(written[: params.max_starter], LISTS_SCHEMA))
    store.add(sources=pa.table({"source": pa.array(params.sources, pa.string())}))
    store.run("CREATE VIEW filed AS SELECT * EXCLUDE created FROM filings UNION ALL FROM written")
    Barred(store, benchmarks).filter("filed", dropped := Drops())
    store.run("CREATE TABLE labels AS FROM free_filed")
    add_subjects(store, "labels")
    for _, description, list_name, *_ in written[store.count("written") :]:
        dropped.note("over_max_starter", description, list_name)
    for reason, rows in _DROPPED.items():
        store.note(dropped, reason, f"SELECT description, list FROM labels {rows}")
        store.run(f"DELETE FROM labels WHERE rowid IN (SELECT labels.rowid FROM labels {rows})")
    return store.tables(_ORDERED, LISTS_SCHEMA), dropped


def _starter_rows() -> Iterator[tuple[str, str, str, str, None]]:
    for file in LIST_FILES:
        for row in read_columns(file, ["user", "description", "list"]):
            yield f"{file.stem}/{row['user']}", row["description"], row["list"], "starter", None
