"""Replace a file only once all of it is written."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.temporary import temporary


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """It writes through a symbolic link, and keeps the mode of the file that it replaces."""
    target = Path(os.path.realpath(path))
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which must stay what it is
            yield path
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary(target.with_name(f".{target.name[:50]}.{os.getpid()}.part")) as draft:
            if is_replaced := target.exists():
                draft.touch(0o600)
            yield draft
            if is_replaced:
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        fix = "Check its folder, close it if it is open, free some space, or write it elsewhere."
        raise TodoliteError(f"Cannot write {path} ({error.strerror or error}). {fix}") from error
