import os
import signal
import subprocess
import time

from filelock import FileLock


def test_a_killed_run_resumes_and_another_shard_count_changes_no_artifact(project):
    before = (project / "data/ngrams.parquet").read_bytes()
    project.set(ngrams={"shards": 3})
    command = ["snakemake", "--cores", "1", "ngrams"]
    run = subprocess.Popen(command, cwd=project.folder, env=project.env, start_new_session=True)
    stamps, started = project / "work/ngrams", time.time()
    while not (done := [file for file in stamps.glob("[0-9].json") if file.stat().st_mtime > started]):
        assert run.poll() is None
        time.sleep(0.1)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()

    written = done[0].stat().st_mtime_ns
    assert project.computed("dvc", "ngrams") == {"ngrams"}
    assert done[0].stat().st_mtime_ns == written
    assert (project / "data/ngrams.parquet").read_bytes() == before
    assert project.computed("snakemake") == set()


def test_a_second_run_in_the_folder_is_refused(project):
    with FileLock(project / "work/run.lock"):
        assert "Another run is at work" in project.snakemake(ok=False)
        assert "Another run is at work" in project.run("todolite", "run", "dataset", ok=False)


def test_a_write_that_finds_no_room_loses_nothing(project):
    before = (project / "data/dataset.parquet").read_bytes()
    output = project.run("sh", "-c", "ulimit -f 4; todolite run dataset --force", ok=False)
    assert "The disk is full" in output
    assert "Traceback" not in output
    assert (project / "data/dataset.parquet").read_bytes() == before


def test_a_cut_input_is_named(project):
    for stage, name in {
        "dataset": "data/frames.parquet",
        "export": "models/checkpoint/model.safetensors",
    }.items():
        os.truncate(project / name, 100)
        [message] = project.run("todolite", "run", stage, ok=False).splitlines()
        assert name.removesuffix("/model.safetensors") in message
        assert "Run the pipeline to rebuild it" in message
