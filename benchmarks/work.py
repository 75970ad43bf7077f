"""The work folder: the projects that the benchmarks need, and the rivals' vectors."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from ruamel.yaml import YAML

from todolite.core.hashing import text_hash
from todolite.core.memo import Memo
from todolite.core.merging import merge
from todolite.encoder.locating import BUNDLED
from todolite.evaluation.list_measures import Embed
from todolite.evaluation.real_lists import TUNED_TASKS, read_lists
from todolite.evaluation.tasks import without_lists
from todolite.params import Baseline, Params
from todolite.stages.paths import ENCODER, TODOS, VERDICT
from todolite.studies.transfer.files import vector_file

if TYPE_CHECKING:
    from todolite.studies.peers import Peers

FIRST_RUN = "first-run"  # in a project: its logs as they were when it first finished
WALL = "logs/wall-seconds.txt"  # a line for each time that Snakemake was started
# No table has these projects' times, so they stop at what the tables read.
TARGETS = {"projects": VERDICT, "multilingual": ENCODER}
BASELINES = ("all-MiniLM-L6-v2", "all-mpnet-base-v2", "BERT [CLS]")


class Work:
    def __init__(self, data: Path, folder: Path) -> None:
        self.data, self.lists, self.folder = data.resolve(), data.resolve() / "lists", folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._finished: set[str] = set()

    def project(self, name: str) -> Path:
        """Build a project, or let Snakemake bring it up to date."""
        project = self.folder / name
        if name in self._finished:
            return project
        if name != "default" and not (self.folder / "default" / FIRST_RUN).exists():
            self.project("default")  # which is timed with an empty stage cache
        self._init(name)
        started = time.perf_counter()
        try:
            self._run(project, "snakemake", TARGETS.get(name, "all"), "--cores", "all")
        finally:
            (project / WALL).parent.mkdir(exist_ok=True)
            with (project / WALL).open("a") as file:
                print(time.perf_counter() - started, file=file)
        if not (project / FIRST_RUN).exists():
            shutil.copytree(project / "logs", project / FIRST_RUN)
        self._finished.add(name)
        return project

    def study(self, stage: str, settings: Mapping[str, Any]) -> Path:
        """Run a stage in the default project, with settings that hold for it alone."""
        params = (project := self.project("default")) / "params.yaml"
        as_it_was = params.read_bytes()
        try:
            _change(params, settings)
            self._run(project, "todolite", "run", stage)
        finally:
            params.write_bytes(as_it_was)
        return project

    def models(self) -> dict[str, Path]:
        return {"todolite": self.project("default") / ENCODER, "bundled": BUNDLED}

    def list_tables(self, part: str) -> dict[str, Path]:
        """Write a table for each kind of real list, of the part `tune` or `report`."""
        files = {}
        for kind, rows in read_lists(self.lists, part).groupby("kind", sort=False):
            files[kind] = self.folder / f"{part}-{kind}.csv"
            rows[["description", "list", "user"]].to_csv(files[kind], index=False)
        return files

    @cached_property
    def params(self) -> Params:
        """The default settings, with the public data and the baselines that the tables show."""
        data = {"data": {"folder": str(self.data)}}
        models = [each for each in Params().baselines.models if each.name in BASELINES]
        glove = vector_file(Params.model_validate(data))
        return Params.model_validate(data | {"baselines": {"models": models, "word_vectors": str(glove)}})

    @cached_property
    def peers(self) -> "Peers":
        """The baselines, each of which embeds a text once for all the benchmarks."""
        from todolite.studies.peers import Peers  # which imports torch, and most workers need none

        def open_memo(*key: object) -> Memo:
            return Memo(self.folder / f"vectors-{text_hash(str(key)):016x}")

        return Peers(self.params, self.folder / "default" / TODOS, open_memo)

    def rival(self, model: str) -> Embed:
        return partial(without_lists, self.peers.transformer(Baseline(name=model, model=model)))

    def _init(self, name: str) -> None:
        if (project := self.folder / name).exists():
            return
        first_tasks = self.folder / "first-tasks.csv"
        if name == "tracker":
            tasks = pd.read_csv(self.lists / "tracker.csv", dtype=str, keep_default_na=False)
            tasks[:TUNED_TASKS].to_csv(first_tasks, index=False)
        options = {
            "default": [],
            "tracker": ["--corpus", first_tasks],
            "projects": ["--corpus", self.lists / "projects.csv"],
            "many": ["--corpus", self.lists / "many-projects.parquet"],
            "multilingual": ["--preset", "multilingual"],
        }
        self._run(self.folder, "todolite", "init", project, "--data", self.data, *options[name])
        if name == "default":
            _change(project / "params.yaml", {"ingest": {"hold_out": ["ms-latte", "landes"]}})
        if name == "multilingual":  # it labels the same starter corpus, and is not timed
            shutil.copytree(self.folder / "default/work/cache", project / "work/cache")

    def _run(self, folder: Path, *command: str | Path) -> None:
        env = os.environ | {"TODOLITE_STAGE_CACHE": str(self.folder / "stages")}
        subprocess.run([sys.executable, "-m", *command], cwd=folder, env=env, check=True)


def _change(params: Path, settings: Mapping[str, Any]) -> None:
    yaml = YAML()
    merge(settings, changed := yaml.load(params))
    yaml.dump(changed, params)
