"""The checksum of each file in a model's folder. A damaged weight would otherwise just give wrong vectors."""

import json
import zlib
from pathlib import Path

from todolite.core.errors import TodoliteError

CHECKSUMS = "checksums.json"
_BLOCK_BYTES = 2**18
_FIX = f"Copy the model's folder again, or rebuild it. If you changed it on purpose, delete its {CHECKSUMS}."


def write_checksums(folder: Path) -> None:
    """Call it once every other file is written."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file != folder / CHECKSUMS)
    sums = {file.relative_to(folder).as_posix(): _crc32(file) for file in files}
    (folder / CHECKSUMS).write_text(json.dumps({"crc32": sums}, indent=1))


def verify(folder: Path, name: str) -> None:
    """Check one file, or the files of one subfolder. Older models have no checksums, and pass."""
    if not (file := folder / CHECKSUMS).exists():
        return
    try:
        sums = {**json.loads(file.read_bytes())["crc32"]}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise TodoliteError(f"{file} is damaged ({error}). {_FIX}") from error
    if not (names := [each for each in sums if each == name or each.startswith(f"{name}/")]):
        raise TodoliteError(f"{file} is damaged, or another model's: it lacks {name}. {_FIX}")
    for each in names:
        if not (folder / each).is_file():
            raise TodoliteError(f"{folder} has no {each}, which this needs. Copy it from the exported model.")
        if _crc32(folder / each) != sums[each]:
            raise TodoliteError(f"{folder / each} is damaged: it does not match {CHECKSUMS}. {_FIX}")


def _crc32(file: Path) -> str:
    """It guards against accidents only, and is several times as fast as SHA-256."""
    crc = 0
    with file.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"
