"""The stage cache, through which a user's projects share what is made from public data alone.

Snakemake's cache serves only Snakemake, and DVC's run cache only DVC, which skips outputs that persist.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from todolite.core.hashing import content_hash
from todolite.core.messages import logger
from todolite.engine.caches import cache_name
from todolite.engine.stage import Stage
from todolite.engine.stamps import Recipe
from todolite.params import Params
from todolite.resources.cache import cache_root
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import spacy_model

log = logger(__name__)


@contextmanager
def shared_outputs(
    stage: Stage, params: Params, made_by: Recipe, outputs: Sequence[Path], drafts: Path, forced: bool
) -> Iterator[bool]:
    """Whether another project's outputs were put in `drafts`. If not, those built there are shared."""
    if not (stage.shared and stage.needs(params).is_public(params)):
        yield False
        return
    # Where the public data lie does not matter: the recipe has their hashes.
    portable = made_by | {"params": made_by["params"] | {"data": None}}
    depends_on = portable, *map(str, outputs), *_downloads(stage, params)
    root = Path(os.environ.get("TODOLITE_STAGE_CACHE") or cache_root() / "stages")
    entry = root / cache_name(stage.module, made_by["code"], *depends_on)
    proof = entry.with_suffix(".sha256")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(entry.with_suffix(".lock")):  # the second of two projects waits for the first
        if not forced and proof.is_file() and proof.read_text() == content_hash(entry):
            shutil.copytree(entry, drafts, dirs_exist_ok=True)
            log.info("%s: reused from %s", stage.name, entry)
            yield True
            return
        yield False
        shutil.rmtree(entry, ignore_errors=True)
        for output in outputs:
            (entry / output).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (drafts / output).is_dir() else shutil.copy)(drafts / output, entry / output)
        proof.write_text(str(content_hash(entry)))


def _downloads(stage: Stage, params: Params) -> Iterator[object]:
    needs = stage.needs(params)
    yield from (pretrained_folder(name, setting) for setting, name in needs.models.items())
    if needs.spacy:
        model = spacy_model(params.spacy.model)
        yield Path(model, "meta.json") if Path(model).is_dir() else version(model)
