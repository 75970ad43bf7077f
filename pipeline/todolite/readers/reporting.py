"""The readers' one log, so that a look into a file can be quiet and a zip's members keep their names."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from todolite.core.messages import logger

_MAX_LISTED = 5

log = logger("todolite.readers")


@contextmanager
def filtered(keep: Callable[[logging.LogRecord], bool]) -> Iterator[None]:
    log.addFilter(keep)
    try:
        yield
    finally:
        log.removeFilter(keep)


def silenced() -> AbstractContextManager[None]:
    return filtered(lambda record: False)


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MAX_LISTED
    return ", ".join(names[:_MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")
