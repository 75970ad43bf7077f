"""The per-user cache. An entry appears whole or not at all."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("TODOLITE_CACHE") or user_cache_path("todolite"))


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache entry `name`, which `make` writes to the path it is given if it is not there yet."""
    entry = cache_root() / name
    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{entry}.lock"):
        return made_once(entry, make)


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        with TemporaryDirectory(dir=path.parent) as scratch:
            make(draft := Path(scratch, path.name))
            draft.rename(path)
    return path
