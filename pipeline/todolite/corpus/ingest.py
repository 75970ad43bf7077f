"""Normalise to-dos, count their repeats, and set unusable rows aside."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import pyarrow as pa

from todolite.corpus.normalise import normalise, normalise_list
from todolite.corpus.privacy import private_path, without_addresses
from todolite.corpus.todo import Todo
from todolite.errors import TodoliteError

MAX_CHARACTERS = 500

TODOS_SCHEMA = pa.schema(
    {"description": pa.string(), "list": pa.string(), "count": pa.int64(), "source": pa.string()}
)
REJECTED_SCHEMA = pa.schema(
    {"file": pa.string(), "row": pa.int64(), "reason": pa.string(), "description": pa.string()}
)

_URL = re.compile(r"(?:https?://|www\.)\S+")


def ingest(sources: Iterable[tuple[str, Iterable[Todo]]], max_words: int) -> tuple[pa.Table, pa.Table]:
    """Return the distinct to-dos and the rejected rows of (file name, rows) sources."""
    counts: Counter[tuple[str, str]] = Counter()
    first_source: dict[tuple[str, str], str] = {}
    rejected = []
    for name, todos in sources:
        reasons: Counter[str] = Counter()
        source, usable = private_path(name), False
        for todo in todos:
            if todo.count_fault:
                raise TodoliteError(todo.count_fault)
            key = as_ingested(todo.description, todo.list_name)
            if reason := rejection_reason(*key, max_words):
                reasons[reason] += 1
                rejected.append((source, todo.row, reason, _excerpt(todo.description)))
            else:
                usable = True
                counts[key] += todo.repeats
                first_source.setdefault(key, source)
        if not usable:
            raise _nothing_usable(name, reasons)
    if not counts:
        raise TodoliteError("The corpus has no files. Add a file of to-dos.")
    kept = [(*key, counts[key], first_source[key]) for key in sorted(counts)]
    return _table(kept, TODOS_SCHEMA), _table(rejected, REJECTED_SCHEMA)


def as_ingested(description: str, list_name: str | None) -> tuple[str, str]:
    """Return a to-do as the pipeline knows it: normalised, and with no e-mail address."""
    return _private(description), normalise_list(_private(list_name or ""))


def rejection_reason(description: str, list_name: str, max_words: int) -> str | None:
    """Return why a normalised to-do is unusable, or None."""
    if not description:
        return "empty"
    if not _has_letters(description):
        return "no_letters"
    if not _has_letters(_URL.sub("", description)):
        return "url_only"
    if len(description) > MAX_CHARACTERS or len(description.split()) > max_words:
        return "too_long"
    if len(list_name) > MAX_CHARACTERS:
        return "list_too_long"
    return None


def _private(text: str) -> str:
    # In this order, because normalising turns a full-width @ into a plain one.
    return without_addresses(normalise(text))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _excerpt(text: str) -> str:
    if (private := _private(text)) != normalise(text):
        text = private
    # JSON can hold half of a surrogate pair, which Arrow cannot store.
    return text[:MAX_CHARACTERS].encode(errors="replace").decode()


def _nothing_usable(name: str, reasons: Counter[str]) -> TodoliteError:
    tally = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common()) or "no rows"
    return TodoliteError(
        f"{name} has no usable to-do ({tally}). Remove the file, or name the column that holds its short "
        "titles with --description-column, or ingest.description_column in params.yaml."
    )


def _table(rows: Sequence[tuple[object, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table([[row[at] for row in rows] for at in range(len(schema))], schema=schema)
