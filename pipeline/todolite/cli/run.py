"""`todolite run`, which both Snakemake and DVC call."""

import logging
import os
import shutil
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from todolite.core.errors import TodoliteError


def run(
    stage: str,
    shard: Annotated[int | None, Option(help="Build only this shard.")] = None,
    force: Annotated[bool, Option("--force", help="Recompute it even if it is up to date.")] = False,
    log: Annotated[Path | None, Option(help="Also write messages to this file.")] = None,
) -> None:
    """Run one stage of the project in this folder, unless it is up to date."""
    from todolite.engine import runner
    from todolite.engine.dvc_file import sync_project
    from todolite.engine.faults import room_on_disk
    from todolite.engine.locks import only_run
    from todolite.engine.params_file import load_params
    from todolite.stages.table import STAGES

    if stage not in STAGES:
        raise TodoliteError(f"There is no stage {stage!r}. Choose from {', '.join(STAGES)}.")
    if "TORCHELASTIC_RUN_ID" not in os.environ:
        _spread_over_gpus(stage)
    elif stage != "train":
        raise TodoliteError(f"Only `train` runs under torchrun. Start {stage} with `todolite run {stage}`.")
    elif os.environ["RANK"] != "0":
        return runner.assist(STAGES[stage], load_params(), int(os.environ["RANK"]), force)
    try:
        with room_on_disk():
            _log_to(log)
            params = load_params()
            # Shards may be started side by side.
            with only_run() if shard is None else nullcontext():
                sync_project(params)
                if shard is None:
                    runner.run_stage(STAGES[stage], params, force)
                else:
                    runner.run_shard(STAGES[stage], params, shard, force)
    except Exception as error:
        if log:
            with suppress(OSError), log.open("a", encoding="utf-8") as file:
                print(f"{type(error).__name__}: {error}", file=file)
        raise


def _log_to(file: Path | None) -> None:
    logging.raiseExceptions = False  # a full disk is reported once, and not for each message
    logger = logging.getLogger("todolite")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.handlers = [logging.StreamHandler(), *([logging.FileHandler(file, "w", "utf-8")] if file else [])]


def _spread_over_gpus(stage: str) -> None:
    """Where training sees several GPUs, start this command again under torchrun."""
    if stage == "train" and shutil.which("nvidia-smi"):
        import torch

        if torch.cuda.device_count() > 1:
            torchrun = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=gpu"]
            os.execv(sys.executable, [*torchrun, "--module", "--", "todolite", *sys.argv[1:]])
