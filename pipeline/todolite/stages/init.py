"""Make a project folder: its params, Snakefile, profile and DVC set-up."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import chdir
from itertools import islice
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, RoundTripRepresenter

from todolite.core.atomic import replacing
from todolite.core.errors import TodoliteError
from todolite.core.merging import merge
from todolite.corpus.ingest import ingest
from todolite.engine.dvc_file import sync_project
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PARAMS, TEMPLATE
from todolite.engine.versioning import start_versioning
from todolite.params import Params
from todolite.readers.registry import corpus_files, read_todos
from todolite.stages.paths import PRESETS
from todolite.stages.registry import PIPELINE
from todolite.store import Store

MIN_TODOS = 2000
CHECKED_ROWS = 100_000  # of each file; `ingest` reads the rest
COPIED = ("Snakefile", "profiles/default/config.yaml")


class _Representer(RoundTripRepresenter):
    """Writes `null`, and lists on one line, as params.yaml does."""


_Representer.add_representer(type(None), lambda to, _: to.represent_scalar("tag:yaml.org,2002:null", "null"))
_Representer.add_representer(
    list, lambda to, each: to.represent_sequence("tag:yaml.org,2002:seq", each, True)
)


def init_project(
    folder: Path,
    preset: str | None,
    corpus: Sequence[Path],
    data: Path | None,
    columns: Mapping[str, str | None],
) -> list[str]:
    """Return what the user should be told."""
    for name in (PARAMS, "dvc.yaml", *COPIED):
        if (folder / name).exists():
            raise TodoliteError(f"{folder / name} already exists. Edit that project, or name a new folder.")
    if not shutil.which("git"):
        raise TodoliteError("A project is kept in git, which is not installed. Install it.")
    if data and not data.is_dir():
        raise TodoliteError(f"{data} is not a folder. Give --data the folder that holds the public data.")
    if preset == "paper" and not corpus:
        raise TodoliteError("The paper preset trains on your own to-dos. Name them with --corpus FILE.")

    changes, notes = [read_yaml(PRESETS / f"{preset}.yaml")] if preset else [], []
    if corpus:
        files = [file for path in corpus for file in corpus_files(path, **columns)]
        store = Store()
        heads = ((str(file), islice(read_todos(file, **columns), CHECKED_ROWS)) for file in files)
        ingest(store, heads, Params().ingest.max_words)
        distinct = store.count("(SELECT DISTINCT description, list FROM entries WHERE reason IS NULL)")
        if distinct < MIN_TODOS and store.count("entries") < CHECKED_ROWS:
            notes.append(
                f"Your corpus has {distinct:,} distinct to-dos, and training wants {MIN_TODOS:,}, so the "
                "model-written starter corpus is mixed in. To leave it out, empty `ingest.datasets`."
            )
        elif preset == "multilingual":
            notes.append("The label sources are English, so the model-written starter corpus is mixed in.")
        named = [_as_seen_from(folder, path) for path in corpus]
        changes.append({"ingest": {"files": named, "datasets": ["starter"] if notes else [], **columns}})
    if data:
        changes.append({"data": {"folder": _as_seen_from(folder, data)}})

    for name in COPIED:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(TEMPLATE / name, folder / name)
    with chdir(folder):
        # The comments come from the file, but not its values: a checkout's owner may have edited those.
        _write_params([Params().model_dump(), *changes])
        sync_project(PIPELINE, load_params())
        start_versioning(COPIED)
    return notes


def _as_seen_from(folder: Path, path: Path) -> str:
    folder, path = folder.resolve(), path.resolve()
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)


def _write_params(changes: Sequence[Mapping[str, Any]]) -> None:
    yaml = YAML()
    yaml.width, yaml.Representer = 1000, _Representer
    commented = yaml.load(TEMPLATE / PARAMS)
    for change in changes:
        merge(change, commented)
    with replacing(PARAMS) as draft:
        yaml.dump(commented, draft)
