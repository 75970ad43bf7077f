import json
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock
from ruamel.yaml import YAML

from todolite.params import MINILM, ParseParams
from todolite.resources.hub import pretrained_folder
from todolite.resources.language import spacy_model, use_nltk_corpora
from todolite.syntax.ngrams import SCHEMA
from todolite.syntax.parse.analysis import parse_texts
from todolite.syntax.tagger import Tagger

# Two workers share the cores, and threads that spin while they wait would starve each other.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
# These come late, because on a fresh machine they wait for NLTK's corpora.
NEED_DOWNLOADS = ("labels", "syntax", "workflow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker builds the smoke project. The other runs the tests that need none. Both share the rest."""
    items.sort(key=lambda item: ("smoke" in item.fixturenames, item.path.parent.name in NEED_DOWNLOADS))
    for item in items:
        if {"smoke", "first_toy", "paper"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "smoke" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("smoke"))
        elif "first_toy" not in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("quick"))


@pytest.fixture(scope="session", autouse=True)
def own_stage_cache(tmp_path_factory, worker_id):
    """The tests neither reuse the user's shared stages nor add to them."""
    own = tmp_path_factory.getbasetemp()
    os.environ["TODOLITE_STAGE_CACHE"] = str((own if worker_id == "master" else own.parent) / "stages")


class Project:
    """A project folder, driven from the shell as a user would."""

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def __truediv__(self, name):
        return self.folder / name

    def run(self, *command, ok=True):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout

    def snakemake(self, *arguments, ok=True):
        return self.run("snakemake", "--cores", "all", *arguments, ok=ok)

    def computed(self, tool, *targets):
        """The stages that really did their work."""
        output = self.snakemake(*targets) if tool == "snakemake" else self.run("dvc", "repro", *targets)
        return set(re.findall(r"(\w+) finished in \d+ s", output))

    def planned(self, *targets):
        """The rules that Snakemake would run."""
        return set(re.findall(r"rule (\w+):", self.snakemake(*targets, "--dry-run"))) - {"all"}

    def assert_both_tools_are_done(self):
        assert self.planned() == set()
        assert "up to date" in self.run("dvc", "status")

    def set(self, **sections):
        yaml = YAML()
        params = yaml.load(self / "params.yaml")
        for section, settings in sections.items():
            params[section].update(settings)
        yaml.dump(params, self / "params.yaml")


@pytest.fixture(scope="session")
def project_in():
    """Drive any folder as a project."""
    return Project


@pytest.fixture
def folder(tmp_path):
    """An empty folder to run commands in."""
    (tmp_path / "my project").mkdir()
    return Project(tmp_path / "my project")


@pytest.fixture(scope="session")
def smoke(tmp_path_factory, worker_id):
    """The smoke preset in a git repository, started by DVC and finished by Snakemake. Do not change it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    project, record = Project(shared / "smoke"), shared / "smoke.json"
    with FileLock(shared / "smoke.lock"):
        if not record.exists():
            project.folder.mkdir()
            project.run("todolite", "init", ".", "--preset", "smoke")
            record.write_text(json.dumps([[*project.computed("dvc", "completions")], project.snakemake()]))
    by_dvc, project.output = json.loads(record.read_text())
    project.by_dvc = set(by_dvc)
    return project


@pytest.fixture
def project(smoke, folder):
    """A finished project to change."""
    shutil.copytree(smoke.folder, folder.folder, symlinks=True, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def minilm():
    return pretrained_folder(MINILM, "encoder.base")


@pytest.fixture(scope="session")
def tiny_bert(minilm, tmp_path_factory):
    import torch
    from transformers import AutoTokenizer, BertConfig, BertModel

    base = tmp_path_factory.mktemp("base")
    torch.manual_seed(0)
    config = BertConfig(hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16)
    BertModel(config).save_pretrained(base)
    AutoTokenizer.from_pretrained(minilm).save_pretrained(base)
    return base


@pytest.fixture
def server(tmp_path):
    """A loopback web server: the folder that it serves, and its address."""
    (served := tmp_path / "served").mkdir()
    httpd = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    threading.Thread(target=httpd.serve_forever, daemon=True).start()
    yield served, f"http://127.0.0.1:{httpd.server_port}"
    httpd.shutdown()
    httpd.server_close()


@pytest.fixture(scope="session")
def parse():
    """Parse texts with the small spaCy model and no n-gram counts."""
    use_nltk_corpora("wordnet")
    tagger, no_counts = Tagger(spacy_model("en_core_web_sm")), SCHEMA.empty_table()
    return lambda texts, **settings: parse_texts(texts, tagger, no_counts, ParseParams(**settings))
