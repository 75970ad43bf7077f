"""The owners whose to-dos an encoder is scored on, in groups that are never mixed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from todolite.comparison.files import owners_filings
from todolite.comparison.histories import (
    KNOWN_PER_NEW,
    MAX_KNOWN,
    Filing,
    History,
    in_order,
    is_enough,
    split_newest,
)
from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.messages import logger
from todolite.corpus.hold_out import add_candidates
from todolite.evaluation.list_measures import MIN_LIST, MIN_LISTS, MIN_TODOS, Owner
from todolite.params import EvaluateParams
from todolite.store import Store
from todolite.todos.rows import read_rows, within_limit

log = logger(__name__)

SEEN, UNSEEN = "seen owners", "unseen owners"
NEW_SHARE = 0.4  # of the to-dos of an owner whom nothing was trained on
MAX_TODOS = 5000  # of one owner, for the list measures, which compare every pair

# The privacy filter leaves only the order, so each step of it stands for a second.
_FILING = """"user", description, list, coalesce(created, TIMESTAMP '2000-01-01' + to_seconds("order"))"""
_HELD_OUT = f"""
SELECT {_FILING} FROM filings
SEMI JOIN (FROM held_out WHERE seen = $seen) USING ("user", description, list, source) ORDER BY ALL
"""
_KNOWN = f"""
SELECT {_FILING} FROM candidates
JOIN (
    SELECT "user", count(*) / sum(count(*)) OVER () AS share FROM held_out WHERE seen GROUP BY "user"
) USING ("user")
ANTI JOIN held_out USING ("user", description)
QUALIFY row_number() OVER (PARTITION BY "user" ORDER BY "order" DESC NULLS LAST, sha256(description))
    <= least({MAX_KNOWN}, $limit * share)
"""
_TRAINED_ON = """
SELECT description FROM filings ANTI JOIN held_out USING (description) SEMI JOIN asked USING (description)
WHERE source = 'corpus' GROUP BY ALL
"""


def history_groups(store: Store, params: EvaluateParams) -> dict[str, list[History]]:
    """Return each group that has an owner. `store` holds the filings and what is held out."""
    add_candidates(store)
    known = _by_owner(store.run(_KNOWN, limit=KNOWN_PER_NEW * params.max_held_out))
    seen, unseen = (_by_owner(store.run(_HELD_OUT, seen=each)) for each in (True, False))
    groups = {
        SEEN: [History(owner, known[owner], new) for owner, new in seen.items()],
        UNSEEN: split_newest(
            {owner: own for owner, own in unseen.items() if is_enough(own)}, NEW_SHARE, params.max_held_out
        ),
    }
    for table in params.tables:
        histories = split_newest(table_filings(Path(table)), NEW_SHARE, params.max_held_out)
        groups[table] = _without_corpus(store, histories, table)
    return {group: histories for group, histories in groups.items() if histories}


def owner_groups(store: Store, tables: Sequence[str]) -> dict[str, list[Owner]]:
    """Return the same groups for the list measures, which take all the to-dos of an unseen owner as new."""

    def owner(group: str, history: History) -> Owner | None:
        known, new = ([todo[:2] for todo in part if not todo.trained_on] for part in history[1:])
        if group == SEEN:
            return Owner.of(history.owner, new, known[-MAX_TODOS:])
        return Owner.of(history.owner, (known + new)[-MAX_TODOS:])

    groups = history_groups(store, EvaluateParams(tables=list(tables)))
    owners = ((group, owner(group, each)) for group, histories in groups.items() for each in histories)
    return grouped((group, each) for group, each in owners if each)


def table_filings(path: Path, setting: str = "evaluate.tables") -> dict[str, list[Filing]]:
    return owners_filings(within_limit(read_rows(path), path), path, _fix(setting))


def table_owners(path: Path, setting: str = "evaluate.tables") -> list[Owner]:
    """Return a table's owners for the list measures."""
    filings = table_filings(path, setting).items()
    owners = (Owner.of(user, (todo[:2] for todo in own[-MAX_TODOS:])) for user, own in filings)
    if not (usable := list(filter(None, owners))):
        needed = f"{MIN_TODOS} to-dos on {MIN_LISTS} lists of {MIN_LIST} or more"
        raise TodoliteError(f"{path} has no owner with {needed}. {_fix(setting)}")
    return usable


def _by_owner(rows: Iterable[tuple]) -> dict[str, list[Filing]]:
    return {
        owner: in_order(own) for owner, own in grouped((row[0], Filing(*row[1:])) for row in rows).items()
    }


def _without_corpus(store: Store, histories: list[History], table: str) -> list[History]:
    texts = [todo.description for each in histories for todo in (*each.known, *each.new)]
    store.add(asked=pa.table({"description": texts}))
    trained = {text for (text,) in store.run(_TRAINED_ON)}
    if count := sum(todo.description in trained for each in histories for todo in each.new):
        log.warning("%s: %d of the newest to-dos are not scored, since your corpus has them.", table, count)
    return [each.marked(trained.__contains__) for each in histories]


def _fix(setting: str) -> str:
    return f"Check its list and user columns, or take it out of `{setting}` in params.yaml."
