"""Memoise a function of many texts in a SQLite file."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from todolite.core.errors import TodoliteError


class Memo:
    def __init__(self, file: Path | str = ":memory:", refresh: bool = False) -> None:
        """`file` is named after all else that the values depend on. `refresh` computes each anew, once."""
        self.file, self.refresh, self._renewed = file, refresh, set[str]()

    def look_up(self, keys: Sequence[str], compute: Callable[[list[str]], Iterable[bytes]]) -> list[bytes]:
        """`compute` is given the distinct keys that the file lacks, if there are any."""
        try:
            with closing(sqlite3.connect(self.file, timeout=600)) as store:
                store.execute("CREATE TABLE IF NOT EXISTS memo (key TEXT PRIMARY KEY, value BLOB)")
                query = "SELECT key, value FROM memo WHERE key = ?"
                trusted = self._renewed.intersection(keys) if self.refresh else keys
                known = dict(row for key in trusted for row in store.execute(query, (key,)))
                if missing := [key for key in dict.fromkeys(keys) if key not in known]:
                    new = dict(zip(missing, compute(missing), strict=True))
                    with store:
                        store.executemany("INSERT OR REPLACE INTO memo VALUES (?, ?)", new.items())
                    known |= new
                    self._renewed.update(new if self.refresh else ())
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            raise TodoliteError(f"The cache {self.file} is damaged ({error}). Delete it.") from error
        return [known[key] for key in keys]
