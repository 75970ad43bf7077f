"""What Snakemake's rules ask of the stage table. Stamps decide what runs; file times only relay it."""

import atexit
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.engine.dvc_file import SOURCE_LINK, sync_project
from todolite.engine.locks import only_run
from todolite.engine.needs import preflight
from todolite.engine.params_file import load_params
from todolite.engine.stamps import stale_stages
from todolite.stages.paths import WORK
from todolite.stages.table import PIPELINE, STAGES, with_descendants

MARKERS = WORK / "stale"


class Plan:
    def __init__(self, config: Mapping[str, object], is_main_process: bool) -> None:
        if config:
            raise TodoliteError("DVC cannot see --config or --configfile. Change params.yaml instead.")
        self.params = load_params()
        if is_main_process:
            held = ExitStack()
            held.enter_context(only_run())
            atexit.register(held.close)
            for leftovers in ("locks", "backups"):  # of a run that was killed, since no other is alive
                shutil.rmtree(Path(".snakemake", leftovers), ignore_errors=True)
            self._mark_pending()

    def triggers(self, name: str) -> list[str]:
        """A file newer than the stage's outputs if the stage has to run, else nothing."""
        return [str(MARKERS / name)] if (MARKERS / name).exists() else []

    def will_change(self, artifact: Path) -> bool:
        return any(self.triggers(stage.name) for stage in STAGES.values() if artifact in stage.outputs)

    def shard_files(self, name: str) -> list[str]:
        """The shards to build first. A fresh stage needs none, and a clone has none."""
        count = STAGES[name].shards(self.params) if self.triggers(name) else 0
        return [str(STAGES[name].shard_file(index)) for index in range(count)]

    def start(self) -> None:
        sync_project(self.params)
        preflight([stage for stage in PIPELINE if self.triggers(stage.name)], self.params)

    def is_fresh(self, name: str) -> bool:
        return STAGES[name] not in with_descendants(stale_stages(self.params))

    def has_new_extras(self, name: str) -> bool:
        """Whether this run made an optional stage's outputs, and `name` lacks nothing else."""
        stage, stale = STAGES[name], stale_stages(self.params)
        made = any(self.triggers(extra) and STAGES[extra] not in stale for extra in stage.extras)
        return made and stage not in with_descendants(each for each in stale if each is not stage)

    def record_in_dvc(self) -> None:
        """Tell DVC about the stages that are fresh, and about no others."""
        params = load_params()
        pending = with_descendants(stale_stages(params))
        fresh = [stage.name for stage in PIPELINE if stage not in pending]
        if fresh and Path(".dvc").is_dir():
            sync_project(params)
            link = ["link"] if SOURCE_LINK.exists() else []
            command = [sys.executable, "-m", "dvc", "commit", "--force", "--no-relink", "--quiet"]
            subprocess.run([*command, *link, *fresh], check=True)

    def _mark_pending(self) -> None:
        pending = with_descendants(stale_stages(self.params))
        MARKERS.mkdir(parents=True, exist_ok=True)
        past = time.time() - 2
        for stage in STAGES.values():
            if stage not in pending:
                (MARKERS / stage.name).unlink(missing_ok=True)
                continue
            (MARKERS / stage.name).touch()
            # An output dated in the future would look newer than its marker.
            shards = map(stage.shard_file, range(stage.shards(self.params)))
            dated = [*stage.outputs, *(path / ".snakemake_timestamp" for path in stage.outputs), *shards]
            for path in dated:
                if path.exists() and path.stat().st_mtime > past:
                    os.utime(path, (past, past))
