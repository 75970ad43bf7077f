"""Check that a file can be read, and turn its bytes into text."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

import chardet

from todolite.core.errors import TodoliteError
from todolite.readers.reporting import log

MAX_LINE = 10**7  # In characters, for a line and for a cell.

# Unicode and the Windows code pages. To-dos are too short to tell those from rarer ones.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp874", "cp932", "gb18030", "cp949", "big5hkscs", *(f"cp{page}" for page in range(1250, 1259))),
]
# English fits several code pages alike, and in the Central European one "£5" would read as "Ł5".
_HEAD_STARTS: dict[str | None, float] = {"cp1252": 0.02}
_BLOCK_BYTES = 2**20
# An export's project number, as in "Home [2203306141]", or a browser's "Home (1)".
_FILE_NUMBER = re.compile(r" ?(?:\[[^\W\d]*+\d\w*+\]|\(\d{1,2}\))$")
_LOGSEQ_DAY = re.compile(r"\d{4}_\d\d_\d\d")
_NOTION_ID = re.compile(r"(?:(?i:[ _][\da-f]{32})| (?P<short>[\da-f]{5}))(?:_all)?(?: ?\(\d{1,2}\))?$")


class NoTodosError(TodoliteError):
    """The file is sound but holds no to-do, so a folder can do without it."""


class NoDescriptionsError(TodoliteError):
    """The file lacks to-dos' texts, or the column to predict, so it may be about something else."""


class Limit(NamedTuple):
    size: int
    what: str
    fix: str = "Split it into smaller files."

    def check(self, path: Path, size: int) -> None:
        if size > self.size:
            amount = f"{self.size // 10**9} GB" if self.size >= 10**9 else f"{self.size // 10**6} MB"
            raise TodoliteError(f"{path} is over the {amount} limit for {self.what}. {self.fix}")


TEXT_LIMIT = Limit(2 * 10**9, "text files", "Split it into smaller files, or convert it to Parquet.")
OUTLINE_LIMIT = Limit(5 * 10**6, "Markdown, Org and TaskPaper")


def require_file(path: Path) -> None:
    if not path.exists():
        raise TodoliteError(f"{path} does not exist. Check the path, or put the file there.")
    if path.is_dir():
        raise TodoliteError(f"{path} is a folder. Give the path of a file.")


def file_list(path: Path) -> str:
    """The list that a file's name stands for. Logseq names a journal by its day, which is no list."""
    if _LOGSEQ_DAY.fullmatch(path.stem) and path.suffix in (".md", ".org"):
        return ""
    return _FILE_NUMBER.sub("", _NOTION_ID.sub("", path.stem) if is_notions(path) else path.stem)


def is_notions(path: Path) -> bool:
    """Tell whether a name ends in a Notion id. Five digits or five letters need another sign."""
    if not _NOTION_ID.search(path.stem):
        return False
    return (
        _has_clear_id(path)
        or _is_saved_as_by_notion(path)
        or _holds_clear_id(path.parent, path.parent.stat().st_mtime_ns)
    )


def _is_saved_as_by_notion(path: Path) -> bool:
    """With a byte order mark and bare line feeds. A spreadsheet that writes the mark adds returns."""
    if path.suffix != ".csv" or not path.is_file():
        return False
    with open_bytes(path, TEXT_LIMIT) as file:
        header = file.readline(_BLOCK_BYTES)
    return header.startswith(BOM_UTF8) and b"\r" not in header


def _has_clear_id(path: Path) -> bool:
    found = _NOTION_ID.search(path.stem)
    return bool(found and not ((short := found["short"] or "").isdigit() or short.isalpha()))


@lru_cache(maxsize=64)
def _holds_clear_id(folder: Path, version: int) -> bool:
    return any(map(_has_clear_id, folder.iterdir()))


def empty_file(path: Path) -> NoTodosError:
    return NoTodosError(f"{path} is empty. Add rows to it, or export it again.")


@contextmanager
def open_bytes(path: Path, limit: Limit) -> Iterator[BinaryIO]:
    require_file(path)
    limit.check(path, path.stat().st_size)
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise TodoliteError(f"{path} cannot be read ({error.strerror}). Check its permissions.") from error


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a file of any length, each with a line feed as its ending."""
    with open_bytes(path, TEXT_LIMIT) as file, _as_text(path, file) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise TodoliteError(f"{path}, line {number}: over {MAX_LINE:,} characters. Split the line.")
            yield line


def read_head(path: Path) -> str:
    """Return enough of a text file to recognise its format."""
    with open_bytes(path, TEXT_LIMIT) as file, _as_text(path, file, is_quiet=True) as text:
        return text.read(_BLOCK_BYTES)


def read_text(path: Path, limit: Limit = TEXT_LIMIT) -> str:
    """Return the text of a file that is not blank, with every line ending as a line feed."""
    with open_bytes(path, limit) as file:
        return decode(path, file)


def decode(path: Path, file: BinaryIO) -> str:
    with _as_text(path, file) as text:
        if not (whole := text.read()).strip():
            raise empty_file(path)
    return whole


@contextmanager
def _as_text(path: Path, file: BinaryIO, is_quiet: bool = False) -> Iterator[TextIO]:
    # A file may be too large to hold, and its ASCII blocks say nothing about its encoding.
    blocks = iter(lambda: file.read(_BLOCK_BYTES) + file.readline(_BLOCK_BYTES + 1), b"")
    sample = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=2 * _BLOCK_BYTES,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    found = max(guesses, key=lambda each: each["confidence"] + _HEAD_STARTS.get(each["encoding"], 0))
    if not (encoding := found["encoding"]):
        raise TodoliteError(f"{path} is binary, or text in an unknown encoding. Save it as UTF-8 text.")
    if not (is_quiet or encoding.startswith("utf")):
        log.warning("%s is read as %s. If its letters come out wrong, save it as UTF-8.", path, encoding)
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding) as text:
            yield text
    except UnicodeError as error:
        raise TodoliteError(f"{path} changes its encoding part of the way. Save it as UTF-8 text.") from error
