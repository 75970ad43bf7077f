"""No baseline embeds a to-do twice."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np

from todolite.evaluation.tasks import Encode


def cached_encoder(load: Callable[[], Encode], file: Path, refresh: bool = False) -> Encode:
    """`file` is for this encoder alone. It is loaded only if the file lacks a to-do."""
    load = cache(load)
    if refresh:
        file.unlink(missing_ok=True)

    def encode(descriptions: Sequence[str], lists: Sequence[str]) -> np.ndarray:
        keys = [f"{text}\t{name}" for text, name in zip(descriptions, lists, strict=True)]
        with closing(sqlite3.connect(file, timeout=600)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (todo TEXT PRIMARY KEY, vector BLOB)")
            query = "SELECT todo, vector FROM vectors WHERE todo = ?"
            known = dict(row for key in keys for row in store.execute(query, (key,)))
            if missing := {key: at for at, key in enumerate(keys) if key not in known}:
                vectors = load()(*([texts[at] for at in missing.values()] for texts in (descriptions, lists)))
                new = dict(zip(missing, map(np.ndarray.tobytes, vectors.astype(np.float32)), strict=True))
                store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new.items())
                known |= new
        return np.array([np.frombuffer(known[key], np.float32) for key in keys])

    return encode
