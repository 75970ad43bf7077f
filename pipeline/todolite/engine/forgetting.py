"""Remove the text that earlier runs left, once the privacy filter is turned on or made stricter."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from todolite.core.messages import logger
from todolite.engine.paths import CACHE, WORK
from todolite.engine.stage import Pipeline, Stage
from todolite.params import Params

THRESHOLDS = ("min_users", "min_count")

log = logger(__name__)


@contextmanager
def forgetting_older_text(pipeline: Pipeline, stage: Stage, params: Params) -> Iterator[None]:
    """Goes around a stage's run. It acts once `ingest` has succeeded, so a mistaken filter costs nothing."""
    is_due = stage.name == "ingest" and _is_stricter(stage, params)
    yield
    if not is_due:
        return
    left = [CACHE, *WORK.glob("spill-*"), *WORK.glob("tmp*")]
    for later in pipeline.with_descendants([stage])[1:]:  # the other stages may be at work
        left += [WORK / later.name, WORK / "checkpoints" / later.name, *WORK.glob(f"drafts/{later.name}-*")]
        left += [Path(f"logs/{later.name}.log"), *Path("logs").glob(f"{later.name}-*.log")]
        if later.target != "all":  # no run would replace a study's outputs
            left += [*later.outputs, later.stamp]
    for path in left:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    log.warning(
        "The privacy filter is stricter than before, so the older text in work/, logs/ and the studies is "
        "removed. DVC's cache still has copies: when this run ends, run `dvc gc --workspace`."
    )


def _is_stricter(stage: Stage, params: Params) -> bool:
    try:
        before = json.loads(stage.stamp.read_bytes())["params"]["ingest"]
    except (OSError, ValueError):  # nothing says how the files that are here were made
        return params.ingest.is_private and (CACHE.exists() or stage.outputs[0].exists())
    return any(getattr(params.ingest, name) > before.get(name, 1) for name in THRESHOLDS)
