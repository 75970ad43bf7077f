"""A toy pipeline on the real engine: `ingest` and `words` feed `tally`, and `study` is optional."""

import json
import shutil
from pathlib import Path

import pytest

from todolite.engine.paths import PACKAGE, TEMPLATE

TOY = Path(__file__).with_name("toy")
GIT_USER = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


@pytest.fixture(scope="session")
def toy_site(tmp_path_factory):
    """A folder for PYTHONPATH, with a copy of the package that has the toy's stages and rules."""
    site = tmp_path_factory.mktemp("site")
    package = shutil.copytree(PACKAGE, site / "todolite")
    (template := package / "template").mkdir(exist_ok=True)
    for name in ("Snakefile", "params.yaml", "profiles", "workflow"):
        (shutil.copytree if (TEMPLATE / name).is_dir() else shutil.copy)(TEMPLATE / name, template / name)
    for file in package.glob("stages/*.py"):
        if file.stem not in ("__init__", "init", "paths", "registry"):
            file.unlink()
    for file in TOY.glob("*.py"):
        shutil.copy(file, package / "stages")
    for file in template.glob("workflow/rules/*.smk"):
        if file.stem not in ("common", "pipeline"):
            file.write_text((TOY / "rules.smk").read_text() if file.stem == "corpus" else "")
    (template / "workflow/durations.yaml").write_text("{ingest: [0, 0], words: [600, 0], tally: [0, 60000]}")
    return site


@pytest.fixture(scope="session")
def toy_in(project_in, toy_site):
    class Toy(project_in):
        def __init__(self, folder):
            super().__init__(folder)
            self.env |= GIT_USER | {"PYTHONPATH": str(toy_site)}
            self.env["TODOLITE_STAGE_CACHE"] = str(folder.parent / "shared")

        def start(self):
            self.folder.mkdir()
            (self / "my [1].txt").write_text("feed the axolotl\nfeed the axolotl\nbuy xyzzy\n")
            self.run("todolite", "init", ".", "--corpus", "my [1].txt")
            self.set(ingest={"datasets": []})
            return self

        def tally(self):
            return json.loads((self / "reports/tally.json").read_text())

    return Toy


@pytest.fixture(scope="session")
def first_toy(toy_in, tmp_path_factory):
    """Started by DVC and finished by Snakemake, whose outputs it keeps. Do not change it."""
    toy = toy_in(tmp_path_factory.mktemp("first") / "toy").start()
    toy.outputs = toy.run("dvc", "repro", "ingest"), toy.snakemake()
    return toy


@pytest.fixture
def toy(toy_in, first_toy, tmp_path):
    """A finished toy project to change."""
    shutil.copytree(first_toy.folder, tmp_path / "my project", symlinks=True)
    return toy_in(tmp_path / "my project")
