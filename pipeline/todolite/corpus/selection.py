"""Which of the ingested to-dos are kept."""

from collections.abc import Collection, Iterator

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError
from todolite.params import IngestParams
from todolite.store import Store

TODOS_SCHEMA = pa.schema(
    {"description": pa.string(), "list": pa.string(), "count": pa.int64(), "source": pa.string()}
)
REJECTED_SCHEMA = pa.schema(
    {"file": pa.string(), "row": pa.int64(), "reason": pa.string(), "description": pa.string()}
)
LISTS_SCHEMA = pa.schema(
    dict.fromkeys(["user", "description", "list", "source"], pa.string())
    | {"order": pa.int64()}  # the rank of its time among its owner's, from 1, or null if it is undated
)
FILINGS_SCHEMA = LISTS_SCHEMA.append(pa.field("created", pa.timestamp("us")))

# The user's own rows are judged apart from the data sets', so that a rare one adds to no count.
_JUDGED = """
CREATE TABLE judged AS
SELECT description, list, sum(repeats) AS count, min(origin) AS origin, is_own, CASE
    WHEN is_own AND sum(repeats) < $min_count THEN 'too_rare'
    WHEN is_own AND $min_users > 1 AND count(DISTINCT "user") < $min_users THEN 'too_few_users'
    WHEN description IN (FROM held_out) THEN 'held_out'
END AS reason
FROM entries JOIN origins USING (origin) WHERE entries.reason IS NULL GROUP BY description, list, is_own
"""
_KEPT = """
CREATE VIEW kept AS FROM (
    SELECT description, list, sum(count)::BIGINT AS count, min(origin) AS origin FROM judged
    WHERE reason IS NULL GROUP BY ALL
) JOIN origins USING (origin)
"""
_SAMPLE = "(FROM kept ORDER BY NOT is_own, sha256(description), description, list LIMIT {:d})"

# A row of the user's own counts only if it passed the privacy filter, under which owners are numbered.
# Each step is a table, since one query would hold all of its joins in memory at once.
_PASSED = """
CREATE TABLE passed AS
SELECT description, list, is_own FROM judged SEMI JOIN todos USING (description, list) WHERE reason IS NULL
"""
_FILED = """
CREATE TABLE filed AS
SELECT coalesce("user", '') AS owner, description, list, if(is_own, 'corpus', source) AS source, created
FROM entries JOIN origins USING (origin) SEMI JOIN passed USING (description, list, is_own)
WHERE is_own OR "user" IS NOT NULL
"""
# By what they filed, since anyone with a list of the users could undo an order by name.
_NUMBERED = """
CREATE TABLE numbered AS
SELECT owner, source, 'user-' || row_number() OVER (ORDER BY sum(hash(description, list)), owner) AS number
FROM filed WHERE $is_private AND source = 'corpus' GROUP BY owner, source
"""
_FIRST = """
CREATE TABLE first_filed AS
SELECT owner, description, list, source, min(created) AS created FROM filed GROUP BY ALL
"""
_RANKED = """
CREATE TABLE ranked AS
SELECT owner, source, created, row_number() OVER (PARTITION BY owner, source ORDER BY created) AS "order"
FROM (SELECT DISTINCT owner, source, created FROM first_filed WHERE created IS NOT NULL)
"""
_FILINGS = """
SELECT coalesce(number, owner) AS "user", description, list, source, "order",
    if($is_private, NULL, created) AS created
FROM first_filed LEFT JOIN numbered USING (owner, source) LEFT JOIN ranked USING (owner, source, created)
ORDER BY ALL
"""


def select_todos(
    store: Store, params: IngestParams, held_out: Collection[str]
) -> tuple[Iterator[pa.Table], Drops]:
    """The distinct to-dos that `ingest` put in the store, and the count of what is dropped."""
    store.add(held_out=pa.table({"description": pa.array(held_out, pa.string())}))
    store.run(_JUDGED, min_count=params.min_count, min_users=params.min_users)
    store.run(_KEPT)
    _check_privacy(store, params)
    dropped = Drops()
    for table in ("entries", "judged"):
        for counted in store.run(f"SELECT reason, count(*) FROM {table} WHERE reason NOTNULL GROUP BY ALL"):
            dropped.add(*counted)
    if params.sample:
        dropped.add("not_sampled", max(0, store.count("kept") - params.sample))
    kept = _SAMPLE.format(params.sample) if params.sample else "kept"
    query = f"SELECT description, list, count, source FROM {kept} ORDER BY description, list"
    return store.tables(query, TODOS_SCHEMA), dropped


def filings(store: Store, params: IngestParams) -> Iterator[pa.Table]:
    """Return who filed each of the store's `todos`, and when first. The privacy filter leaves only the order.

    The user's rows with no user have one owner, with no name.
    """
    for step in (_PASSED, _FILED, _FIRST, _RANKED):
        store.run(step)
    store.run(_NUMBERED, is_private=params.is_private)
    return store.tables(_FILINGS, FILINGS_SCHEMA, is_private=params.is_private)


def rejected_rows(store: Store, params: IngestParams) -> Iterator[pa.Table]:
    """Under the privacy filter, without the user's text."""
    return store.tables(
        """SELECT source AS file, row, reason, if(is_own AND $is_private, '', description) AS description
        FROM entries JOIN origins USING (origin) WHERE reason IS NOT NULL ORDER BY position""",
        REJECTED_SCHEMA,
        is_private=params.is_private,
    )


def _check_privacy(store: Store, params: IngestParams) -> None:
    if not params.is_private:
        return
    query = """SELECT source FROM entries JOIN origins USING (origin) WHERE is_own
        GROUP BY source HAVING count("user") = 0 ORDER BY source"""
    if params.min_users > 1 and (anonymous := store.run(query)):
        raise TodoliteError(
            f"{anonymous[0][0]} names no users, so `ingest.min_users` cannot count them. Add a user column, "
            "name it as `ingest.user_column` in params.yaml, or set `ingest.min_users` to 1."
        )
    if store.count("origins WHERE is_own") and not store.count("kept WHERE is_own"):
        raise TodoliteError(
            "None of your to-dos passes the privacy filter. "
            "Lower `ingest.min_users` or `ingest.min_count` in params.yaml, or add to-dos."
        )
