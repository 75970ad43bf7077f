"""Memoise a function of many texts in a SQLite file."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from todolite.core.errors import TodoliteError


class Memo(NamedTuple):
    file: Path | str = ":memory:"  # named after all that the values depend on besides their keys
    refresh: bool = False  # write it, but do not read it

    def look_up(self, keys: Sequence[str], compute: Callable[[list[str]], Iterable[bytes]]) -> list[bytes]:
        """`compute` is given the distinct keys that the file lacks, if there are any."""
        try:
            with closing(sqlite3.connect(self.file, timeout=600)) as store:
                store.execute("CREATE TABLE IF NOT EXISTS memo (key TEXT PRIMARY KEY, value BLOB)")
                query = "SELECT key, value FROM memo WHERE key = ?"
                known = dict(row for key in keys if not self.refresh for row in store.execute(query, (key,)))
                if missing := [key for key in dict.fromkeys(keys) if key not in known]:
                    new = dict(zip(missing, compute(missing), strict=True))
                    with store:
                        store.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?)", new.items())
                    known |= new
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            raise TodoliteError(f"The cache {self.file} is damaged ({error}). Delete it.") from error
        return [known[key] for key in keys]
