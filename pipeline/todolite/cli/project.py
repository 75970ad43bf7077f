"""Commands that make a project and run its stages."""

import logging
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from todolite.cli.options import DescriptionColumn, ListColumn
from todolite.errors import TodoliteError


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
    from todolite.stages.project import init_project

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


def run(
    stage: str,
    shard: Annotated[int | None, Option(help="Build only this shard.")] = None,
    force: Annotated[bool, Option("--force", help="Recompute it even if it is up to date.")] = False,
    log: Annotated[Path | None, Option(help="Also write messages to this file.")] = None,
) -> None:
    """Run one stage of the project in this folder, unless it is up to date."""
    from todolite.stages.dvc_file import sync_project
    from todolite.stages.params_file import load_params
    from todolite.stages.runner import run_shard, run_stage
    from todolite.stages.table import STAGES

    if stage not in STAGES:
        raise TodoliteError(f"There is no stage {stage!r}. Choose from {', '.join(STAGES)}.")
    logger = logging.getLogger("todolite")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.handlers = [logging.StreamHandler(), *([logging.FileHandler(log, "w", "utf-8")] if log else [])]
    try:
        params = load_params()
        sync_project(params)
        if shard is None:
            run_stage(STAGES[stage], params, force)
        else:
            run_shard(STAGES[stage], params, shard, force)
    except Exception as error:
        if log:
            with log.open("a", encoding="utf-8") as file:
                print(f"{type(error).__name__}: {error}", file=file)
        raise


def sync() -> None:
    """Rewrite dvc.yaml after an upgrade, or after changing a path in params.yaml."""
    from todolite.stages.dvc_file import sync_project
    from todolite.stages.params_file import load_params

    sync_project(load_params())
