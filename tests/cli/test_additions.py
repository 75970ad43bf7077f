"""The taught topic, the list task and the hold-out are on in new projects, and off until an old one asks."""

import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from todolite import TodoliteError
from todolite.cli import app
from todolite.core.merging import merge
from todolite.engine.params_file import load_params, read_yaml
from todolite.engine.paths import PARAMS
from todolite.model.variants import check_variants, varied
from todolite.stages.init import ADDITIONS

RELEASED = sorted((Path(__file__).parents[1] / "released/8b5a766").glob("pr*/[ps]*.yaml"))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def todolite(*command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def switches(params):
    weights, sources = params.train.task_weights, (params.lists.sources, params.topic_teacher.models)
    return set(map(bool, (weights.topic, weights.lists, *sources)))


def comments():
    return [line.partition("#")[2] for line in PARAMS.read_text().splitlines() if "#" in line]


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_a_released_project_goes_without_them_until_it_adopts_them(file):
    shutil.copyfile(file, PARAMS)
    PARAMS.write_text(text := f"# my own note\n{PARAMS.read_text()}")
    old, notes = load_params(), comments()
    assert switches(old) == {False}
    assert (old.evaluate.hold_out, old.train.read_inbox, old.distil.start) == (0, True, "embeddings")

    assert "todolite sync --adopt" in todolite("sync")
    assert PARAMS.read_text() == text

    todolite("sync", "--adopt")
    merge(read_yaml(ADDITIONS), expected := old.model_dump())
    assert load_params().model_dump() == expected
    assert comments() == notes
    assert "lists" in read_yaml(Path("dvc.yaml"))["stages"]["lists"]["params"]
    assert todolite("sync") == ""


def test_adopting_leaves_a_mistaken_file_as_it_is():
    PARAMS.write_text("train: {epohcs: 3}\n")
    with pytest.raises(TodoliteError, match="epohcs"):
        todolite("sync", "--adopt")
    assert PARAMS.read_text() == "train: {epohcs: 3}\n"


@pytest.mark.parametrize(("task", "setting"), [("topic", "topic_teacher.models"), ("lists", "lists.sources")])
def test_a_task_that_is_switched_on_without_its_labels_is_refused(task, setting):
    PARAMS.write_text(f"train: {{task_weights: {{{task}: 1.0}}}}")
    with pytest.raises(TodoliteError, match=f"train.task_weights.{task}.*{setting}"):
        check_variants(params := load_params(), {"train": varied(params)})


@pytest.mark.parametrize(("preset", "is_on"), [("default", True), ("paper", False)])
def test_a_new_project_has_them_unless_it_is_the_papers(preset, is_on):
    Path("mine.csv").write_text("title,list,whose\nmilk,shop,ann\n")
    todolite("init", ".", "--preset", preset, "--corpus", "mine.csv", "--user-column", "whose")
    params = load_params()
    assert (switches(params), params.train.read_inbox) == ({is_on}, not is_on)
    assert params.evaluate.hold_out > 0
    assert params.ingest.user_column == "whose"
    assert todolite("sync") == ""
