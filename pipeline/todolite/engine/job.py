"""What a step sees of the project."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from todolite.core.memo import Memo
from todolite.core.messages import logger
from todolite.engine.artifacts import read_schema, read_table, write_table
from todolite.engine.caches import cache_name
from todolite.engine.paths import CACHE
from todolite.params import Params
from todolite.store import Store

log = logger(__name__)


@dataclass(frozen=True)
class Job:
    """Offers only the params and inputs that the stage declares, and collects its outputs as drafts."""

    params: Params
    inputs: Sequence[Path]
    extras: Sequence[Path]  # the outputs of the optional stages that are up to date
    shard_files: Sequence[Path]
    drafts: Path
    checkpoint: Path  # for training to resume from, until the stage is done
    code: Mapping[str, str]  # each source file's hash, as it was when the stage began
    forced: bool

    def read(self, path: Path) -> pa.Table:
        return read_table(self.file(path))

    def file(self, path: Path) -> Path:
        """An input table that is too large to `read`."""
        assert path in self.inputs, f"{path} is not among the stage's declared inputs"
        read_schema(path)
        return path

    def store(self, *inputs: Path) -> Store:
        """A store with these inputs, each under its file's name."""
        store = Store(self.draft(Path("spill")))
        store.add(**{path.stem: self.file(path) for path in inputs})
        return store

    def read_extras(self) -> dict[Path, pa.Table]:
        return {path: read_table(path) for path in self.extras}

    def draft(self, output: Path) -> Path:
        """Where to write `output`. It moves into place once the whole stage has succeeded."""
        path = self.drafts / output
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def memo(self, module: str, *depends_on: object) -> Memo:
        """A cache of what `module` computes from these values and files. Stages share it."""
        CACHE.mkdir(parents=True, exist_ok=True)
        return Memo(CACHE / cache_name(module, self.code, *depends_on), self.forced)

    def write(
        self, output: Path, table: pa.Table | Iterable[pa.Table], dropped: Mapping[str, int] | None = None
    ) -> None:
        rows = write_table(self.draft(output), table, dropped)
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in (dropped or {}).items() if count)
        log.info("%s: %s rows%s", output, f"{rows:,}", f" (dropped: {reasons})" if reasons else "")
