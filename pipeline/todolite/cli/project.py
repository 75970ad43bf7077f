"""Commands that make a project and run its stages."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from todolite.cli.options import DescriptionColumn, ListColumn
from todolite.core.errors import TodoliteError


class Preset(StrEnum):
    default = "default"
    smoke = "smoke"
    public = "public"
    paper = "paper"


def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    more_files: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    preset: Annotated[Preset, Option(help="The settings to start from.")] = Preset.default,
    corpus: Annotated[list[Path] | None, Option(metavar="FILE...", help="Your to-dos.")] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="Public data, instead of downloading.")] = None,
    description_column: DescriptionColumn = None,
    list_column: ListColumn = None,
) -> None:
    """Make a project folder, to run with `snakemake --cores all` or `dvc repro`."""
    from todolite.stages.init import init_project

    if more_files and not corpus:
        raise TodoliteError(f"Unexpected argument {more_files[0]}. Put corpus files after --corpus.")
    notes = init_project(
        folder,
        None if preset is Preset.default else preset.value,
        [*(corpus or []), *(more_files or [])],
        data,
        {"description_column": description_column, "list_column": list_column},
    )
    print(
        *notes,
        f"Made {folder}. Review its params.yaml, then run `snakemake --cores all` or `dvc repro` there.",
        sep="\n",
    )


def sync() -> None:
    """Rewrite dvc.yaml after an upgrade, or after changing a path in params.yaml."""
    from todolite.engine.dvc_file import sync_project
    from todolite.engine.params_file import load_params
    from todolite.stages.registry import PIPELINE

    sync_project(PIPELINE, load_params())
