"""Run one stage, or one shard of it, unless its stamp says that there is nothing to do."""

import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from todolite.core.errors import TodoliteError
from todolite.core.hashing import text_hash
from todolite.core.messages import logger
from todolite.core.progress import cores
from todolite.core.workers import in_processes
from todolite.engine.faults import room_on_disk, whole_inputs
from todolite.engine.job import Job
from todolite.engine.locks import only_builder
from todolite.engine.params_file import load_params
from todolite.engine.paths import WORK
from todolite.engine.preflight import preflight
from todolite.engine.sharing import shared_outputs
from todolite.engine.stage import Stage
from todolite.engine.stamps import fresh_extras, is_stamped, recipe, stage_params, write_stamp
from todolite.engine.timing import heartbeat
from todolite.params import Params

log = logger(__name__)


class Run:
    def __init__(self, stage: Stage, params: Params, force: bool = False) -> None:
        self._stage, self._params, self._force = stage, params, force
        self._recipe = recipe(stage, params)
        self._shard_files = stage.shard_files(params)
        self._checkpoint = WORK / f"checkpoints/{stage.name}/{text_hash(str(self._recipe)):016x}.safetensors"

    def whole(self, later: Sequence[Stage] = (), force_shards: bool = True) -> None:
        """`later` are the stages that may follow, whose settings are checked first."""
        stage, started = self._stage, time.monotonic()
        if self._is_done(stage.stamp, stage.outputs, self._force):
            log.info("%s is up to date (to recompute it: todolite run %s --force)", stage.name, stage.name)
        else:
            with heartbeat(stage.name):
                self._check_ready(later)
                self._build_shards(self._force and force_shards)
                self._build(stage.run, stage.outputs, stage.stamp, self._force)
            log.info("%s finished in %.0f s", stage.name, time.monotonic() - started)
        self._check_params()

    def shard(self, index: int) -> None:
        if not 0 <= index < (count := len(self._shard_files)):
            raise TodoliteError(f"{self._stage.name} has {count} shards, counted from 0: not {index}.")
        with heartbeat(f"{self._stage.name}, shard {index}"):
            self._check_ready(())
            self._build_shard(index, self._force)

    def assist(self, rank: int) -> None:
        """Do the work beside the first of torchrun's processes, which alone keeps what it writes."""
        with self._drafting(f"rank-{rank}") as job:
            if not self._is_done(self._stage.stamp, self._stage.outputs, self._force):
                self._stage.run(job)

    def job(self, drafts: Path) -> Job:
        """What the stage's steps are handed, to write into `drafts`."""
        stage, params = self._stage, self._params
        return Job(
            params=cast(Params, SimpleNamespace(**{name: getattr(params, name) for name in stage.sections})),
            inputs=stage.inputs,
            extras=fresh_extras(stage, params),
            shard_files=self._shard_files,
            drafts=drafts,
            checkpoint=self._checkpoint,
            code=self._recipe["code"],
            forced=self._force,
        )

    def _is_done(self, stamp: Path, outputs: Sequence[Path], force: bool) -> bool:
        return not force and is_stamped(stamp, self._recipe, outputs)

    def _check_ready(self, later: Sequence[Stage]) -> None:
        for path in self._stage.inputs:
            if not path.exists():
                raise TodoliteError(
                    f"{self._stage.name} needs {path}. Build it with `snakemake --cores all {path}`."
                )
        preflight([self._stage], self._params, later)

    def _build_shards(self, force: bool) -> None:
        """Those that are missing, over all cores."""
        files = enumerate(self._shard_files)
        missing = [at for at, file in files if not self._is_done(file.with_suffix(".json"), [file], force)]
        if missing and self._stage.shards:
            workers = min(cores(), len(missing), self._stage.shards.at_once())
            calls = (partial(self._build_shard, index, force) for index in missing)
            list(in_processes(calls, workers, cores() // workers))

    def _build_shard(self, index: int, force: bool) -> None:
        file, shards = self._shard_files[index], self._stage.shards
        assert shards
        self._build(lambda job: shards.run(job, index), [file], file.with_suffix(".json"), force)

    def _build(self, work: Callable[[Job], None], outputs: Sequence[Path], stamp: Path, force: bool) -> None:
        with self._drafting(stamp.stem) as job:
            if self._is_done(stamp, outputs, force):
                return
            if force:
                self._drop_checkpoints()
            with shared_outputs(
                self._stage, self._params, self._recipe, outputs, job.drafts, force
            ) as reused:
                if not reused:
                    work(job)
                self._check_code_and_inputs()
            for output in outputs:
                output.parent.mkdir(parents=True, exist_ok=True)
                if output.is_dir():
                    output.rename(job.drafts / f"old-{output.name}")
                job.draft(output).replace(output)
            write_stamp(stamp, self._recipe, outputs)
            self._drop_checkpoints()

    def _drop_checkpoints(self) -> None:
        shutil.rmtree(self._checkpoint.parent, ignore_errors=True)

    @contextmanager
    def _drafting(self, part: str) -> Iterator[Job]:
        drafts = WORK / "drafts" / f"{self._stage.name}-{part}"
        with only_builder(drafts):
            shutil.rmtree(drafts, ignore_errors=True)
            try:
                with room_on_disk(), whole_inputs(self._stage):
                    yield self.job(drafts)
            finally:
                shutil.rmtree(drafts, ignore_errors=True)

    def _check_code_and_inputs(self) -> None:
        """A result that may be partly of the old and partly of the new is thrown away."""
        now = recipe(self._stage, self._params)
        if changed := [part.replace("_", " ") for part in now if now[part] != self._recipe[part]]:
            self._drop_checkpoints()
            raise self._changed(" and ".join(changed))

    def _check_params(self) -> None:
        """The result stays, stamped with the old values. Failing keeps DVC from recording the new ones."""
        if stage_params(self._stage, load_params()) != self._recipe["params"]:
            raise self._changed("params")

    def _changed(self, what: str) -> TodoliteError:
        return TodoliteError(
            f"The {what} of {self._stage.name} changed while it ran. Run the pipeline again."
        )
