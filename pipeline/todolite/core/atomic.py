"""Replace a file only once all of it is written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from todolite.core.errors import TodoliteError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        fix = "Check its folder, close it if it is open, free some space, or write it elsewhere."
        raise TodoliteError(f"Cannot write {path} ({error.strerror or error}). {fix}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
