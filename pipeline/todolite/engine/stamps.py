"""Freshness by content. A stamp holds a stage's params and the hashes of its code, inputs and outputs.

It holds no time and no location, so it stays true in a clone, and whichever tool ran the stage.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from todolite.engine.needs import user_files
from todolite.params import Params
from todolite.stages.paths import PACKAGE
from todolite.stages.table import STAGES, Stage

Recipe = dict[str, Any]


def recipe(stage: Stage, params: Params) -> Recipe:
    """Everything that decides what the stage writes."""
    return {
        "params": params.model_dump(mode="json", include=set(stage.sections)),
        "code": {name: content_hash(PACKAGE / name) for name in stage.sources},
        "inputs": {str(path): content_hash(path) for path in (*stage.inputs, *fresh_extras(stage, params))},
        "user_files": [content_hash(path) for path in user_files(stage, params)],
    }


def fresh_extras(stage: Stage, params: Params) -> list[Path]:
    """The outputs of the optional stages that `stage` shows, where they are up to date."""
    optional = (STAGES[name] for name in stage.extras)
    return [path for each in optional if is_fresh(each, params) for path in each.outputs]


def is_fresh(stage: Stage, params: Params) -> bool:
    return stage.stamp.exists() and is_stamped(stage.stamp, recipe(stage, params), stage.outputs)


def is_stamped(stamp: Path, made_by: Recipe, outputs: Iterable[Path]) -> bool:
    return stamp.is_file() and stamp.read_bytes() == _stamp_text(made_by, outputs)


def write_stamp(stamp: Path, made_by: Recipe, outputs: Iterable[Path]) -> None:
    stamp.parent.mkdir(parents=True, exist_ok=True)
    draft = stamp.with_name(f".{stamp.name}")
    draft.write_bytes(_stamp_text(made_by, outputs))
    draft.replace(stamp)


def stale_stages(params: Params) -> list[Stage]:
    return [stage for stage in STAGES.values() if not is_fresh(stage, params)]


def content_hash(path: Path) -> str | None:
    """The hash of a file, or of a folder's visible files and their names. None if there is nothing."""
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    if not path.is_dir():
        return None
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    visible = [
        name for name in names if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    ]
    listing = [(name.as_posix(), content_hash(path / name)) for name in visible]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()


def _stamp_text(made_by: Recipe, outputs: Iterable[Path]) -> bytes:
    stamp = made_by | {"outputs": {str(path): content_hash(path) for path in outputs}}
    return json.dumps(stamp, indent=1).encode() + b"\n"
