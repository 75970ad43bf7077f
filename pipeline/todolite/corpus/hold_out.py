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
_ELIGIBLE = "CREATE VIEW eligible AS FROM filings WHERE source = (SELECT min(source) FROM filings)"
_CANDIDATES = f"""
CREATE TABLE candidates AS
WITH filed AS (
    SELECT "user", description, source, min(list) AS list FROM eligible SEMI JOIN subjects USING (list)
    GROUP BY ALL
), large AS (
    SELECT "user", list FROM filed GROUP BY "user", list HAVING count(*) >= {MIN_LIST}
    QUALIFY row_number() OVER (PARTITION BY "user" ORDER BY count(*) DESC, list) <= {MAX_LISTS}
)
FROM filed SEMI JOIN large USING ("user", list)
"""
_OWNERS = f"""
SELECT "user", size, whole FROM (
    SELECT "user", count(*) AS size FROM candidates GROUP BY ALL
    HAVING size >= {MIN_TODOS} AND count(DISTINCT list) >= {MIN_LISTS}
) JOIN (SELECT "user", count(*) AS whole FROM eligible GROUP BY ALL) USING ("user")
ORDER BY sha256($seed || "user")
"""
# Every owner takes descriptions in the same order, so that few are lost to the others.
_HELD_OUT = """
SELECT "user", description, list, source, seen FROM candidates JOIN quotas USING ("user") WHERE seen
QUALIFY row_number() OVER (PARTITION BY "user" ORDER BY sha256($seed || description)) <= quota
UNION ALL SELECT "user", description, list, source, seen FROM eligible JOIN quotas USING ("user")
WHERE NOT seen ORDER BY ALL
"""
_QUOTAS = pa.schema({"user": pa.string(), "quota": pa.int64(), "seen": pa.bool_()})


def held_out_rows(store: Store, params: EvaluateParams) -> Iterator[pa.Table]:
    """`store` holds the filings. An owner who is not `seen` is held out whole."""
    add_candidates(store)
    seed, descriptions = str(params.seed), store.count("(SELECT DISTINCT description FROM eligible)")
    store.fill("quotas", as_tables(_quotas(store.run(_OWNERS, seed=seed), descriptions, params), _QUOTAS))
    return store.tables(_HELD_OUT, SCHEMA, seed=seed)


def add_candidates(store: Store) -> None:
    """Add `candidates`, the filings on the lists that can be measured."""
    add_subjects(store, "filings")
    store.run(_ELIGIBLE)
    store.run(_CANDIDATES)


def add_subjects(store: Store, table: str) -> None:
    """Add `subjects`, the table's list names that are no catch-all and no workflow column."""
    names = (row for row in store.rows(f"SELECT DISTINCT list FROM {table}") if names_a_subject(row[0]))
    store.fill("subjects", as_tables(names, pa.schema({"list": pa.string()})))


def _quotas(
    owners: list[tuple[str, int, int]], descriptions: int, params: EvaluateParams
) -> Iterator[tuple[str, int, bool]]:
    """Up to a third of what is held out goes to whole owners, and the rest is a share of each other's.

    An owner comes with the number of their to-dos that can be measured, and of all that they filed.
    """
    total = sum(size for _, size, _ in owners)
    left = min(params.max_held_out, round(params.hold_out * total))
    unseen: dict[str, int] = {}
    # Where all write the same few to-dos, a whole owner would take every description out of training.
    room = min(left, round(params.hold_out * descriptions)) // 3
    for user, _, whole in owners:
        if whole <= room and len(unseen) < len(owners) * params.hold_out / 2:
            unseen[user], room = whole, room - whole
    unseen = unseen if len(unseen) >= MIN_UNSEEN else {}
    yield from ((user, whole, False) for user, whole in unseen.items())
    taken, seen = sum(unseen.values()), {user: size for user, size, _ in owners if user not in unseen}
    share, left = (params.hold_out * total - taken) / max(1, sum(seen.values())), left - taken
    for user, size in seen.items():
        if quota := min(left, round(share * size)):
            left -= quota
            yield user, quota, True
