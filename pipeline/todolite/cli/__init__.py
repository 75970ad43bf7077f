"""The `todolite` command. Each command imports what it needs when it runs, so that all start quickly."""

import errno
import gc
import io
import os
import sys
from typing import Any

import typer

from todolite.cli import compare, project, run, serve, show, use
from todolite.core.errors import TodoliteError

app = typer.Typer(
    help="Mine weak labels from to-dos, train an encoder on them, and use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
COMMANDS: dict[str, list[Any]] = {
    "Use an encoder": [use.search, use.duplicates, use.suggest, use.fill, use.group, use.predict, use.embed],
    "Choose one": [compare.compare],
    "Serve it": [serve.serve],
    "Train one": [project.init, run.run, project.sync],
    "Inspect a project": [show.show, project.explain],
}
for panel, commands in COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


def main() -> None:
    gc.set_threshold(200_000)  # at the default, the collector takes most of the time of a stage's start
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    sys.stdout = sys.stdout or io.StringIO()  # None if the shell closed it
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="todolite")
        finally:
            sys.stdout.flush()
    except TodoliteError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again as it exits
        fix = "Free some space, or write it elsewhere."
        sys.exit(
            1 if error.errno == errno.EPIPE else f"Error: Cannot write the output ({error.strerror}). {fix}"
        )
