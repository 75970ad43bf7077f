"""What a step sees of the project."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import pyarrow as pa

from todolite.core.hashing import text_hash
from todolite.engine.artifacts import read_schema, read_table, write_table
from todolite.engine.stamps import content_hash, fresh_extras
from todolite.params import Params
from todolite.stages.paths import WORK
from todolite.stages.table import Stage
from todolite.store import Store

log = logging.getLogger(__name__)


class Job:
    """Offers only the params and inputs that the stage table declares, and collects outputs as drafts."""

    def __init__(self, stage: Stage, params: Params, drafts: Path, checkpoint: Path, forced: bool) -> None:
        self.params = cast(
            Params, SimpleNamespace(**{name: getattr(params, name) for name in stage.sections})
        )
        self.shard_files = [stage.shard_file(index) for index in range(stage.shards(params))]
        self.checkpoint = checkpoint  # for training to resume from, until the stage is done
        self.forced = forced
        self._extras = fresh_extras(stage, params)
        self._stage = stage
        self._drafts = drafts

    def read(self, path: Path, columns: Sequence[str] | None = None) -> pa.Table:
        return read_table(self.file(path), columns)

    def file(self, path: Path) -> Path:
        """An input table that is too large to `read`."""
        assert path in self._stage.inputs, f"{path} is not a declared input of {self._stage.name}"
        read_schema(path)
        return path

    def store(self, *inputs: Path) -> Store:
        """A store with these inputs, each under its file's name."""
        store = Store(self.draft(Path("spill")))
        store.add(**{path.stem: self.file(path) for path in inputs})
        return store

    def read_extras(self) -> dict[Path, pa.Table]:
        return {path: read_table(path) for path in self._extras}

    def draft(self, output: Path) -> Path:
        """Where to write `output`. It moves into place once the whole stage has succeeded."""
        path = self._drafts / output
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def cache_file(self, *depends_on: object, name: str | None = None) -> Path:
        """A file that outlives the job, and is another one once any of these values or files changes.

        Stages that give the same `name` share it.
        """
        key = text_hash(str([content_hash(each) if isinstance(each, Path) else each for each in depends_on]))
        (WORK / "cache").mkdir(parents=True, exist_ok=True)
        return WORK / "cache" / f"{name or self._stage.name}-{key:016x}"

    def write(
        self, output: Path, table: pa.Table | Iterable[pa.Table], dropped: Mapping[str, int] | None = None
    ) -> None:
        rows = write_table(self.draft(output), table, dropped)
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in (dropped or {}).items() if count)
        log.info("%s: %s rows%s", output, f"{rows:,}", f" (dropped: {reasons})" if reasons else "")
