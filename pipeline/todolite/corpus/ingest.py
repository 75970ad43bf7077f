"""Normalise to-dos into a store, and mark the unusable rows."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial

import pyarrow as pa

from todolite.core.errors import TodoliteError
from todolite.core.normalise import normalise, normalise_list
from todolite.core.privacy import private_path, without_addresses
from todolite.readers.todo import Todo
from todolite.store import Store, as_tables

MAX_CHARACTERS = 500

REMEMBERED = 2**17  # common to-dos are normalised once

_ENTRIES = pa.schema(
    dict.fromkeys(["position", "origin", "row", "repeats"], pa.int64())
    | {"created": pa.timestamp("us")}
    | dict.fromkeys(["user", "description", "list", "reason"], pa.string())
)

_URL = re.compile(r"(?:https?://|www\.)\S+")


def ingest(
    store: Store,
    sources: Iterable[tuple[str, Iterable[Todo]]],
    max_words: int,
    datasets: Collection[str] = (),
) -> None:
    """Add `entries` and their `origins` from (name, rows) sources. `datasets` are not the user's own."""
    origins: dict[tuple[int, str], int] = {}  # each source's, or each of its zip's members'
    names: list[str] = []

    def entries() -> Iterator[tuple[object, ...]]:
        judged, position = lru_cache(REMEMBERED)(partial(_judged, max_words)), 0
        for number, (name, todos) in enumerate(sources):
            names.append(name)
            reasons: Counter[str | None] = Counter()
            for todo in todos:
                if todo.count_fault:
                    raise TodoliteError(todo.count_fault)
                entry, position = judged(todo.description, todo.list_name), position + 1
                reasons[entry[2]] += 1
                user = todo.user.casefold().encode(errors="backslashreplace") or None
                origin = origins.setdefault((number, todo.member), len(origins))
                yield position, origin, todo.row, todo.repeats, todo.created, user, *entry
            if not reasons[None]:
                raise _nothing_usable(name, reasons)

    store.fill("entries", as_tables(entries(), _ENTRIES))
    if not names:
        raise TodoliteError("The corpus has no files. Add a file of to-dos.")
    shown = [
        private_path(f"{names[number]}/{member}" if member else names[number]) for number, member in origins
    ]
    is_own = [names[number] not in datasets for number, _ in origins]
    store.add(origins=pa.table({"origin": range(len(origins)), "source": shown, "is_own": is_own}))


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


def _judged(max_words: int, description: str, list_name: str) -> tuple[str, str | None, str | None]:
    todo = as_ingested(description, list_name)
    reason = rejection_reason(*todo, max_words)
    return (_excerpt(description), None, reason) if reason else (*todo, None)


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


def _nothing_usable(name: str, reasons: Counter[str | None]) -> TodoliteError:
    tally = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common()) or "no rows"
    return TodoliteError(
        f"{name} has no usable to-do ({tally}). Remove the file, or name the column that holds its short "
        "titles with --description-column, or ingest.description_column in params.yaml."
    )
