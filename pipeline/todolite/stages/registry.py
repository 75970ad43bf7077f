"""Every stage: each module of this package that declares a `STAGE`."""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

from todolite.core.errors import TodoliteError
from todolite.engine.stage import Pipeline

if TYPE_CHECKING:
    import pandas as pd

_NO_STAGES = ("explain", "init", "paths", "registry")
_NAMES = [each.name for each in iter_modules([str(Path(__file__).parent)]) if each.name not in _NO_STAGES]
PIPELINE = Pipeline(import_module(f"todolite.stages.{name}").STAGE for name in _NAMES)
TABLES = {
    path.stem: path for stage in PIPELINE.values() for path in stage.outputs if path.suffix == ".parquet"
}


def find_artifact(name: str) -> Path:
    """The Parquet file with this short name, or at this path."""
    if name not in TABLES and not name.lower().endswith(".parquet"):
        raise TodoliteError(
            f"There is no artifact {name!r}. Name a Parquet file, or one of {', '.join(TABLES)}."
        )
    return TABLES.get(name, Path(name))


def read_artifact(
    name: str,
    project: str | PathLike[str] = ".",
    columns: Sequence[str] | None = None,
    filters: Any = None,
) -> "pd.DataFrame":
    """A project's table. `filters` are those of `pandas.read_parquet`, such as [("list", "==", "work")]."""
    from todolite.engine.artifacts import read_table

    return read_table(Path(project, find_artifact(str(name))), columns, filters).to_pandas()
