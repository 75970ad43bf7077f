"""The one filter that keeps held-out to-dos out of everything that is learnt from."""

from collections.abc import Collection

import pyarrow as pa

from todolite.core.drops import Drops
from todolite.store import Store


class Barred(set[str]):
    """The descriptions in the store's `held_out`, and the `benchmarks`'. The store gains them as `barred`."""

    def __init__(self, store: Store, benchmarks: Collection[str] = ()) -> None:
        super().__init__({*benchmarks, *(text for (text,) in store.rows("SELECT description FROM held_out"))})
        store.add(barred=pa.table({"description": pa.array(self, pa.string())}))
        self._store = store

    def filter(self, table: str, dropped: Drops, column: str = "description") -> str:
        """Add and name the view `free_<table>`. The other rows are counted, but their text is not kept."""
        store, is_barred = self._store, f"{column} IN (FROM barred)"
        store.run(f"CREATE VIEW free_{table} AS FROM {table} WHERE NOT {is_barred}")
        dropped.add("held_out", store.count(f"{table} WHERE {is_barred}"))
        return f"free_{table}"
