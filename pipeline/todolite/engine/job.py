"""What a step sees of the project."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import pyarrow as pa

from todolite.core.memo import Memo
from todolite.core.messages import logger
from todolite.engine.artifacts import read_schema, read_table, write_table
from todolite.engine.caches import cache_name
from todolite.engine.paths import WORK
from todolite.engine.stage import Stage
from todolite.engine.stamps import Recipe, fresh_extras
from todolite.params import Params
from todolite.store import Store

log = logger(__name__)


class Job:
    """Offers only the params and inputs that the stage declares, and collects its outputs as drafts."""

    def __init__(
        self, stage: Stage, params: Params, made_by: Recipe, drafts: Path, checkpoint: Path, forced: bool
    ) -> None:
        self.params = cast(
            Params, SimpleNamespace(**{name: getattr(params, name) for name in stage.sections})
        )
        self.shard_files, self.drafts = stage.shard_files(params), drafts
        self.checkpoint = checkpoint  # for training to resume from, until the stage is done
        self._stage, self._made_by, self._forced = stage, made_by, forced
        self._extras = fresh_extras(stage, params)

    def read(self, path: Path) -> pa.Table:
        return read_table(self.file(path))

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
        path = self.drafts / output
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def memo(self, module: str, *depends_on: object) -> Memo:
        """A cache of what `module` computes from these values and files. Stages share it."""
        return self.lasting_memo(cache_name(module, self._made_by, *depends_on))

    def lasting_memo(self, name: str) -> Memo:
        """A cache whose keys hold all that its values depend on."""
        (WORK / "cache").mkdir(parents=True, exist_ok=True)
        return Memo(WORK / "cache" / name, self._forced)

    def write(
        self, output: Path, table: pa.Table | Iterable[pa.Table], dropped: Mapping[str, int] | None = None
    ) -> None:
        rows = write_table(self.draft(output), table, dropped)
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in (dropped or {}).items() if count)
        log.info("%s: %s rows%s", output, f"{rows:,}", f" (dropped: {reasons})" if reasons else "")
