"""Run commands on threads, collect their warnings, and stop those whose requests are gone."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

COMMANDS_AT_ONCE = 4  # they are mostly Python, so more would only take turns from the event loop
# Their warnings are about a request, and may quote it.
CLIENT_LOGS = logging.getLogger("todolite.todos"), logging.getLogger("todolite.readers")


@dataclass
class _Run:
    warnings: list[str] = field(default_factory=list)
    is_abandoned: bool = False


_run: ContextVar[_Run | None] = ContextVar("run", default=None)
_threads = ThreadPoolExecutor(COMMANDS_AT_ONCE, "command")


async def run_command(command: Callable[[], T]) -> T:
    """If this is cancelled, a command that waits never starts, and one that runs stops at its next check."""
    run, context = _Run(), copy_context()
    context.run(_run.set, run)
    try:
        return await asyncio.wrap_future(_threads.submit(context.run, command))
    finally:
        run.is_abandoned = True


def stop_if_abandoned() -> None:
    if (run := _run.get()) and run.is_abandoned:
        raise CancelledError


def warnings_so_far() -> list[str]:
    """The warnings of the command on this thread, each once."""
    return list(dict.fromkeys(run.warnings)) if (run := _run.get()) else []


class _WarningCollector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if run := _run.get():
            run.warnings.append(record.getMessage())


for each in CLIENT_LOGS:
    each.addHandler(_WarningCollector(logging.WARNING))
