import os
import shutil
import time

from todolite.stages.paths import PACKAGE, TEMPLATE

AFTER_TRAIN = {"train", "export", "distil", "probe", "report"}


def test_a_changed_param_is_stale_for_its_stage_and_descendants_only(project):
    project.set(train={"epochs": 1})
    assert project.planned() == AFTER_TRAIN
    assert project.run("dvc", "status").split()[0] == "train:"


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
    assert project.planned().isdisjoint({"ingest", "ngrams", "teacher", "frame_model", "elements"})


def test_a_moved_install_reruns_nothing_and_an_edited_one_reruns_its_stage(project, tmp_path):
    moved = shutil.copytree(PACKAGE, tmp_path / "site/todolite")
    shutil.copytree(TEMPLATE / "workflow", moved / "template/workflow", dirs_exist_ok=True)
    project.env["PYTHONPATH"] = str(moved.parent)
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
