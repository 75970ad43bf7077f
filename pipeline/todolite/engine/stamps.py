"""Freshness by content. A stamp holds a stage's params and the hashes of its code, inputs and outputs.

It holds no time and no location, so it stays true in a clone, and whichever tool ran the stage.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from todolite.core.atomic import replacing
from todolite.core.hashing import content_hash
from todolite.engine.paths import PACKAGE
from todolite.engine.sources import source_files
from todolite.engine.stage import Pipeline, Stage
from todolite.params import Params

Recipe = dict[str, Any]


def recipe(stage: Stage, params: Params) -> Recipe:
    """Everything that decides what the stage writes."""
    return {
        "params": stage_params(stage, params),
        "code": code_hashes(stage.module),
        "inputs": {str(path): content_hash(path) for path in (*stage.inputs, *fresh_extras(stage, params))},
        "user_files": [content_hash(path) for path in stage.needs(params).user_files(params)],
    }


def stage_params(stage: Stage, params: Params) -> dict[str, Any]:
    return params.model_dump(mode="json", include=set(stage.sections))


def code_hashes(module: str) -> dict[str, str | None]:
    return {name: content_hash(PACKAGE / name) for name in source_files(module)}


def fresh_extras(stage: Stage, params: Params) -> list[Path]:
    return [path for each in stage.extras if matches_stamp(each, params) for path in each.outputs]


def stale_stages(pipeline: Pipeline, params: Params) -> list[Stage]:
    """Those that do not match their stamps, and all that follow from them."""
    return pipeline.with_descendants(stage for stage in pipeline.values() if not matches_stamp(stage, params))


def matches_stamp(stage: Stage, params: Params) -> bool:
    return stage.stamp.exists() and is_stamped(stage.stamp, recipe(stage, params), stage.outputs)


def is_stamped(stamp: Path, made_by: Recipe, outputs: Iterable[Path]) -> bool:
    return stamp.is_file() and stamp.read_bytes() == _stamp_text(made_by, outputs)


def write_stamp(stamp: Path, made_by: Recipe, outputs: Iterable[Path]) -> None:
    with replacing(stamp) as draft:
        draft.write_bytes(_stamp_text(made_by, outputs))


def _stamp_text(made_by: Recipe, outputs: Iterable[Path]) -> bytes:
    stamp = made_by | {"outputs": {str(path): content_hash(path) for path in outputs}}
    return json.dumps(stamp, indent=1).encode() + b"\n"
