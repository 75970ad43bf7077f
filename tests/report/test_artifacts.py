"""The page of a whole run, against that run's artifacts."""

import json
from dataclasses import replace

import pyarrow as pa
import pytest

from todolite.core.facets.vocabulary import facet_names
from todolite.engine.artifacts import dropped_rows, read_schema, read_table
from todolite.report.page.glossary import glossary, source_entry
from todolite.stages import paths
from todolite.stages.report import read_results


@pytest.fixture
def table(smoke):
    return lambda name: read_table(smoke.folder / f"data/{name}.parquet").to_pylist()


@pytest.fixture(params=["as it ran", "with studies and the audit"])
def page(request, smoke, open_report, job, monkeypatch):
    if request.param == "as it ran":
        page = open_report((smoke.folder / paths.REPORT).read_bytes())
        assert page.rows("#studies") == []
        assert len(page.rows("#quality")) == len(read_table(smoke.folder / paths.LABEL_QUALITY))
        return page
    monkeypatch.chdir(smoke.folder)
    figure = {"measure": "BLEU", "data": "prompts", "system": "ours", "score": 0.25, "rows": 9}
    attention = {"list": "costco", "todos": 20, "score": 0.1, "error": 0.01}
    quality, studies = pa.Table.from_pylist([figure]), {"attention": pa.Table.from_pylist([attention])}
    page = open_report(replace(read_results(job), label_quality=quality, studies=studies))
    assert page.rows("#quality") == [["ours", "9", "25.0%"]]
    assert page.rows("#studies")[0][:2] == ["costco", "20"]
    return page


def count(text):
    return int(text.replace(",", ""))


def test_the_browser_has_the_labels_of_the_artifacts(page, table):
    shown, trained = set(), set()
    for *cells, _, trains in page.downloaded("#export")[1][1:]:
        description, list_name, _, kind, label, source = (cell.removeprefix("'") for cell in cells)
        shown.add((description, list_name, kind, label, source))
        if trains == "true" and kind in ("completion", "need", "intent"):
            trained.add((description, list_name, kind, label))

    def of(name, labels):
        return {(row["description"], row["list"], *each) for row in table(name) for each in labels(row)}

    assert {each[:2] for each in shown} >= of("todos", lambda row: [()])
    assert {each for each in shown if each[2] not in ("need", "intent", "frame", "topic", "")} == (
        of("completions", lambda row: [("completion", row["completion"], row["source"])])
        | of("lists", lambda row: [("list", row["list"], row["source"])])
        | of(
            "facets",
            lambda row: [
                (name, each, row["source"]) for name in facet_names(list(row)) for each in row[name]
            ],
        )
    )
    kinds = "completion", "need", "intent"
    assert trained == of("dataset", lambda row: [(kind, each) for kind in kinds for each in row[f"{kind}s"]])
    completed = {row["completion"] for row in table("completions")}
    frames = {(row["frame"], row["source"]) for row in table("frames") if row["text"] in completed}
    assert {each[3:] for each in shown if each[2] == "frame"} == frames


def test_the_counts_are_those_of_the_artifacts_and_every_code_is_defined(page, smoke, table):
    headline = page.locator("#headline dd").all_inner_texts()
    card = json.loads((smoke.folder / paths.CHECKPOINT / "checkpoint.json").read_bytes())
    assert (count(headline[0]), count(headline[-1])) == (len(table("todos")), card["examples"])
    assert page.inner_text("#verdict") == json.loads((smoke.folder / paths.VERDICT).read_bytes())["verdict"]

    totals = {name: list(map(count, figures)) for name, *figures, _ in page.rows("#coverage", ".group")}
    completed = {(row["description"], row["list"]) for row in table("completions")}
    assert totals["completions"][1:] == [len(completed)]
    for stage in ("facets", "completions", "commonsense", "frames", "lists", "topics"):
        assert totals[stage][0] == len(table(stage))
        assert all(source_entry(stage, row["source"]) for row in table(stage))
        dropped = dropped_rows(read_schema(smoke.folder / f"data/{stage}.parquet"))
        cells = page.locator(f"[data-stage={stage}] :is(.reason, .number)").all_inner_texts()
        assert dict(zip(cells[::2], map(count, cells[1::2]), strict=True)) == dropped
    assert page.locator(".drop:not(:has(.definition)), #quality h3 + p:not(:has(.definition))").count() == 0

    tasks = page.locator("#losses figure:not(#validation) strong").all_inner_texts()
    assert tasks and set(tasks) <= set(glossary()["tasks"])
