"""The engine, on stages that it has never heard of."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Semaphore, active_count

import pytest

from todolite import TodoliteError
from todolite.core.memo import Memo
from todolite.engine import caches, stamps, timing
from todolite.engine.caches import cache_name
from todolite.engine.needs import Needs
from todolite.engine.params_file import load_params
from todolite.engine.runner import Run
from todolite.engine.sharing import shared_outputs
from todolite.engine.stage import Stage

OUT, OWN = Path("out.txt"), Path("own.txt")
MODULE = "todolite.core.normalise"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TODOLITE_STAGE_CACHE", str(tmp_path / "shared"))
    Path("params.yaml").write_text("dataset: {seed: 1}")
    OWN.write_text("old")


def stage(meanwhile=lambda: None, **fields):
    def run(job):
        job.draft(OUT).write_text(f"{job.params.dataset.seed} {OWN.read_text()} {time.monotonic_ns()}")
        meanwhile()

    run.__module__ = MODULE
    return Stage(run, (OUT,), sections=("dataset",), **fields)


def result(stage, force=False):
    stage.stamp.unlink(missing_ok=True)
    Run(stage, load_params(), force).whole()
    return OUT.read_text()


def test_a_param_that_changes_under_a_stage_leaves_it_stale():
    edited = stage(lambda: Path("params.yaml").write_text("dataset: {seed: 2}"))
    with pytest.raises(TodoliteError, match="params of normalise changed while it ran"):
        result(edited)
    assert not stamps.matches_stamp(edited, load_params())
    assert result(edited).startswith("2 old")


def test_another_stages_param_may_change():
    assert result(stage(lambda: Path("params.yaml").write_text("dataset: {seed: 1}\ntrain: {seed: 2}")))


def test_a_result_whose_input_changed_under_it_is_not_kept():
    with pytest.raises(TodoliteError, match="user files of normalise changed"):
        result(stage(lambda: OWN.write_text("new"), needs=lambda params: Needs({"own": [OWN]})))
    assert not OUT.exists()


def test_a_result_whose_code_changed_under_it_is_neither_kept_nor_shared(tmp_path, monkeypatch):
    with pytest.raises(TodoliteError, match="code of normalise changed"):
        result(stage(lambda: monkeypatch.setattr(stamps, "PACKAGE", tmp_path), shared=True))
    assert not OUT.exists()
    assert not list(Path("shared").glob("*.sha256"))


def test_a_stage_that_says_nothing_is_heard_from_until_it_ends(monkeypatch):
    beats, threads = Semaphore(0), active_count()
    monkeypatch.setattr(timing, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(
        timing.log, "warning", lambda _, name, seconds: name == "normalise" and beats.release()
    )
    heard = []
    result(stage(lambda: heard.extend(beats.acquire(timeout=60) for _ in range(3))))
    assert heard == [True] * 3 and active_count() == threads


def test_a_shared_result_is_reused_until_it_is_forced_damaged_or_outdated(monkeypatch):
    shared = stage(shared=True)
    seen = [result(shared)]
    assert result(shared) == seen[0]
    seen.append(result(shared, force=True))
    assert result(shared) == seen[1]
    next(Path("shared").glob("*/out.txt")).write_text("cut")
    seen.append(result(shared))
    monkeypatch.setattr(caches, "library_versions", lambda module: {"pyarrow": "99"})
    seen.append(result(shared))
    assert len({*seen, "cut"}) == 5


def test_of_two_projects_at_once_one_builds_and_the_other_waits():
    shared, params = stage(shared=True), load_params()

    def build(drafts):
        drafts.mkdir()
        with shared_outputs(shared, params, stamps.recipe(shared, params), [OUT], drafts, False) as reused:
            if not reused:
                time.sleep(0.2)
                (drafts / OUT).write_text(drafts.name)
        return reused, (drafts / OUT).read_text()

    with ThreadPoolExecutor(2) as pool:
        reused, texts = zip(*pool.map(build, map(Path, "ab")), strict=True)
    assert sorted(reused) == [False, True]
    assert len(set(texts)) == 1


@pytest.mark.parametrize(
    ("module", "edited"),
    [
        ("todolite.stages.transfer", "training/schedule.py"),
        ("todolite.stages.transfer", "readers/tables/delimited.py"),
        ("todolite.studies.variants", "encoder/encoder.py"),
        ("todolite.studies.variants", "store.py"),
        ("todolite.stages.commands", "encoder/full_runtime.py"),
        ("todolite.studies.peers", "training/loop.py"),
    ],
)
def test_a_cache_is_left_behind_with_any_code_that_made_it(module, edited):
    code = stamps.code_hashes(module)
    assert cache_name(module, code) != cache_name(module, code | {edited: "new"})


def test_a_forced_memo_computes_each_value_anew_once():
    Memo("memo").look_up(["a", "b"], lambda keys: [b"old", b"old"])
    forced = Memo("memo", refresh=True)
    assert forced.look_up(["a"], lambda keys: [b"new"]) == [b"new"]
    assert forced.look_up(["a", "b"], lambda keys: [b"newer"]) == [b"new", b"newer"]


def test_a_cache_is_left_behind_with_a_hub_revision_or_a_file():
    snapshots, code = Path("models--some--model/snapshots"), stamps.code_hashes(MODULE)
    names = {cache_name(MODULE, code, each) for each in (snapshots / "abc", snapshots / "def", OWN)}
    OWN.write_text("new")
    assert len({*names, cache_name(MODULE, code, OWN)}) == 4


def test_a_damaged_memo_is_named():
    with pytest.raises(TodoliteError, match=r"own\.txt is damaged"):
        OWN.write_text("no database " * 20)
        Memo(OWN).look_up(["key"], lambda keys: [b"value"])
