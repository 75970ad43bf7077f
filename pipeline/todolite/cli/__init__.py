"""The `todolite` command. Each command imports what it needs when it runs, so that all start quickly."""

import gc
import io
import os
import sys
from typing import Any

import typer

from todolite.cli import project, run, show, use
from todolite.core.errors import TodoliteError

app = typer.Typer(
    help="Mine weak labels from to-dos, train an encoder on them, and use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
COMMANDS: dict[str, list[Any]] = {
    "Use an encoder": [use.search, use.duplicates, use.suggest, use.group, use.predict, use.embed],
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="todolite")
    except TodoliteError as error:
        sys.exit(f"Error: {error}")
