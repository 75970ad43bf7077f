import hashlib
import json
import re
import shutil
import zipfile
from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from todolite import TodoliteError
from todolite.corpus.public import read_latte
from todolite.resources import public_data
from todolite.resources.download import download
from todolite.resources.hub import pretrained_folder
from todolite.resources.public_data import PUBLIC_FILES, public_file


@pytest.fixture(autouse=True)
def no_pause_before_a_retry(monkeypatch):
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """Stand in for a data set's publisher."""
    served, address = server
    monkeypatch.setenv("TODOLITE_CACHE", str(tmp_path / "cache"))

    def publish(name):
        monkeypatch.setitem(PUBLIC_FILES, name, PUBLIC_FILES[name]._replace(url=f"{address}/{name}"))
        return served / name

    return publish


def test_ms_latte_is_converted_to_votes_and_fetched_once(publish, monkeypatch):
    places = [("public", "vet"), ("home,public", "vet"), ("work", "")]
    record = {
        "ID": "1",
        "TaskTitle": "Ferret Shots",
        "ListTitle": "default list",
        "LocJudgements": [{"Locations": where, "PublicLocations": place} for where, place in places],
        "TimeJudgements": [{"Times": "WE-morning,WD-evening"}, {"Times": "WE-morning"}, {"Times": ""}],
    }
    content = json.dumps([record]).encode()
    (file := publish("ms-latte")).write_bytes(content)
    with pytest.raises(TodoliteError, match="checksum"):
        public_file("ms-latte", None)

    blob = hashlib.sha1(f"blob {len(content)}\0".encode() + content).hexdigest()
    monkeypatch.setattr(public_data, "LATTE_GIT_BLOB", blob)
    public_file("ms-latte", None)
    file.unlink()
    [task] = read_latte(public_file("ms-latte", None))
    assert (task.description, task.list_name, task.locations) == ("ferret shots", "inbox", ["public"])
    assert (task.place_votes, task.time_votes) == ({"vet": 2}, {"WE-morning": 2, "WD-evening": 1})


def test_atomic_is_taken_out_of_its_archive(publish):
    with zipfile.ZipFile(publish("atomic"), "w") as archive:
        archive.writestr("atomic/test.tsv", "no")
        archive.writestr("atomic/train.tsv", "yes")
    assert public_file("atomic", None).read_text() == "yes"


def test_a_missing_or_altered_download_names_the_setting(publish):
    file = publish("landes")
    with pytest.raises(TodoliteError, match=r"HTTPError.*data\.folder"):
        public_file("landes", None)
    file.write_text("something else")
    with pytest.raises(TodoliteError, match="checksum"):
        public_file("landes", None)


def test_a_download_is_tried_again(server, tmp_path, monkeypatch):
    served, address = server
    (served / "a").write_text("whole")
    faults, serve = [503, 500], SimpleHTTPRequestHandler.do_GET
    monkeypatch.setattr(
        SimpleHTTPRequestHandler,
        "do_GET",
        lambda self: self.send_error(faults.pop()) if faults else serve(self),
    )
    assert download(f"{address}/a", tmp_path / "a", "").read_text() == "whole"


@pytest.mark.parametrize("answer", [None, "<html>Sign in</html>"])
def test_a_file_that_cannot_be_had_is_taken_from_where_the_message_says(publish, answer):
    file = publish("atomic")
    if answer:
        file.write_text(answer)
    with pytest.raises(TodoliteError, match=r"drive\.google\.com") as error:
        public_file("atomic", None)
    with zipfile.ZipFile(re.search(r"save it as (.*?), or", str(error.value))[1], "w") as archive:
        archive.writestr("train.tsv", "yes")
    assert public_file("atomic", None).read_text() == "yes"


def test_a_data_folder_may_hold_only_some_of_the_data(publish, tmp_path):
    (own := tmp_path / "mine/landes-2018/todo-dataset.json").parent.mkdir(parents=True)
    own.touch()
    with zipfile.ZipFile(publish("atomic"), "w") as archive:
        archive.writestr("train.tsv", "yes")
    assert public_file("landes", str(tmp_path / "mine")) == own
    assert public_file("atomic", str(tmp_path / "mine")).read_text() == "yes"


def test_pickled_weights_in_a_folder_are_refused(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    (tmp_path / "pytorch_model.bin").write_text("")
    with pytest.raises(TodoliteError, match="safetensors"):
        pretrained_folder(str(tmp_path), "encoder.base")


@pytest.mark.parametrize("was_fetched", [False, True])
def test_a_hub_model_with_sharded_weights_loads(tiny_bert, tmp_path, monkeypatch, was_fetched):
    """An earlier release fetched the shards without their index."""
    from huggingface_hub.utils import filter_repo_objects
    from transformers import AutoModel

    AutoModel.from_pretrained(tiny_bert).save_pretrained(hub := tmp_path / "hub", max_shard_size="1MB")
    (snapshot := tmp_path / "snapshot").mkdir()

    def fetch(name, allow_patterns):
        for file in filter_repo_objects([file.name for file in hub.iterdir()], allow_patterns=allow_patterns):
            shutil.copy(hub / file, snapshot)
        return str(snapshot)

    monkeypatch.setenv("TODOLITE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.snapshot_download", fetch)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda _, name: str(snapshot / name))
    if was_fetched:
        pretrained_folder("some/model", "encoder.base")
        (snapshot / "model.safetensors.index.json").unlink()
    folder = pretrained_folder("some/model", "encoder.base")
    assert len(list(folder.glob("*.safetensors"))) > 1
    assert AutoModel.from_pretrained(folder).config.hidden_size == 16


def test_weights_that_are_cut_short_are_named(minilm, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with (minilm / "model.safetensors").open("rb") as whole:
        (tmp_path / "model.safetensors").write_bytes(whole.read(100_000))
    with pytest.raises(TodoliteError, match=r"model\.safetensors.*cut short"):
        pretrained_folder(str(tmp_path), "encoder.base")


def test_a_download_that_is_cut_short_is_not_kept(server, tmp_path, monkeypatch):
    served, address = server
    (served / "part.gz").write_bytes(bytes(1000))
    monkeypatch.setattr(SimpleHTTPRequestHandler, "copyfile", lambda _, source, to: to.write(source.read(10)))
    with pytest.raises(TodoliteError, match=r"Cannot download .*part\.gz"):
        download(f"{address}/part.gz", tmp_path / "kept/part.gz", "Try again.")
    assert list((tmp_path / "kept").iterdir()) == []
