"""A setting that params.yaml leaves out has the value that a new project is given."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from todolite import TodoliteError
from todolite.cli import app
from todolite.engine.params_file import load_params
from todolite.engine.paths import PARAMS
from todolite.model.variants import check_variants, varied
from todolite.params import Params


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(*options):
    result = CliRunner().invoke(app, ["init", ".", *options], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return load_params()


def check(text):
    PARAMS.write_text(text)
    check_variants(params := load_params(), {"train": varied(params)})


def test_a_new_project_has_the_defaults():
    assert init() == Params()


def test_a_new_paper_project_trains_the_papers_tasks_alone():
    Path("mine.csv").write_text("title,list,whose\nmilk,shop,ann\n")
    params = init("--preset", "paper", "--corpus", "mine.csv", "--user-column", "whose")
    trained = {task for task, weight in params.train.task_weights if weight}
    assert trained == {"completion", "need", "intent", "elements"}
    assert (params.lists.sources, params.topic_teacher.models) == ([], [])
    assert (params.train.read_inbox, params.train.special_tokens) == (True, "all")
    assert params.ingest.user_column == "whose"


def test_a_paper_project_takes_up_no_task_that_it_does_not_name():
    paper = "export: {intent: 1.0, topic: 0.0}\ntrain: {task_weights: {facets: 0.0%s}}"
    with pytest.raises(TodoliteError, match=r"does not set `train.task_weights.topic`.*CHANGELOG"):
        check(paper % "")
    check(paper % ", topic: 0.0, lists: 0.0")


@pytest.mark.parametrize("weight", [0.0, 1.0])
def test_a_project_that_weighs_a_decoder_takes_up_no_matching_for_its_labels(weight):
    PARAMS.write_text(f"train: {{task_weights: {{need: {weight}}}}}")
    weights = load_params().train.task_weights
    assert (weights.need, weights.need_match, weights.intent_match) == (weight, 0, 1)


def test_a_variant_that_weighs_a_decoder_takes_up_no_matching_for_its_labels():
    weights = varied(Params(), {"train": {"task_weights": {"need": 1.0}}}).train.task_weights
    assert (weights.need, weights.need_match, weights.intent_match) == (1, 0, 1)


def test_a_project_that_keeps_unsure_answers_gets_none_from_the_table():
    PARAMS.write_text("commonsense: {filters: [none]}")
    assert not load_params().commonsense.task_kinds


@pytest.mark.parametrize(("task", "setting"), [("topic", "topic_teacher.models"), ("lists", "lists.sources")])
def test_a_task_without_its_labels_is_refused(task, setting):
    with pytest.raises(TodoliteError, match=f"train.task_weights.{task}.*{setting}"):
        check("{}: {{{}: []}}".format(*setting.split(".")))
