import csv
import os
import re
import time

import pytest
from filelock import FileLock

from todolite import read_artifact
from todolite.core.hashing import content_hash
from todolite.stages.registry import PIPELINE
from todolite.starter.lists import LIST_FILES

GIT_USER = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
AFTER_TRAIN = {"train", "export", "distil", "probe", "evaluate", "report"}


def test_a_changed_param_is_stale_for_its_stage_and_descendants_only(project):
    project.set(train={"epochs": 1})
    assert project.planned() == AFTER_TRAIN
    assert project.run("dvc", "status").split()[0] == "train:"


def test_a_new_table_of_lists_trains_nothing_anew(project):
    (project / "other.tsv").write_text("\n".join(LIST_FILES[0].read_text().splitlines()[:100]))
    project.set(evaluate={"tables": ["other.tsv"]})
    assert project.computed("snakemake") == {"hold_out", "evaluate", "report"}
    assert "Lists: other.tsv" in (project / "reports/report.html").read_text()


def test_a_param_can_go_back_and_forth_between_the_tools(project):
    before = (project / "data/dataset.parquet").read_bytes()
    project.set(dataset={"seed": 1})
    assert project.computed("dvc", "dataset") == {"dataset"}
    assert (project / "data/dataset.parquet").read_bytes() != before
    project.set(dataset={"seed": 0})
    assert project.computed("snakemake") == {"dataset"}
    assert (project / "data/dataset.parquet").read_bytes() == before
    project.assert_both_tools_are_done()


def test_a_one_target_run_leaves_stale_stages_stale(project):
    project.set(dataset={"seed": 1}, teacher={"seed": 1}, ingest={"sample": 150})
    future = time.time() + 10**6
    os.utime(project / "data/todos.parquet", (future, future))
    assert project.computed("snakemake", "data/todos.parquet") == {"ingest"}
    assert {"parse", "teacher", "dataset"} <= project.planned()
    stale = {line.rstrip(":") for line in project.run("dvc", "status").splitlines()}
    assert {"parse", "teacher", "dataset"} <= stale
    assert "ingest" not in stale


def test_a_changed_corpus_reruns_under_either_tool(project):
    (project / "mine.txt").write_text("feed the axolotl\n")
    project.set(ingest={"files": ["mine.txt"], "sample": None, "datasets": []})
    assert project.computed("snakemake", "ingest") == {"ingest"}
    (project / "mine.txt").write_text("walk the iguana\n")
    assert project.computed("dvc", "ingest") == {"ingest"}
    assert "walk the iguana" in project.run("todolite", "show", "todos")
    assert project.planned().isdisjoint(
        {"ingest", "ngrams", "teacher", "frame_model", "elements", "topic_teacher"}
    )


def test_a_moved_install_reruns_nothing_and_an_edited_one_reruns_its_stage(project, tmp_path):
    moved = project.install_copy(tmp_path / "site")
    (project / ".todolite").unlink()
    (project / ".todolite").symlink_to(tmp_path / "gone")
    assert project.computed("dvc") == set()

    with (moved / "labels/dataset.py").open("a") as file:
        file.write("# edited\n")
    assert project.planned() == {"dataset", *AFTER_TRAIN}
    assert project.computed("dvc") == {"dataset"}
    project.assert_both_tools_are_done()


def test_a_clone_that_pulls_has_nothing_to_do(project, tmp_path):
    project.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "remote"))
    project.run("dvc", "push")
    project.run("git", "add", "--all")
    project.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Run")
    project.run("git", "clone", "--quiet", ".", str(tmp_path / "clone"))
    project.folder = tmp_path / "clone"
    project.run("dvc", "pull")
    project.assert_both_tools_are_done()


def test_a_damaged_output_is_rebuilt_and_force_recomputes(project):
    whole = (project / "data/dataset.parquet").read_bytes()
    (project / "data/dataset.parquet").write_bytes(whole[:100])
    assert project.computed("snakemake", "dataset") == {"dataset"}
    assert (project / "data/dataset.parquet").read_bytes() == whole
    assert "dataset finished" in project.run("todolite", "run", "dataset", "--force")


def test_snakemake_really_recomputes_what_it_is_told_to(project):
    assert project.computed("snakemake", "dataset", "-R", "dataset") == {"dataset"}
    output = project.snakemake("-F", "ngrams")
    assert "ngrams finished" in output
    assert "reused" not in output
    assert project.planned("-R", "train") == AFTER_TRAIN
    assert "todolite run dataset --force" in project.run("todolite", "run", "dataset")


def test_a_dry_run_changes_nothing_and_works_beside_a_live_run(project):
    def state():
        files = (file for file in project.folder.rglob("*") if ".snakemake" not in file.parts)
        return {file: file.lstat().st_mtime_ns for file in files if file.is_file()}

    project.set(dataset={"seed": 1})
    future = time.time() + 10**6
    os.utime(project / "data/dataset.parquet", (future, future))
    with FileLock(project / "work/run.lock"):
        before = state()
        assert "todolite run dataset --log" in project.snakemake("--dry-run", "--printshellcmds")
        assert "digraph" in project.run("snakemake", "--dag")
        assert state() == before


@pytest.mark.parametrize("tool", ["snakemake", "dvc"])
def test_a_one_target_run_fetches_nothing_for_other_stages(project, tool, server):
    project.env["HF_ENDPOINT"] = server[1]  # which serves no model
    project.set(ingest={"sample": 100}, encoder={"base": "nobody/no-such-model"})
    assert project.computed(tool, "ingest") == {"ingest"}


def test_dvc_does_not_record_a_param_that_was_edited_while_its_stage_ran(project, tmp_path):
    package = project.install_copy(tmp_path / "site")
    step = package / "stages/dataset.py"
    edit = (
        """    __import__("os").system("sed -i 's/max_validation: 3459/max_validation: 1/' params.yaml")\n"""
    )
    step.write_text(step.read_text().replace("    job.write(", f"{edit}    job.write("))
    project.run("todolite", "sync")
    assert "params of dataset changed while it ran" in project.run("dvc", "repro", "dataset", ok=False)
    assert project.computed("dvc", "dataset") == {"dataset"}
    assert read_artifact("dataset", project.folder).query("split == 'validation'").description.nunique() == 1


def test_show_says_that_an_artifact_is_stale(project):
    assert "stale" not in project.run("todolite", "show").lower()
    project.set(parse={"imperatives": False})
    assert "Stale: data/dataset.parquet" in project.run("todolite", "show", "dataset")
    assert "Stale: reports/probes.parquet" in project.run("todolite", "show", "scores")
    assert "Stale" not in project.run("todolite", "show", "todos")
    listing = {line.split()[0]: line for line in project.run("todolite", "show").splitlines() if line.strip()}
    assert "stale" in listing["parsed"] and "stale" not in listing["todos"]


def test_a_second_project_reuses_the_stages_that_read_no_corpus(smoke, folder):
    folder.run("todolite", "init", ".", "--preset", "smoke")
    stages = {"teacher", "frame_model", "ngrams", "elements", "topic_teacher"}
    assert set(re.findall(r"(\w+): reused from", folder.snakemake(*sorted(stages)))) == stages
    for name in (path for stage in stages for path in PIPELINE[stage].outputs):
        assert content_hash(folder / name) == content_hash(smoke / name)


def test_dvc_runs_and_shows_an_experiment(project):
    project.env |= GIT_USER
    assert "dataset finished" in project.run(
        "dvc", "exp", "run", "-n", "one", "-S", "dataset.seed=7", "dataset"
    )
    [row] = [
        row
        for row in csv.DictReader(project.run("dvc", "exp", "show", "--csv").splitlines())
        if row["Experiment"] == "one"
    ]
    assert row["dataset.seed"] == "7"


def test_an_experiment_commits_neither_the_corpus_nor_the_code_behind_the_link(folder):
    """Applying it would put both back as they were."""
    folder.env |= GIT_USER
    (folder / "my [1].txt").write_text("feed the axolotl\n")
    folder.run("todolite", "init", ".", "--preset", "smoke", "--corpus", "my [1].txt")
    folder.run("dvc", "exp", "run", "-n", "one", "-S", "ingest.sample=7", "ingest")
    commit = folder.run("git", "for-each-ref", "--format=%(objectname)", "refs/exps/*/*/one").strip()
    files = folder.run("git", "ls-tree", "-r", "--name-only", commit).splitlines()
    assert "dvc.lock" in files
    assert [name for name in files if name.startswith(("my ", ".todolite"))] == [".todolite"]
