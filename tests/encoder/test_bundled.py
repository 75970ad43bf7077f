"""The model that comes with the package, and when it is used."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from todolite import Encoder, TodoliteError, Todos
from todolite.cli import app
from todolite.encoder.checksums import verify
from todolite.encoder.locating import BUNDLED

ROOT = Path(__file__).parents[2]
PROJECT = ROOT / "tests/released/8b5a766/project"
TODOS = ["oat milk", "ring the dentist", "fix the login crash", "mow the lawn"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("todos.txt").write_text("\n".join(TODOS))


def test_it_is_small_and_whole():
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) < 6e6
    for name in {file.name for file in BUNDLED.iterdir()} - {"checksums.json"}:
        verify(BUNDLED, name)


@pytest.mark.parametrize(
    ("query", "found"),
    list(zip(["groceries", "phone calls", "software bugs", "gardening"], TODOS, strict=True)),
)
def test_it_finds_to_dos_by_their_meaning(query, found):
    assert Todos(TODOS).search(query)["description"][0].as_py() == found


def test_it_has_its_facets_and_probes():
    todos = Todos(["oat milk", "bananas", "ring the dentist", "call mom"])
    assert todos.group()["group"].to_pylist().count("supermarket") == 2
    assert todos.predict("intent")["intent"].to_pylist() == ["buy", "buy", "call", "call"]


def test_a_process_says_once_that_it_is_used_and_not_if_it_is_named():
    def said(name):
        program = f"import todolite as t; t.Encoder.load({name}); t.Todos(['milk'], model={name})"
        return subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True, check=True
        ).stderr

    assert said(None).count("bundled model") == 1
    assert said("'bundled'") == ""


def test_a_projects_own_encoder_comes_first_even_if_it_is_broken():
    shutil.copytree(PROJECT / "models/fast", "models/encoder")
    assert Encoder.load().folder.path == Path("models/encoder").resolve()
    Path("models/encoder/config.json").unlink()
    with pytest.raises(TodoliteError, match=r"config\.json"):
        Encoder.load()


@pytest.mark.parametrize("command", [["duplicates"], ["suggest", "eggs"], ["embed", "-o", "vectors.parquet"]])
def test_a_command_uses_it_unless_a_missing_folder_is_named(command):
    arguments = [command[0], "todos.txt", *command[1:]]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    failed = CliRunner().invoke(app, [*arguments, "--model", "models/encoder"])
    assert "not an exported encoder" in str(failed.exception)


def test_compare_takes_it_by_name():
    rows = (f"buy {n} eggs,Groceries\nsow {n} beans,Garden\n" for n in range(30))
    Path("lists.csv").write_text("title,list\n" + "".join(rows))
    models = ["--model", "bundled", "--model", str(PROJECT / "models/fast")]
    done = CliRunner().invoke(app, ["compare", "lists.csv", *models, "--json"])
    assert {row["model"] for row in json.loads(done.stdout)} == set(models[1::2])


def test_only_a_default_run_is_bundled(tmp_path):
    bundle = runpy.run_path(str(ROOT / "scripts/bundle.py"))["bundle"]
    shutil.copytree(PROJECT / "models", "models")
    Path("params.yaml").write_text("ingest: {files: [todos.txt]}")
    with pytest.raises(SystemExit, match="sets ingest"):
        bundle(tmp_path, tmp_path / "new")
    shutil.copy(ROOT / "params.yaml", tmp_path)
    Path("models/fast/trained_on.bits").write_bytes((BUNDLED / "trained_on.bits").read_bytes())
    bundle(tmp_path, tmp_path / "new")
    assert Todos(TODOS, model="new").predict() == Todos(TODOS, model="models/fast").predict()
