"""Check that a file can be read, and turn its bytes into text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from todolite.errors import TodoliteError

MAX_TEXT_BYTES = 2 * 10**9  # Text files are decoded in memory.

# To-dos are too short to tell one legacy code page from another, so only the Western one is offered.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def require_file(path: Path) -> None:
    if not path.exists():
        raise TodoliteError(f"{path} does not exist. Check the path, or put the file there.")
    if path.is_dir():
        raise TodoliteError(f"{path} is a folder. Give the path of a file.")


def empty_file(path: Path) -> TodoliteError:
    return TodoliteError(f"{path} is empty. Add rows to it, or export it again.")


def read_text(path: Path) -> str:
    """Return the text of a file that is not blank, with every line ending as a line feed."""
    require_file(path)
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise TodoliteError(
            f"{path} is over the {MAX_TEXT_BYTES // 10**9} GB limit for text files. "
            "Split it into smaller files, or convert it to Parquet."
        )
    try:
        fits = from_bytes(
            path.read_bytes(), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
        )
    except OSError as error:
        raise TodoliteError(f"{path} cannot be read ({error.strerror}). Check its permissions.") from error
    # The library's own ranking, and its default threshold, take short UTF-8 with emoji for cp1252.
    match = min(fits, key=lambda fit: fit.encoding == "cp1252", default=None)
    if match is None or (match.encoding == "cp1252" and match.chaos >= 1) or "\0" in (text := str(match)):
        raise TodoliteError(f"{path} is binary, or text in an unknown encoding. Save it as UTF-8 text.")
    if not text.strip():
        raise empty_file(path)
    return text.replace("\r\n", "\n").replace("\r", "\n")
