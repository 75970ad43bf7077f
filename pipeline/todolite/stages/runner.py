"""Run one stage, or one shard of it, unless its stamp says that there is nothing to do."""

import logging
import shutil
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from todolite.errors import TodoliteError
from todolite.params import Params
from todolite.stages.job import Job
from todolite.stages.needs import preflight
from todolite.stages.paths import WORK
from todolite.stages.stamps import Recipe, is_stamped, recipe, write_stamp
from todolite.stages.table import Stage, with_descendants

log = logging.getLogger(__name__)


def run_stage(stage: Stage, params: Params, force: bool = False) -> None:
    made_by = recipe(stage, params)
    if not force and is_stamped(stage.stamp, made_by, stage.outputs):
        log.info("%s is up to date (to recompute it: todolite run %s --force)", stage.name, stage.name)
        return
    _check_ready(stage, params)
    for index in range(stage.shards(params)):
        _run_shard(stage, params, made_by, index, force)
    started = time.monotonic()
    step = import_module(f"todolite.stages.steps.{stage.name}")
    _build(stage, params, step.run, stage.outputs, stage.stamp, made_by, force)
    log.info("%s finished in %.0f s", stage.name, time.monotonic() - started)


def run_shard(stage: Stage, params: Params, index: int, force: bool = False) -> None:
    if not 0 <= index < stage.shards(params):
        raise TodoliteError(f"{stage.name} has {stage.shards(params)} shards, counted from 0: not {index}.")
    _check_ready(stage, params)
    _run_shard(stage, params, recipe(stage, params), index, force)


def _check_ready(stage: Stage, params: Params) -> None:
    for path in stage.inputs:
        if not path.exists():
            raise TodoliteError(f"{stage.name} needs {path}. Build it with `snakemake --cores all {path}`.")
    preflight([each for each in with_descendants([stage]) if each is stage or not each.optional], params)


def _run_shard(stage: Stage, params: Params, made_by: Recipe, index: int, force: bool) -> None:
    file = stage.shard_file(index)
    stamp = file.with_suffix(".json")
    if force or not is_stamped(stamp, made_by, [file]):
        step = import_module(f"todolite.stages.steps.{stage.name}")
        _build(stage, params, lambda job: step.run_shard(job, index), [file], stamp, made_by, force)


def _build(
    stage: Stage,
    params: Params,
    work: Callable[[Job], None],
    outputs: Sequence[Path],
    stamp: Path,
    made_by: Recipe,
    force: bool,
) -> None:
    drafts = WORK / "drafts" / f"{stage.name}-{stamp.stem}"
    drafts.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{drafts}.lock"):
        shutil.rmtree(drafts, ignore_errors=True)
        job = Job(stage, params, drafts, force)
        try:
            work(job)
            for output in outputs:
                output.parent.mkdir(parents=True, exist_ok=True)
                if output.is_dir():
                    output.rename(drafts / f"old-{output.name}")
                job.draft(output).replace(output)
            write_stamp(stamp, made_by, outputs)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
