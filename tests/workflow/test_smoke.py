"""The smoke preset from end to end. tests/engine has what does not depend on the real stages."""

import html
import json
import re

import pyarrow.parquet as pq
import pytest

from todolite.core.hashing import content_hash
from todolite.stages.registry import PIPELINE
from todolite.starter.lists import LIST_FILES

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


def test_the_run_ends_with_the_scores(smoke):
    assert smoke.output.count("Model-labelled starter set") == 1
    tasks = json.loads((smoke / "reports/metrics.json").read_text())["model_labels"]["starter"]
    assert set(tasks) == {"intent", "urgency", "actionability", "coloc", "cotim"}
    intent = tasks["intent"]["ridge_cv_accuracy"]
    assert min(intent["todolite"], intent["base"]) > 2 * intent["majority"]


def test_the_run_ends_with_the_verdict_and_the_page_repeats_it(smoke):
    verdict = json.loads((smoke / "reports/verdict.json").read_text())["verdict"]
    assert verdict.startswith("Too few to tell") and "model-written" in verdict
    assert smoke.output.count(verdict) == 1
    assert smoke.output.index(verdict) > smoke.output.index("Model-labelled starter set")
    assert smoke.run("todolite", "show", "scores").splitlines()[-1] == verdict
    assert verdict in html.unescape((smoke / "reports/report.html").read_text())


def test_dvc_has_nothing_to_do_and_shows_the_verdict_the_metrics_and_the_plots(project):
    project.assert_both_tools_are_done()
    metrics = project.run("dvc", "metrics", "show")
    assert "actionability" in metrics
    assert json.loads((project / "reports/verdict.json").read_text())["verdict"] in metrics
    plots = json.loads(project.run("dvc", "plots", "show", "--json"))
    assert {"losses", "probes"} <= set(plots["data"])
    assert "errors" not in plots


def test_a_new_table_of_lists_is_checked_at_the_start_and_trains_nothing_anew(project):
    (project / "other.tsv").write_text("title\tlist\nmilk\tshop\n")
    project.set(evaluate={"tables": ["other.tsv"]})
    output = project.snakemake(ok=False)
    assert re.search("^Error: .*other.tsv.*evaluate.tables", output, re.MULTILINE)
    assert "finished in" not in output
    assert "Stale: reports/list_scores.parquet" in project.run("todolite", "show", "scores")
    assert "Stale" not in project.run("todolite", "show", "todos")
    listing = {line.split()[0]: line for line in project.run("todolite", "show").splitlines() if line.strip()}
    assert "stale" in listing["held_out"] and "stale" not in listing["todos"]

    (project / "other.tsv").write_text("\n".join(LIST_FILES[0].read_text().splitlines()[:100]))
    assert project.computed("snakemake") == {"hold_out", "evaluate", "report"}
    assert "other.tsv" in (project / "reports/report.html").read_text()


def test_a_second_project_reuses_the_stages_that_read_no_corpus(smoke, folder):
    folder.run("todolite", "init", ".", "--preset", "smoke")
    stages = {name for name, stage in PIPELINE.items() if stage.shared}
    assert set(re.findall(r"(\w+): reused from", folder.snakemake(*sorted(stages)))) == stages
    for name in (path for stage in stages for path in PIPELINE[stage].outputs):
        assert content_hash(folder / name) == content_hash(smoke / name)


def test_another_shard_count_changes_no_artifact(smoke, folder):
    folder.run("todolite", "init", ".", "--preset", "smoke")
    folder.set(ngrams={"shards": 1})
    folder.run("todolite", "run", "ngrams")
    assert (folder / "data/ngrams.parquet").read_bytes() == (smoke / "data/ngrams.parquet").read_bytes()
