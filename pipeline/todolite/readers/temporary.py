"""A temporary folder that is removed even when the process is told to stop."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_owners: dict[Path, int] = {}  # Each open folder's process: a forked worker must leave its parent's alone.


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A program that has its own handler for a signal keeps it, and cleans up as it exits."""
    _replace_handler(signal.SIG_DFL, _remove_and_stop)
    temporary = TemporaryDirectory(prefix="todolite-")
    _owners[folder := Path(temporary.name).resolve()] = os.getpid()
    try:
        with temporary:
            yield folder
    finally:
        del _owners[folder]
        if not _owners:
            _replace_handler(_remove_and_stop, signal.SIG_DFL)


def _replace_handler(old: object, new: "signal._HANDLER") -> None:
    for stop in _STOPS:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(stop) is old:
            signal.signal(stop, new)


def _remove_and_stop(number: int, frame: FrameType | None) -> None:
    for folder, owner in list(_owners.items()):
        if owner == os.getpid():
            shutil.rmtree(folder, ignore_errors=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
