"""What Snakemake's rules ask of the stages. Stamps decide what runs, and the dates of markers relay it."""

import atexit
import hashlib
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from todolite.core.errors import TodoliteError
from todolite.engine.dvc_file import DVC_FILE, DVC_LOCK, SOURCE_LINK, link_proofs, sync_project
from todolite.engine.locks import only_run
from todolite.engine.params_file import load_params
from todolite.engine.paths import WORK
from todolite.engine.preflight import preflight
from todolite.engine.stage import Pipeline, Stage
from todolite.engine.stamps import matches_stamp, stale_stages
from todolite.engine.timing import forecast, heartbeat

MARKERS = WORK / "stale"  # a file for each stage that has to run, which holds its command's flags


class Plan:
    def __init__(self, pipeline: Pipeline, workflow: Any) -> None:
        if workflow.config:
            raise TodoliteError("DVC cannot see --config or --configfile. Change params.yaml instead.")
        self.params, self._pipeline, self._workflow = load_params(), pipeline, workflow
        # So that a rule's `todolite` is this environment's, activated or not.
        os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def marker(self, name: str) -> list[str]:
        """A file newer than the stage's outputs if the stage has to run, else nothing."""
        return [str(self._markers / name)] if (self._markers / name).exists() else []

    def flags(self, name: str) -> str:
        return "".join(Path(file).read_text() for file in self.marker(name))

    def will_change(self, artifact: str) -> bool:
        return bool(self.marker(self._pipeline.makers[Path(artifact)].name))

    def shard_files(self, name: str) -> list[str]:
        """The shards to build first. A fresh stage needs none, and a clone has none."""
        return list(map(str, self._pipeline[name].shard_files(self.params))) if self.marker(name) else []

    def start(self) -> None:
        self._running = self._stages([job.rule.name for job in self._workflow.dag.needrun_jobs()])
        sync_project(self._pipeline, self.params)
        stages = [stage for stage in self._pipeline.values() if stage in self._running]
        with heartbeat("Fetching what the stages need"):
            preflight(stages, self.params)
            forecast(self._pipeline, stages, self.params)

    def with_new_extras(self) -> list[Stage]:
        """The stages that lack nothing but the optional outputs that this run made."""
        stale = stale_stages(self._pipeline, self.params)
        return [
            stage
            for stage in stale
            if any(each in self._running and matches_stamp(each, self.params) for each in stage.extras)
            and not any(self._pipeline.makers[path] in stale for path in stage.inputs)
        ]

    def record_in_dvc(self) -> list[Stage]:
        """Tell DVC about the stages that are fresh, and about no others. Return them."""
        params = load_params()
        stale, lock = stale_stages(self._pipeline, params), DVC_LOCK.read_text() if DVC_LOCK.exists() else ""
        fresh = [stage for stage in self._pipeline.default if stage not in stale]
        news = [
            stage
            for stage in fresh
            if stage in self._running
            or stage.extras
            or hashlib.md5(stage.stamp.read_bytes(), usedforsecurity=False).hexdigest() not in lock
        ]
        if news and Path(".dvc").is_dir():
            sync_project(self._pipeline, params)
            command = [sys.executable, "-m", "dvc", "commit", "--force", "--no-relink", "--quiet"]
            has_link = link_proofs(self._pipeline.default, params, SOURCE_LINK.exists())
            targets = [*(["link"] if has_link else []), *(stage.name for stage in news)]
            # DVC reads and writes all of dvc.lock for each target, and the file is one target.
            is_done = len(fresh) == len(self._pipeline.default)
            subprocess.run([*command, *([DVC_FILE] if is_done else targets)], check=True)
        return fresh

    @cached_property
    def _markers(self) -> Path:
        """First asked for while Snakemake builds its graph, when it knows its flags."""
        workflow, held = self._workflow, ExitStack()
        if not workflow.is_main_process:
            return MARKERS
        atexit.register(held.close)
        forced = self._forced()
        pending = self._pipeline.with_descendants([*forced, *stale_stages(self._pipeline, self.params)])
        self._rule_out(self._pipeline.keys() - {stage.name for stage in pending})
        if is_live := workflow.executor_plugin is not None and not workflow.dryrun:
            held.enter_context(only_run())
            for leftovers in (MARKERS, ".snakemake/locks", ".snakemake/backups"):  # no other run is alive
                shutil.rmtree(leftovers, ignore_errors=True)
                Path(leftovers).mkdir(parents=True)
        folder = MARKERS if is_live else Path(held.enter_context(TemporaryDirectory(prefix="stale-")))
        for stage in pending:
            (folder / stage.name).write_text("--force" if stage in forced else "")
            # An output dated in the future would look newer than its marker.
            for path in self._dated(stage) if is_live else ():
                if path.exists() and path.stat().st_mtime > (past := time.time() - 2):
                    os.utime(path, (past, past))
            if not is_live:
                os.utime(folder / stage.name, (2**32, 2**32))
        return folder

    def _rule_out(self, fresh: set[str]) -> None:
        """Keep Snakemake from running these for a reason of its own, such as a missing benchmark file.

        It would not look at the markers of any later stage, and so would skip those that are stale.
        """
        dag = self._workflow.dag
        allowed = dag.rules_allowed_for_needrun or {rule.name for rule in self._workflow.rules}
        dag.rules_allowed_for_needrun = set(allowed) - fresh

    def _dated(self, stage: Stage) -> list[Path]:
        folders = (path / ".snakemake_timestamp" for path in stage.outputs)
        return [*stage.outputs, *folders, *stage.shard_files(self.params)]

    def _forced(self) -> set[Stage]:
        settings = self._workflow.dag_settings
        if settings.forceall:
            return set(self._pipeline.values())
        return self._stages([*settings.forcerun, *(settings.targets if settings.forcetargets else ())])

    def _stages(self, rules_or_files: list[str]) -> set[Stage]:
        files = {Path(os.path.relpath(name)) for name in rules_or_files}
        rules = {str(name).removesuffix("_shard") for name in rules_or_files}
        return {
            stage
            for stage in self._pipeline.values()
            if stage.name in rules or files & {*stage.outputs, *stage.shard_files(self.params)}
        }
