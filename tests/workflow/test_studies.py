"""Every study, at a tiny size, in the paper's project."""

import shutil

import pyarrow.parquet as pq
import pytest

from todolite.stages.registry import PIPELINE

STUDIES = [stage for stage in PIPELINE.values() if stage.target != "all"]


@pytest.fixture(scope="module")
def studied(paper, project_in, run_here, tmp_path_factory):
    project = project_in(
        shutil.copytree(paper.folder, tmp_path_factory.mktemp("studies") / "p", symlinks=True)
    )
    (project / "vectors.txt").write_text("clean 1 0\nbuy 0 1\n")
    (tables := project / "public/two-sequence/mood").mkdir(parents=True)
    for part in ("train", "dev", "test"):
        (tables / f"{part}.csv").write_text(f"seq1,seq2,label\n{part},clean,yes\n{part},buy,no\n")
    rows = (f"{verb} thing {at},{verb}ing\n" for verb in ("paint", "read", "pack") for at in range(12))
    (project / "lists.csv").write_text("title,list\n" + "".join(rows))
    models = [
        {"name": "plain", "model": "roberta"},
        {"name": "adapted", "model": "roberta", "adapt_epochs": 1},
    ]
    project.set(
        baselines={"models": models, "word_vectors": "vectors.txt"},
        commands={"models": models[:1], "tables": ["lists.csv"]},
        ablation={
            "shared": {"train": {"epochs": 1}},
            "variants": {
                "bag of words": {
                    "train": {"architecture": "dan", "task_weights": {"unigram": 1.0}},
                    "export": {"precision": "int8"},
                }
            },
        },
        finalists={"variants": {"topic alone": {"export": {"intent": 0.0, "topic": 1.0}}}},
        fine_tuning={"splits": 1, "epochs": 1},
        transfer={"word_vectors": "vectors.txt", "seeds": 2, "epochs": 1, "timed": ["mood"]}
        | {"tasks": {"mood": {}}, "models": {"with vectors": {"pretrained": True}}},
    )
    project.plans = project.planned(), project.planned("studies")
    run_here(project, STUDIES[:-1])
    project.output = project.snakemake("studies", "transfer")
    project.page = (project / "reports/report.html").read_text()
    return project


def test_the_studies_run_only_when_they_are_named(studied):
    assert studied.plans == (set(), {"studies", *(stage.name for stage in STUDIES)} - {"transfer"})


@pytest.mark.parametrize(
    "name",
    [
        "adapted",
        "word vectors",
        "TF-IDF",
        "bag of words",
        "todolite fast",
        "with vectors",
        "mood, bi-LSTM",
        "topic alone",
        "tuned on coloc",
        "lists: seen owners",
        "Significant",
        "lists: lists.csv",
        "regression",
        "TF-IDF of characters",
    ],
)
def test_each_study_reaches_the_scores_and_the_report(studied, name):
    assert name in studied.output
    assert name in studied.page


def test_the_report_plots_the_studies(studied):
    assert studied.page.count("<figure>") == 3 + 4  # a loss curve for each of the paper's tasks
    assert studied.page.count('<g class="own">') == 2


def test_the_measures_tell_the_encoders_apart(studied):
    scores = pq.read_table(studied / "reports/measures.parquet").to_pylist()
    assert len({row["score"] for row in scores if row["measure"] == "mean"}) == 6


def test_the_privacy_filter_lets_nothing_into_any_file(studied):
    for file in studied.folder.rglob("*"):
        if file.is_file() and file.name != "mine.tsv":
            is_table = file.suffix == ".parquet"
            content = str(pq.read_table(file).to_pylist()).encode() if is_table else file.read_bytes()
            assert b"xyzzy" not in content, file
