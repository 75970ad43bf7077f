"""Temporary files and folders that are removed even when the process is told to stop."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_owners: dict[Path, int] = {}  # Each path's process: a forked worker must leave its parent's alone.


@contextmanager
def temporary(path: Path) -> Iterator[Path]:
    """Remove `path` afterwards. A program's own signal handler is kept, and has to exit cleanly."""
    _replace_handler(signal.SIG_DFL, _remove_and_stop)
    _owners[path] = os.getpid()
    try:
        yield path
    finally:
        _remove(path)
        _owners.pop(path, None)
        if not _owners:
            _replace_handler(_remove_and_stop, signal.SIG_DFL)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _replace_handler(old: object, new: "signal._HANDLER") -> None:
    for stop in _STOPS:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(stop) is old:
            signal.signal(stop, new)


def _remove_and_stop(number: int, frame: FrameType | None) -> None:
    for path, owner in list(_owners.items()):
        if owner == os.getpid():
            _remove(path)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
