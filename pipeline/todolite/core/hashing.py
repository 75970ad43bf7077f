"""Stable hashes: of texts, for splits, shards and samples, and of files, for freshness."""

import json
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

REMEMBERED_BYTES = 2**20  # a smaller file can be rewritten within one tick of the clock


def text_hash(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")


def content_hash(path: Path) -> str | None:
    """The hash of a file, or of a folder's visible files and their names. None if there is nothing."""
    if path.is_file():
        stat = path.stat()
        hashed = _file_hash if stat.st_size > REMEMBERED_BYTES else _file_hash.__wrapped__
        return hashed(path, (stat.st_dev, stat.st_ino, stat.st_size, stat.st_ctime_ns))
    if not path.is_dir():
        return None
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    visible = [
        name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    ]
    listing = [(name.as_posix(), content_hash(path / name)) for name in visible]
    return sha256(json.dumps(listing).encode()).hexdigest()


@cache
def _file_hash(path: Path, version: object) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
