import html
import json
import re

import pyarrow.parquet as pq
import pytest

from todolite.stages.registry import PIPELINE

COLUMNS = {
    "todos": "description list count",
    "rejected": "file row reason",
    "filings": "user description list source",
    "held_out": "user description list source seen",
    "lists": "user description list source",
    "topics": "text source topic",
    "ngrams": "tokens tags count",
    "parsed": "text tokens tags_before tags verb object preposition",
    "completions": "description list completion source rank",
    "commonsense": "text relation generation rank score teacher",
    "frames": "text target frame source",
    "frame_elements": "element definition weight",
    "dataset": "description list split completions needs intents core_elements noncore_elements",
}


@pytest.mark.parametrize("name", COLUMNS)
def test_artifacts_are_versioned_and_have_their_columns(smoke, name):
    table = pq.read_table(smoke / f"data/{name}.parquet")
    assert set(COLUMNS[name].split()) <= set(table.column_names)
    assert table.schema.metadata[b"todolite.schema_version"] == b"1"
    assert len(table) or name in ("rejected", "held_out")


def test_snakemake_builds_only_what_dvc_left(smoke):
    assert smoke.by_dvc == {"ingest", "hold_out", "llm", "ngrams", "parse", "completions"}
    ran = set(re.findall(r"rule (\w+):", smoke.output)) - {"all", "commonsense_shard"}
    assert ran == {stage.name for stage in PIPELINE.default} - smoke.by_dvc


def test_neither_tool_has_anything_left_to_do(project):
    project.assert_both_tools_are_done()
    assert "Running stage" not in project.run("dvc", "repro")


def test_the_run_ends_with_the_scores(smoke):
    assert smoke.output.count("Model-labelled starter set") == 1
    tasks = json.loads((smoke / "reports/metrics.json").read_text())["model_labels"]["starter"]
    assert set(tasks) == {"intent", "urgency", "actionability", "coloc", "cotim"}
    intent = tasks["intent"]["ridge_cv_accuracy"]
    assert min(intent["todolite"], intent["base"]) > 2 * intent["majority"]


def test_the_run_ends_with_the_verdict_and_dvc_and_the_page_repeat_it(project, smoke):
    verdict = json.loads((smoke / "reports/verdict.json").read_text())["verdict"]
    assert verdict.startswith("Too few to tell") and "model-written" in verdict
    assert smoke.output.count(verdict) == 1
    assert smoke.output.index(verdict) > smoke.output.index("Model-labelled starter set")
    assert project.run("todolite", "show", "scores").splitlines()[-1] == verdict
    assert verdict in project.run("dvc", "metrics", "show")
    assert verdict in html.unescape((smoke / "reports/report.html").read_text())


def test_dvc_shows_metrics_and_plots(project):
    assert "actionability" in project.run("dvc", "metrics", "show", "--json")
    plots = json.loads(project.run("dvc", "plots", "show", "--json"))
    assert {"losses", "probes"} <= set(plots["data"])
    assert "errors" not in plots


def test_the_workflow_passes_snakemakes_linter(project):
    assert "Congratulations" in project.run("snakemake", "--lint")
