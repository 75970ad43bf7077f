"""Bad input, crashes and full disks, on the toy pipeline."""

import os
import signal
import subprocess
import time

import pytest
from filelock import FileLock

SNAKEMAKE, DVC = ("snakemake", "--cores", "all"), ("dvc", "repro")


def assert_stops(toy, command, *words):
    before = (toy / "data/todos.parquet").read_bytes()
    output = toy.run(*command, ok=False)
    [message] = [line for line in output.splitlines() if line.lower().startswith("error: ")][:1]
    assert all(word in message for word in words), output
    assert "Traceback" not in output
    assert "finished in" not in output
    assert (toy / "data/todos.parquet").read_bytes() == before


@pytest.mark.parametrize("tool", [SNAKEMAKE, DVC], ids=["snakemake", "dvc"])
@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"ingest": {"files": ["gone.csv"]}}, ["gone.csv"]),
        ({"train": {"epohcs": 3}}, ["train.epohcs", "`epochs`"]),
        ({"teacher": {"checkpoint": "./no/such/model"}}, ["teacher.checkpoint"]),
    ],
    ids=["corpus", "param", "model"],
)
def test_a_mistake_in_any_stage_stops_the_first_one(toy, tool, settings, words):
    toy.set(**{"ingest": {"min_count": 2}} | settings)
    assert_stops(toy, tool, *words)


def test_config_overrides_are_refused(toy):
    assert_stops(toy, (*SNAKEMAKE, "--config", "epochs=1"), "params.yaml")


def test_a_failed_stage_leaves_its_last_good_output(toy):
    before = toy.tally()
    toy.set(dataset={"seed": 1})
    toy.env["DURING_TALLY"] = "kill $PPID"  # the stage's own process
    for tool in (SNAKEMAKE, DVC):
        toy.run(*tool, ok=False)
        assert toy.tally() == before
    assert toy.planned() == {"tally"}


def test_a_killed_run_keeps_its_finished_shards(toy):
    toy.set(ngrams={"shards": 3})
    waiting = {f"DURING_SHARD_{shard}": "touch waiting; sleep 600" for shard in (1, 2)}
    toy.run("todolite", "run", "words", "--shard", "0")
    command = ["snakemake", "--cores", "1", "words"]
    run = subprocess.Popen(command, cwd=toy.folder, env=toy.env | waiting, start_new_session=True)
    while not (toy / "waiting").exists():
        assert run.poll() is None
        time.sleep(0.1)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()

    toy.env |= {f"DURING_SHARD_{shard}": f"echo {shard} >> built" for shard in range(3)}
    assert toy.computed("dvc", "words") == {"words"}
    assert sorted((toy / "built").read_text().split()) == ["1", "2"]
    assert toy.computed("snakemake") == set(), "three shards give the words that two gave"


def test_a_second_run_in_the_folder_is_refused(toy):
    with FileLock(toy / "work/run.lock"):
        assert "Another run is at work" in toy.snakemake(ok=False)
        assert "Another run is at work" in toy.run("todolite", "run", "tally", ok=False)


def test_a_write_that_finds_no_room_loses_nothing(toy):
    (toy / "my [1].txt").write_text("\n".join(os.urandom(20).hex() for _ in range(1000)))
    assert_stops(toy, ("sh", "-c", "ulimit -f 4; todolite run ingest"), "The disk is full")


def test_a_damaged_input_is_named(toy):
    (toy / "models/words/words.txt").unlink()
    assert_stops(toy, ("todolite", "run", "tally"), "models/words is damaged", "Run the pipeline")
    os.truncate(toy / "data/todos.parquet", 100)
    assert_stops(toy, ("todolite", "run", "tally"), "data/todos.parquet", "Run the pipeline")
