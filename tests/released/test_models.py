"""A release's models open whole, and give the same vectors."""

import json
import pickle
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

from todolite import Encoder, TodoliteError, Todos
from todolite.encoder.folder import COMPLETION_DECODER, DECODERS, TORCH
from todolite.encoder.onnx_runtime import open_graph
from todolite.export.full import export_decoder, export_encoder
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.framenet.identifier import FrameIdentifier, Target
from todolite.model.config import CheckpointConfig
from todolite.params import CommonsenseParams, ExportParams

FOLDERS = ["models/encoder", "models/fast"]
MIN_INT8_COSINE = 0.98

first_release = pytest.mark.parametrize("release", ["8b5a766"])
second_release = pytest.mark.parametrize("release", ["497bd88"])


@pytest.fixture
def vectors(answers):
    """Some to-dos, and each folder's fp32 vectors of them."""
    old = answers("vectors")
    return old["todos"], {Path(name): np.array(each["fp32"]) for name, each in old["folders"].items()}


def full(folders):
    return {folder: each for folder, each in folders.items() if folder.name == "encoder"}.items()


def assert_gives(folder, todos, expected):
    exact, rounded = (Encoder.load(folder, precision=each, device="cpu") for each in ("fp32", "int8"))
    given = exact.encode(*todos)
    assert (given.dtype, given.shape[1]) == (np.float32, exact.dimension)
    np.testing.assert_allclose(given, expected, atol=1e-4)
    assert (rounded.encode(*todos) * expected).sum(1).min() > MIN_INT8_COSINE


def test_a_folder_gives_the_same_vectors(vectors):
    todos, folders = vectors
    for folder, expected in folders.items():
        assert_gives(folder, todos, expected)


def test_sentence_transformers_loads_the_folder(vectors):
    from sentence_transformers import SentenceTransformer

    todos, folders = vectors
    texts = [f"{description}\t{name or ''}" for description, name in zip(*todos, strict=True)]
    for folder, expected in full(folders):
        given = SentenceTransformer(str(folder), trust_remote_code=True, device="cpu").encode(texts)
        np.testing.assert_allclose(given, expected, atol=1e-4)


def test_a_checkpoint_exports_to_the_same_vectors(vectors):
    todos, folders = vectors
    for folder, expected in full(folders):
        params = ExportParams(**CheckpointConfig.load(folder / TORCH).export.model_dump())
        export_encoder(folder.with_name("checkpoint"), params, folder.with_name("again"))
        assert_gives(folder.with_name("again"), todos, expected)


def test_a_checkpoint_exports_to_the_same_decoder(tmp_path):
    export_decoder(Path("models/checkpoint"), tmp_path)
    assert {file.stem for file in (tmp_path / DECODERS).iterdir()} == {"completion", "vocabularies"}
    intent, states = Encoder.load("models/encoder").runtime.intent_and_states("eggs", "groceries")
    inputs = {"intent": intent, "states": states, "written": np.array([[0, 2]])}
    graphs = (open_graph(folder / COMPLETION_DECODER) for folder in (Path("models/encoder"), tmp_path))
    np.testing.assert_allclose(*(graph.run(None, inputs)[0] for graph in graphs), atol=1e-4)


@second_release
@pytest.mark.parametrize(
    ("change", "message"), [({"format_version": 99}, "newer todolite"), ({"train": {}}, "damaged")]
)
def test_a_checkpoint_that_cannot_be_read_is_refused(change, message):
    file = Path("models/checkpoint/checkpoint.json")
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change))
    with pytest.raises(TodoliteError, match=message):
        export_encoder(file.parent, ExportParams(), Path("again"))


@pytest.mark.parametrize("model", FOLDERS)
def test_every_job_runs_on_a_folder(model):
    todos = Todos.read("todos.csv", model=model)
    assert "milk" in todos.search("milk")["description"][0].as_py()
    assert "buy milk!" in map(str, todos.duplicates().to_pylist()[0].values())
    assert len(todos.suggest()) > 0
    assert len(todos.group()) == len(todos.predict()) == len(todos)


@second_release
def test_the_probes_predict_the_same_labels(answers):
    rows = Todos.read("todos.csv", model="models/encoder").predict().to_pylist()
    for row, old in zip(rows, answers("probes"), strict=True):
        assert {name: row[name] for name in old} == pytest.approx(old, abs=1e-3)


@first_release
def test_embed_writes_the_same_file(todolite):
    todolite("embed", "todos.csv", "-o", "again.parquet")
    old = pq.read_table("embedded.parquet")
    new = pq.read_table("again.parquet", columns=old.column_names)
    assert new.schema == old.schema
    assert new.drop_columns("embedding") == old.drop_columns("embedding")
    np.testing.assert_allclose(*(each["embedding"].to_pylist() for each in (new, old)), atol=1e-4)


@first_release
def test_the_teacher_writes_the_tuples_that_it_was_trained_on(answers):
    old, teacher = answers("teacher"), Teacher(Path("models/teacher"))
    beams = teacher.answer([tuple(each["question"]) for each in old], 3, CommonsenseParams())
    assert [best.text for best, *_ in beams] == [each["text"] for each in old]


@first_release
def test_the_frame_model_ranks_the_same_frames(answers):
    old, identifier = answers("frames"), FrameIdentifier.load(Path("models/frames"), Path("frame_encoder"))
    assert identifier.rank([Target(*each) for each in old["targets"]]) == old["ranked"]


@pytest.mark.parametrize("model", FOLDERS)
def test_an_encoder_can_be_sent_to_another_process(model, monkeypatch):
    encoder = Encoder.load(model, precision="fp32", device="cpu")
    monkeypatch.chdir("/")
    sent = pickle.loads(pickle.dumps(encoder))
    assert (sent.encode(["eggs"]) == encoder.encode(["eggs"])).all()


@first_release
def test_a_pickle_is_small_and_knows_when_its_folder_has_changed():
    stored, config = pickle.dumps(Encoder.load("models/encoder")), Path("models/encoder/config.json")
    assert len(stored) < 1000
    config.write_text(json.dumps(json.loads(config.read_text()) | {"fingerprint": "another"}))
    with pytest.raises(TodoliteError, match="another encoder"):
        pickle.loads(stored)
