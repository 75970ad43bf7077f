"""Run one stage, or one shard of it, unless its stamp says that there is nothing to do."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from todolite.core.errors import TodoliteError
from todolite.core.hashing import text_hash
from todolite.core.progress import cores
from todolite.engine.faults import room_on_disk, whole_inputs
from todolite.engine.job import Job
from todolite.engine.locks import only_builder
from todolite.engine.needs import preflight
from todolite.engine.stamps import Recipe, is_stamped, recipe, write_stamp
from todolite.params import Params
from todolite.stages.paths import WORK
from todolite.stages.table import Stage, with_descendants

log = logging.getLogger(__name__)


def run_stage(stage: Stage, params: Params, force: bool = False) -> None:
    made_by = recipe(stage, params)
    if not force and is_stamped(stage.stamp, made_by, stage.outputs):
        log.info("%s is up to date (to recompute it: todolite run %s --force)", stage.name, stage.name)
        return
    _check_ready(stage, params)
    started = time.monotonic()
    _run_shards(stage, params, made_by, range(stage.shards(params)), force)
    _build(stage, params, _step(stage).run, stage.outputs, stage.stamp, made_by, force)
    log.info("%s finished in %.0f s", stage.name, time.monotonic() - started)


def run_shard(stage: Stage, params: Params, index: int, force: bool = False) -> None:
    if not 0 <= index < stage.shards(params):
        raise TodoliteError(f"{stage.name} has {stage.shards(params)} shards, counted from 0: not {index}.")
    _check_ready(stage, params)
    _run_shards(stage, params, recipe(stage, params), [index], force)


def assist(stage: Stage, params: Params, rank: int, force: bool = False) -> None:
    """Do a stage's work beside the first of torchrun's processes, which alone keeps what it writes."""
    made_by, drafts = recipe(stage, params), WORK / "drafts" / f"{stage.name}-rank-{rank}"
    with only_builder(drafts), _drafting(stage, drafts):
        if force or not is_stamped(stage.stamp, made_by, stage.outputs):
            _step(stage).run(Job(stage, params, drafts, _checkpoint(stage.name, made_by), force))


@contextmanager
def _drafting(stage: Stage, drafts: Path) -> Iterator[None]:
    shutil.rmtree(drafts, ignore_errors=True)
    try:
        with room_on_disk(), whole_inputs(stage):
            yield
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _step(stage: Stage) -> ModuleType:
    return import_module(f"todolite.stages.{stage.name}")


def _check_ready(stage: Stage, params: Params) -> None:
    for path in stage.inputs:
        if not path.exists():
            raise TodoliteError(f"{stage.name} needs {path}. Build it with `snakemake --cores all {path}`.")
    preflight([each for each in with_descendants([stage]) if each is stage or not each.optional], params)


def _run_shards(stage: Stage, params: Params, made_by: Recipe, indices: Sequence[int], force: bool) -> None:
    """Those that are missing, over all cores."""
    from joblib import Parallel, delayed, parallel_config

    files = {index: stage.shard_file(index) for index in indices}
    missing = [
        at
        for at, file in files.items()
        if force or not is_stamped(file.with_suffix(".json"), made_by, [file])
    ]
    if workers := min(cores(), len(missing), stage.shards_at_once()):
        with parallel_config("loky", inner_max_num_threads=cores() // workers):
            Parallel(workers)(
                delayed(_build_shard)(Path.cwd(), stage, params, made_by, at, force) for at in missing
            )


def _build_shard(
    folder: Path, stage: Stage, params: Params, made_by: Recipe, index: int, force: bool
) -> None:
    file, step = stage.shard_file(index), _step(stage)
    with chdir(folder):
        _build(
            stage,
            params,
            lambda job: step.run_shard(job, index),
            [file],
            file.with_suffix(".json"),
            made_by,
            force,
        )


def _checkpoint(name: str, made_by: Recipe) -> Path:
    return WORK / "checkpoints" / name / f"{text_hash(str(made_by)):016x}.safetensors"


def _build(
    stage: Stage,
    params: Params,
    work: Callable[[Job], None],
    outputs: Sequence[Path],
    stamp: Path,
    made_by: Recipe,
    force: bool,
) -> None:
    drafts, checkpoint = WORK / "drafts" / f"{stage.name}-{stamp.stem}", _checkpoint(stage.name, made_by)
    with only_builder(drafts), _drafting(stage, drafts):
        if not force and is_stamped(stamp, made_by, outputs):
            return
        if force:
            checkpoint.unlink(missing_ok=True)
        job = Job(stage, params, drafts, checkpoint, force)
        work(job)
        for output in outputs:
            output.parent.mkdir(parents=True, exist_ok=True)
            if output.is_dir():
                output.rename(drafts / f"old-{output.name}")
            job.draft(output).replace(output)
        write_stamp(stamp, made_by, outputs)
        shutil.rmtree(checkpoint.parent, ignore_errors=True)
