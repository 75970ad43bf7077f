"""Choose the to-dos that nothing is trained on, so that `evaluate` can score the encoder on them."""

from collections.abc import Iterator, Mapping

import pyarrow as pa

from todolite.comparison.histories import MIN_LISTS, MIN_TODOS, count_newest, quotas
from todolite.core.catch_alls import names_a_subject
from todolite.core.grouping import grouped
from todolite.corpus.selection import LISTS_SCHEMA
from todolite.params import EvaluateParams
from todolite.store import Store, as_tables

MIN_UNSEEN = 2  # owners
# A held-out description leaves training whoever wrote it, so owners who all write the same few to-dos
# could take every one away. Training loses at most so many times `hold_out` of the descriptions.
MAX_LOSS = 1.5
SCHEMA = LISTS_SCHEMA.insert(4, pa.field("seen", pa.bool_()))

# The user's own to-dos if there are any, and else the starter's.
_ELIGIBLE = "CREATE VIEW eligible AS FROM filings WHERE source = (SELECT min(source) FROM filings)"
# As `histories.in_order`, for a corpus that does not fit in memory.
_CANDIDATES = """
CREATE TABLE candidates AS
FROM (
    FROM eligible QUALIFY row_number() OVER (
        PARTITION BY "user", description ORDER BY "order" NULLS FIRST, list NOT IN (FROM subjects), list
    ) = 1
) SEMI JOIN subjects USING (list)
"""
_OWNERS = f"""
SELECT "user", size, whole FROM (
    SELECT "user", count(*) AS size FROM candidates GROUP BY ALL
    HAVING size >= {MIN_TODOS} AND count(DISTINCT list) >= {MIN_LISTS}
) JOIN (SELECT "user", count(*) AS whole FROM eligible GROUP BY ALL) USING ("user")
ORDER BY sha256($seed || "user")
"""
# Every owner breaks ties in the same order, so that few descriptions are lost to the others.
_NEWEST = """
SELECT "user", description, "order" FROM (
    SELECT *, row_number() OVER (
        PARTITION BY "user" ORDER BY "order" DESC NULLS LAST, sha256($seed || description)
    ) AS place FROM candidates JOIN quotas USING ("user")
) WHERE place <= quota + 1 ORDER BY sha256($seed || "user"), place
"""
_HELD_OUT = """
SELECT "user", description, list, source, true AS seen, "order"
FROM candidates SEMI JOIN newest USING ("user", description)
UNION ALL SELECT "user", description, list, source, false, "order"
FROM eligible SEMI JOIN unseen USING ("user") ORDER BY ALL
"""


def held_out_rows(store: Store, params: EvaluateParams) -> Iterator[pa.Table]:
    """Return each owner's newest to-dos, and all those of a few owners, who are then not `seen`.

    `store` holds the filings.
    """
    add_candidates(store)
    descriptions = store.count("(SELECT DISTINCT description FROM eligible)")
    owners = store.run(_OWNERS, seed=str(params.seed))
    wanted = params.hold_out * sum(size for _, size, _ in owners)
    limit = min(params.max_held_out, round(wanted))
    unseen = _unseen(owners, min(limit, round(params.hold_out * descriptions)) // 3, params.hold_out / 2)
    taken, seen = sum(unseen.values()), {user: size for user, size, _ in owners if user not in unseen}
    counts = dict(quotas(seen, (wanted - taken) / max(1, sum(seen.values())), limit - taken))
    newest = list(_newest(store, counts, MAX_LOSS * params.hold_out * descriptions, params.seed))
    store.fill("newest", as_tables(newest, pa.schema(list(SCHEMA)[:2])))
    store.add(unseen=pa.table({"user": pa.array(unseen, pa.string())}))
    return store.tables(_HELD_OUT, SCHEMA)


def add_candidates(store: Store) -> None:
    """Add `candidates`: each owner's first filing of each description, if its list names a subject."""
    add_subjects(store, "filings")
    store.run(_ELIGIBLE)
    store.run(_CANDIDATES)


def add_subjects(store: Store, table: str) -> None:
    """Add `subjects`, the table's list names that are no catch-all and no workflow column."""
    names = (row for row in store.rows(f"SELECT DISTINCT list FROM {table}") if names_a_subject(row[0]))
    store.fill("subjects", as_tables(names, pa.schema({"list": pa.string()})))


def _unseen(owners: list[tuple[str, int, int]], room: int, share: float) -> dict[str, int]:
    """Choose up to that share of the owners to hold out whole, with at most `room` filings in all."""
    unseen: dict[str, int] = {}
    for user, _, whole in owners:
        if whole <= room and len(unseen) < len(owners) * share:
            unseen[user], room = whole, room - whole
    return unseen if len(unseen) >= MIN_UNSEEN else {}


def _newest(store: Store, counts: Mapping[str, int], room: float, seed: int) -> Iterator[tuple[str, str]]:
    """Yield owners with their newest descriptions, of which at most `room` are distinct."""
    store.fill("quotas", as_tables(counts.items(), pa.schema({"user": pa.string(), "quota": pa.int64()})))
    taken: set[str] = set()
    for user, rows in grouped((row[0], row[1:]) for row in store.run(_NEWEST, seed=str(seed))).items():
        descriptions, orders = zip(*rows, strict=True)
        own = set(descriptions[: count_newest(orders, counts[user])])
        if len(taken) + len(own - taken) <= room:
            taken |= own
            yield from ((user, description) for description in own)
