"""`todolite run`, which both Snakemake and DVC call."""

import logging
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from todolite.core.errors import TodoliteError
from todolite.core.gpu import SETTING, has_driver, usable_gpus
from todolite.core.installation import require_full_install

if TYPE_CHECKING:
    from todolite.engine.stage import Pipeline, Stage
    from todolite.params import Params

TORCHRUN = ("-m", "torch.distributed.run", "--standalone", "--nproc-per-node=gpu")
# oneDNN and torch keep a kernel for each shape of batch, and by default 1,024 of them, which take 2 GB.
KERNEL_CACHES = ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY")


def run(
    stage: str,
    shard: Annotated[int | None, Option(help="Build only this shard.")] = None,
    force: Annotated[bool, Option("--force", help="Recompute it even if it is up to date.")] = False,
    log: Annotated[Path | None, Option(help="Also write messages to this file.")] = None,
    gather: Annotated[bool, Option("--gather", help="With --force, keep the shards that are built.")] = False,
) -> None:
    """Run one stage of the project in this folder, unless it is up to date."""
    require_full_install("`todolite run`")
    from todolite.engine.faults import room_on_disk
    from todolite.engine.forgetting import forgetting_older_text
    from todolite.engine.locks import is_part_of_run, only_run
    from todolite.engine.params_file import load_params
    from todolite.engine.runner import Run
    from todolite.stages.registry import PIPELINE

    if not (chosen := PIPELINE.get(stage)):
        raise TodoliteError(f"There is no stage {stage!r}. Choose from {', '.join(PIPELINE)}.")
    if stage == "ingest":  # its drafts hold unfiltered text, so it has to live to remove them
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    for cache in KERNEL_CACHES:
        os.environ.setdefault(cache, "128")
    os.environ[SETTING] = device = load_params().device
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        if chosen.distributed and device != "cpu" and has_driver():
            _restart_on_several_gpus()
    elif not chosen.distributed:
        raise TodoliteError(f"{stage} does not run under torchrun. Start it with `todolite run {stage}`.")
    elif rank := int(os.environ["RANK"]):
        return Run(chosen, load_params(), force).assist(rank)
    try:
        with room_on_disk():
            _log_to(log)
            params = load_params()
            if shard is not None:  # shards may be started side by side, so they take no lock
                Run(chosen, params, force).shard(shard)
                return
            is_alone = not is_part_of_run()  # Snakemake has synced, and checked the stages that it will run
            with only_run(), forgetting_older_text(PIPELINE, chosen, params):
                later = _start_run(PIPELINE, chosen, params) if is_alone else []
                Run(chosen, params, force).whole(later, not gather)
    except Exception as error:
        if log:
            with suppress(OSError), log.open("a", encoding="utf-8") as file:
                print(f"{type(error).__name__}: {error}", file=file)
        raise


def _start_run(pipeline: "Pipeline", chosen: "Stage", params: "Params") -> list["Stage"]:
    """Do what Snakemake does before its first stage, and return the stages that may follow."""
    from todolite.engine.dvc_file import sync_project
    from todolite.engine.stamps import matches_stamp
    from todolite.engine.timing import forecast

    sync_project(pipeline, params)
    if "DVC_STAGE" in os.environ and not matches_stamp(chosen, params):
        unbuilt = [stage for stage in pipeline.default if stage.shared and not stage.stamp.exists()]
        stale = pipeline.with_descendants([chosen, *unbuilt])
        forecast(pipeline, [stage for stage in pipeline.default if stage in stale], params)
    return [stage for stage in pipeline.with_descendants([chosen])[1:] if stage.target == "all"]


def _restart_on_several_gpus() -> None:
    if len(gpus := list(usable_gpus())) > 1:
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        names = [visible.split(",")[index] if visible else str(index) for index in gpus]
        os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(names)
        os.execv(sys.executable, [sys.executable, *TORCHRUN, "--module", "--", "todolite", *sys.argv[1:]])


def _log_to(file: Path | None) -> None:
    logging.raiseExceptions = False  # a full disk is reported once, and not for each message
    logger = logging.getLogger("todolite")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.handlers = [logging.StreamHandler(), *([logging.FileHandler(file, "w", "utf-8")] if file else [])]
