"""`dvc exp` on the toy pipeline."""

import csv
import re

import pytest


def recorded_files(toy, name):
    commit = toy.run("git", "for-each-ref", "--format=%(objectname)", f"refs/exps/*/*/{name}").strip()
    return toy.run("git", "ls-tree", "-r", "--name-only", commit).splitlines()


def commit(toy, *options):
    toy.run("git", "-c", "commit.gpgsign=false", "commit", "-qm", "Correct a label", *options)


@pytest.mark.parametrize("history", ["named", "built", "committed"])
def test_applying_an_experiment_rolls_back_none_of_the_users_files(toy, history):
    (table := toy / "my corrections.csv").write_text("first\n")
    if history == "committed":
        toy.run("git", "add", "--all")
        commit(toy)
    toy.set(corrections={"files": [f"./{table.name}"]})
    if history == "built":
        toy.snakemake()
    toy.run("dvc", "exp", "run", "-n", "one", *([] if history == "built" else ["-S", "dataset.seed=7"]))
    files = recorded_files(toy, "one")
    assert "dvc.lock" in files
    assert [name for name in files if name.startswith(("my ", ".todolite"))] == [".todolite"]

    for file in (table, toy / "my [1].txt"):
        file.write_text("first\nsecond\n")
    toy.run("dvc", "exp", "apply", "one")
    assert table.read_text() == (toy / "my [1].txt").read_text() == "first\nsecond\n"
    assert (table.name in toy.run("git", "ls-files")) == (history == "committed")


def test_a_table_in_git_outlasts_an_experiment_that_ran_no_stage(toy):
    (table := toy / "corrections.csv").write_text("first\n")
    toy.run("git", "add", "--all")
    toy.set(corrections={"files": [table.name]})
    toy.snakemake()
    commit(toy, "--all")
    toy.run("dvc", "exp", "run", "-n", "one")
    table.write_text("first\nsecond\n")
    commit(toy, "--all")
    toy.run("dvc", "exp", "apply", "one")
    assert table.read_text() == "first\nsecond\n"

    toy.run("git", "add", "--all")  # which leaves DVC nothing uncommitted to keep the table for
    commit(toy)
    toy.run("dvc", "exp", "apply", "one")
    commit(toy, "--all", "--allow-empty")
    assert "Restored corrections.csv" in toy.run("dvc", "repro")
    assert toy.tally()["corrections"] == ["first\nsecond\n"]


@pytest.mark.parametrize("way", ["--temp", "--queue"])
def test_an_experiment_outside_the_project_reads_its_files_and_keeps_its_answers(toy, way):
    (toy / "tables").mkdir()
    (toy / "tables/corrections.csv").write_text("first")
    toy.set(corrections={"files": ["tables/corrections.csv"]})
    toy.env["DURING_TALLY"] = "echo paid > answers/kept"
    output = toy.run("dvc", "exp", "run", way, "-n", "one", "-S", "dataset.seed=7")
    if way == "--queue":
        output = toy.run("dvc", "exp", "run", "--run-all")
    assert re.findall(r"(\w+) finished in", output) == ["tally"]
    rows = csv.DictReader(toy.run("dvc", "exp", "show", "--csv").splitlines())
    assert [row["dataset.seed"] for row in rows if row["Experiment"] == "one"] == ["7"]
    assert toy.tally()["seed"] == 0

    toy.run("dvc", "exp", "apply", "one")
    assert (toy.tally()["seed"], toy.tally()["corrections"]) == (7, ["first"])
    assert (toy / "answers/kept").exists() and not (toy / "my [1].txt").is_symlink()
    assert toy.planned() == set()
