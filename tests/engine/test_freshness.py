"""What Snakemake and DVC rerun, on the toy pipeline."""

import os
import re
import shutil
import time

from filelock import FileLock


def stale_for_dvc(toy):
    return set(re.findall(r"^(\w+):$", toy.run("dvc", "status"), re.MULTILINE))


def date_in_the_future(file):
    os.utime(file, (time.time() + 10**6,) * 2)


def test_snakemake_builds_only_what_dvc_left_and_then_neither_has_work(first_toy, toy):
    ran = [set(re.findall(r"(\w+) finished in", output)) for output in first_toy.outputs]
    assert ran == [{"ingest"}, {"words", "tally"}]
    assert first_toy.outputs[1].count("The tally is done.") == 1
    toy.assert_both_tools_are_done()


def test_a_run_says_how_long_its_stages_take(first_toy):
    """Ten minutes for `words`, and one for each distinct to-do."""
    assert all("take about 12 min" in output for output in first_toy.outputs)
    assert first_toy.outputs[0].index("take about") < first_toy.outputs[0].index("ingest finished")


def test_a_second_project_reuses_a_shared_stage(first_toy, toy_in):
    assert "words: reused from" in toy_in(first_toy.folder.with_name("second")).start().snakemake("words")


def test_a_param_can_go_back_and_forth_between_the_tools(toy):
    toy.set(dataset={"seed": 1})
    assert toy.planned() == stale_for_dvc(toy) == {"tally"}
    assert toy.computed("dvc") == {"tally"}
    assert toy.tally()["seed"] == 1
    toy.set(dataset={"seed": 0})
    assert toy.computed("snakemake") == {"tally"}
    assert toy.tally()["seed"] == 0
    toy.assert_both_tools_are_done()


def test_a_one_target_run_leaves_stale_stages_stale(toy):
    toy.set(ingest={"min_count": 2}, ngrams={"min_count": 3})
    date_in_the_future(toy / "data/todos.parquet")
    assert toy.computed("snakemake", "data/todos.parquet") == {"ingest"}
    assert toy.planned() - {"words_shard"} == stale_for_dvc(toy) == {"words", "tally"}


def test_a_target_without_its_benchmark_file_hides_no_stale_stage(toy):
    assert not (toy / "logs/ingest.tsv").exists(), "DVC built it"
    (toy / "logs/words.tsv").unlink()
    toy.set(dataset={"seed": 1})
    assert toy.planned("ingest", "words", "tally") == {"tally"}
    assert toy.computed("snakemake", "ingest", "words", "tally") == {"tally"}


def test_a_changed_corpus_reruns_under_either_tool(toy):
    for tool, line in {"snakemake": "walk the iguana", "dvc": "bathe the newt"}.items():
        (toy / "my [1].txt").write_text(line)
        assert toy.computed(tool) == {"ingest", "tally"}
        assert toy.tally()["todos"] == [line]


def test_a_stage_whose_inputs_come_out_the_same_is_not_computed(toy):
    toy.set(ingest={"max_words": 9})
    assert toy.computed("snakemake") == {"ingest"}
    toy.assert_both_tools_are_done()


def test_a_moved_install_reruns_nothing_and_an_edited_one_reruns_its_stage(toy, toy_site, tmp_path):
    toy.env["PYTHONPATH"] = str(moved := shutil.copytree(toy_site, tmp_path / "site"))
    (toy / ".todolite").unlink()
    (toy / ".todolite").symlink_to(tmp_path / "gone")
    assert toy.computed("dvc") == set()

    with (moved / "todolite/stages/tally.py").open("a") as file:
        file.write("# edited\n")
    assert toy.planned() == {"tally"}
    assert toy.computed("dvc") == {"tally"}


def test_a_clone_that_pulls_has_nothing_to_do(toy, tmp_path):
    toy.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "remote"))
    toy.run("dvc", "push")
    toy.run("git", "add", "--all")
    toy.run("git", "-c", "commit.gpgsign=false", "commit", "-qm", "Run")
    toy.run("git", "clone", "--quiet", ".", str(clone := tmp_path / "clone"))
    shutil.copy(toy / "my [1].txt", clone)
    toy.folder = clone
    toy.run("todolite", "sync")
    toy.run("dvc", "pull")
    toy.assert_both_tools_are_done()


def test_a_damaged_output_is_rebuilt(toy):
    whole = (toy / "data/todos.parquet").read_bytes()
    (toy / "data/todos.parquet").write_bytes(whole[:100])
    assert toy.computed("snakemake", "ingest") == {"ingest"}
    assert (toy / "data/todos.parquet").read_bytes() == whole


def test_a_forced_stage_is_really_recomputed(toy):
    assert "todolite run tally --force" in toy.run("todolite", "run", "tally")
    assert "tally finished" in toy.run("todolite", "run", "tally", "--force")
    assert toy.planned("-R", "ingest") == {"ingest", "tally"}
    assert toy.computed("snakemake", "ingest", "-R", "ingest") == {"ingest"}
    toy.env["DURING_SHARD_1"] = "echo shard >> built"
    assert toy.computed("snakemake", "-F", "words") == {"words"}
    assert (toy / "built").read_text() == "shard\n"


def test_a_dry_run_changes_nothing_and_works_beside_a_live_run(toy):
    def state():
        files = (file for file in toy.folder.rglob("*") if ".snakemake" not in file.parts)
        return {file: file.lstat().st_mtime_ns for file in files if file.is_file()}

    toy.set(dataset={"seed": 1})
    date_in_the_future(toy / "reports/tally.json")
    with FileLock(toy / "work/run.lock"):
        before = state()
        assert "todolite run tally --log" in toy.snakemake("--dry-run", "--printshellcmds")
        assert "digraph" in toy.run("snakemake", "--dag")
        assert state() == before


def test_a_one_target_run_fetches_nothing_for_other_stages(toy, server):
    toy.env["HF_ENDPOINT"] = server[1]  # which serves no model
    for words, tool in enumerate(("snakemake", "dvc"), 5):
        toy.set(ingest={"max_words": words}, teacher={"checkpoint": "nobody/no-such-model"})
        assert toy.computed(tool, "ingest") == {"ingest"}


def test_dvc_does_not_record_a_param_that_was_edited_while_its_stage_ran(toy):
    toy.set(dataset={"seed": 771})
    toy.env["DURING_TALLY"] = "sed -i 's/seed: 771/seed: 772/' params.yaml"
    assert "params of tally changed while it ran" in toy.run("dvc", "repro", ok=False)
    assert toy.computed("dvc") == {"tally"}
    assert toy.tally()["seed"] == 772


def test_a_study_runs_when_it_is_named_and_counts_while_it_is_up_to_date(toy):
    toy.snakemake("study")
    assert toy.tally()["studies"] == ["reports/study.parquet"]
    toy.assert_both_tools_are_done()
    toy.set(fine_tuning={"epochs": 77})
    assert toy.computed("dvc") == {"tally"}
    assert toy.tally()["studies"] == []
