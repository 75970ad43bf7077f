"""The paper's recipe from end to end."""

import json

import pyarrow.parquet as pq
import pytest

from todolite import Encoder, TodoliteError, Todos
from todolite.engine.artifacts import read_drops


def column(project, artifact, name):
    return set(pq.read_table(project / f"data/{artifact}.parquet")[name].to_pylist())


def test_the_run_ends_with_the_scores_and_leaves_neither_tool_any_work(paper):
    assert "Human labels" in paper.output
    assert "Your labels" in paper.output
    paper.assert_both_tools_are_done()


def test_another_script_is_warned_of_and_gets_no_labels(paper):
    assert "1 of the to-dos" in paper.ingested
    for name in ("parsed", "completions"):
        assert read_drops(paper / f"data/{name}.parquet")["other_language"] == 1


def test_the_labels_come_from_the_papers_sources_alone(paper):
    ngrams = pq.read_table(paper / "data/ngrams.parquet").to_pylist()
    assert sum(row["count"] for row in ngrams if row["tokens"] == ["water", "the", "<oov>"]) == 2
    assert column(paper, "commonsense", "teacher") == {"comet"}
    assert column(paper, "completions", "source") <= {"itself", "superstring", "template"}
    assert column(paper, "lists", "list") == column(paper, "topics", "text") == set()


def test_no_test_row_is_trained_on(paper):
    rows = map(json.loads, (paper / "public/landes-2018/todo-dataset.json").read_text().splitlines())
    assert column(paper, "todos", "description").isdisjoint(row["instance"]["panon"]["text"] for row in rows)


def test_its_encoder_does_all_that_needs_no_facets(paper):
    assert Encoder.load(paper / "models/encoder").encode(["milk"]).shape == (1, 24)
    todos = Todos(["milk", "Milk!"], model=paper / "models/encoder")
    assert set(todos.predict("long", "place")["long"].to_pylist()) <= {"true", "false"}
    assert todos.search("milk")["match"].to_pylist() == ["exact", "words"]
    with pytest.raises(TodoliteError, match="this encoder has none"):
        todos.group()


def test_it_is_judged_on_lists_though_it_learns_nothing_from_them(paper):
    metrics = json.loads((paper / "reports/verdict.json").read_text())
    assert "learnt no lists" in metrics["verdict"]
    assert list(metrics["jobs"]) == ["filing", "search", "neighbours"]
    assert metrics["verdict"] in paper.output
    assert metrics["verdict"] in (paper / "reports/report.html").read_text()
    for group in ("seen owners", "other.tsv"):
        assert list(metrics[group]) == ["todolite", "before lists", "fast", "base", "TF-IDF"]
