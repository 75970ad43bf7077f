"""A model named by a hub id, from a stand-in for the hub on loopback."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants

from todolite import Encoder, TodoliteError, Todos

MODELS = Path(__file__).parents[1] / "released/8b5a766/project/models"
COMMIT = "a" * 40


def files_of(folder):
    own = {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    return own | {"probes.json": (MODELS / "probes.json").read_bytes(), "extra.pkl": b"never fetched"}


REPOSITORIES = {
    "acme/todo-fast": files_of(MODELS / "fast"),
    "acme/todo-full": files_of(MODELS / "encoder"),
    "acme/bert": {"config.json": b'{"model_type": "bert"}', "model.safetensors": b"large"},
}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(path := self.path.partition("?")[0])
        owner, name, *rest = path.removeprefix("/api/models").strip("/").split("/")
        if (files := REPOSITORIES.get(f"{owner}/{name}")) is None:
            return self.reply(b"{}", 404, {"X-Error-Code": "RepoNotFound"})
        if rest[:1] == ["resolve"]:
            return self.reply(files["/".join(rest[2:])])
        listed = [
            {"type": "file", "path": each, "rfilename": each, "size": len(content), "oid": self.tag(content)}
            for each, content in files.items()
        ]
        about = {"id": f"{owner}/{name}", "sha": COMMIT, "siblings": listed}
        self.reply(json.dumps(listed if rest[:1] == ["tree"] else about).encode())

    do_HEAD = do_GET

    def tag(self, content):
        return hashlib.sha1(content).hexdigest()

    def reply(self, content, status=200, headers=None):
        self.send_response(status)
        usual = {"Content-Length": len(content), "ETag": self.tag(content), "X-Repo-Commit": COMMIT}
        for header in (usual | (headers or {})).items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, address = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.chdir(tmp_path)
        yield server
        server.shutdown()


@pytest.mark.parametrize(("name", "folder"), [("acme/todo-fast", "fast"), ("hf://acme/todo-full", "encoder")])
def test_a_published_model_gives_its_folders_answers_and_then_works_offline(hub, monkeypatch, name, folder):
    expected = Encoder.load(MODELS / folder).encode(["milk"])
    np.testing.assert_array_equal(Encoder.load(name).encode(["milk"]), expected)
    assert hub.asked and not any("extra.pkl" in path for path in hub.asked)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert Todos(["milk"], model=name).predict() == Todos(["milk"], model=MODELS / folder).predict()


@pytest.mark.parametrize(
    "name",
    [
        *["models/encoder", "modles/fast", "here/fast", "missing", "./acme/todo-fast", "../acme/todo-fast"],
        *["/acme/todo-fast", "acme/todo-fast/", "mine/models/fast", "~/fast", Path("acme/todo-fast")],
    ],
)
def test_a_missing_path_is_an_error_and_sends_no_request(hub, name):
    Path("here").mkdir()
    with pytest.raises(TodoliteError, match="not an exported encoder"):
        Encoder.load(name)
    assert not hub.asked


def test_an_unknown_id_and_another_kind_of_model_are_refused(hub):
    with pytest.raises(TodoliteError, match="no folder acme/nothing, and the Hugging Face hub did not"):
        Encoder.load("acme/nothing")
    with pytest.raises(TodoliteError, match="acme/bert on the Hugging Face hub is not a todolite encoder"):
        Encoder.load("acme/bert")
    assert not any("safetensors" in path for path in hub.asked)
