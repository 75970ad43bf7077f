"""Commands that make a project, keep it in step, and explain its labels."""

import os
from pathlib import Path
from typing import Annotated, Literal, get_args

from typer import Argument, Option

from todolite.cli.use import DescriptionColumn, ListColumn, UserColumn
from todolite.core.errors import TodoliteError
from todolite.core.gpu import SETTING
from todolite.core.installation import require_full_install

Preset = Literal["default", "smoke", "public", "paper", "multilingual"]


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    preset: Annotated[
        Preset, Option(metavar="NAME", help=f"The settings to start from: {', '.join(get_args(Preset))}.")
    ] = "default",
    corpus: Annotated[list[Path] | None, Option(metavar="FILE...", help="Your to-dos.")] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="Public data, instead of downloading.")] = None,
    description_column: DescriptionColumn = None,
    list_column: ListColumn = None,
    user_column: UserColumn = None,
) -> None:
    """Make a project folder, to run with `snakemake --cores all` or `dvc repro`."""
    require_full_install("`todolite init`")
    from todolite.stages.init import init_project

    if more_files and not corpus:
        raise TodoliteError(f"Unexpected argument {more_files[0]}. Put corpus files after --corpus.")
    name = None if preset == "default" else preset
    columns = {
        "description_column": description_column,
        "list_column": list_column,
        "user_column": user_column,
    }
    for note in init_project(folder, name, [*(corpus or []), *(more_files or [])], data, columns):
        print(note)
    print(f"Made {folder}. Review its params.yaml, then run `snakemake --cores all` or `dvc repro` there.")


def sync() -> None:
    """Rewrite dvc.yaml after an upgrade, or after changing a path in params.yaml."""
    require_full_install("`todolite sync`")
    from todolite.engine.dvc_file import sync_project
    from todolite.engine.params_file import load_params
    from todolite.stages.registry import PIPELINE

    sync_project(PIPELINE, load_params())


def explain(
    description: str,
    list_name: Annotated[str | None, Option("--list", help="Its list; the inbox if left out.")] = None,
) -> None:
    """Show why a to-do, in the corpus or new, gets the labels that it gets."""
    require_full_install("`todolite explain`")
    from todolite.engine.params_file import load_params
    from todolite.report.trace import print_trace
    from todolite.stages.explain import trace_todo

    params = load_params()
    os.environ[SETTING] = params.device
    print_trace(trace_todo(description, list_name, params))
