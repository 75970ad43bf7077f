"""The `todolite` command. Each command imports what it needs when it runs, so that all start quickly."""

import gc
import io
import os
import sys

import typer

from todolite.cli import embed, explain, project, show
from todolite.errors import TodoliteError

app = typer.Typer(
    help="Mine weak labels from to-dos, train an encoder on them, and use it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (project.init, project.run, project.sync, show.show, explain.explain, embed.embed):
    app.command()(command)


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
