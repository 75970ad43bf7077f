"""Choose the to-dos that nothing is trained on, so that `evaluate` can score the encoder on them."""

from collections.abc import Iterator

import pyarrow as pa

from todolite.core.catch_alls import names_a_subject
from todolite.params import EvaluateParams
from todolite.store import Store, as_tables

MIN_LIST, MIN_LISTS, MIN_TODOS = 4, 3, 30  # what the list measures need of an owner
MIN_UNSEEN = 2  # owners
MAX_LISTS = 50  # of one owner: the largest are measured
SCHEMA = pa.schema(
    {**dict.fromkeys(["user", "description", "list", "source"], pa.string()), "seen": pa.bool_()}
)

# The user's own to-dos if there are any, and else the starter's.
_CANDIDATES = f"""
CREATE TABLE candidates AS
WITH filed AS (
    SELECT "user", description, source, min(list) AS list FROM filings SEMI JOIN subjects USING (list)
    WHERE source = (SELECT min(source) FROM filings) GROUP BY ALL
), large AS (
    SELECT "user", list FROM filed GROUP BY "user", list HAVING count(*) >= {MIN_LIST}
    QUALIFY row_number() OVER (PARTITION BY "user" ORDER BY count(*) DESC, list) <= {MAX_LISTS}
)
SELECT *, sha256($seed || description) AS draw FROM filed SEMI JOIN large USING ("user", list)
"""
_OWNERS = f"""
SELECT "user", count(*) FROM candidates GROUP BY ALL
HAVING count(*) >= {MIN_TODOS} AND count(DISTINCT list) >= {MIN_LISTS} ORDER BY sha256($seed || "user")
"""
# Every owner takes descriptions in the same order, so that few are lost to the others.
_HELD_OUT = """
SELECT "user", description, list, source, seen FROM candidates JOIN quotas USING ("user")
QUALIFY row_number() OVER (PARTITION BY "user" ORDER BY draw) <= quota ORDER BY "user", description
"""
_QUOTAS = pa.schema({"user": pa.string(), "quota": pa.int64(), "seen": pa.bool_()})


def held_out_rows(store: Store, params: EvaluateParams) -> Iterator[pa.Table]:
    """`store` holds the filings. An owner who is not `seen` is held out whole."""
    add_subjects(store, "filings")
    store.run(_CANDIDATES, seed=str(params.seed))
    store.fill("quotas", as_tables(_quotas(store.run(_OWNERS, seed=str(params.seed)), params), _QUOTAS))
    return store.tables(_HELD_OUT, SCHEMA)


def add_subjects(store: Store, table: str) -> None:
    """Add `subjects`, the table's list names that are no catch-all and no workflow column."""
    names = (row for row in store.rows(f"SELECT DISTINCT list FROM {table}") if names_a_subject(row[0]))
    store.fill("subjects", as_tables(names, pa.schema({"list": pa.string()})))


def _quotas(sizes: list[tuple[str, int]], params: EvaluateParams) -> Iterator[tuple[str, int, bool]]:
    """Up to a third of what is held out goes to whole owners, and the rest is a share of each other's."""
    total = sum(size for _, size in sizes)
    left = min(params.max_held_out, round(params.hold_out * total))
    unseen: dict[str, int] = {}
    room = left // 3
    for user, size in sizes:
        if size <= room and len(unseen) < len(sizes) * params.hold_out / 2:
            unseen[user], room = size, room - size
    unseen = unseen if len(unseen) >= MIN_UNSEEN else {}
    yield from ((user, size, False) for user, size in unseen.items())
    whole = sum(unseen.values())
    share, left = (params.hold_out * total - whole) / max(1, total - whole), left - whole
    for user, size in sizes:
        if user not in unseen and (quota := min(left, round(share * size))):
            left -= quota
            yield user, quota, True
