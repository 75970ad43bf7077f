import json
import shutil

import numpy as np
import pytest
import torch

from todolite import Encoder, TodoliteError, Todos
from todolite.encoder.folder import read_config, read_tokenizer
from todolite.export.fast.distil import runtime_weights
from todolite.model.config import Blend
from todolite.model.dan import DanEncoder
from todolite.model.vector import TodoVector
from todolite.params import ExportParams, TrainParams
from todolite.readers.registry import read_todos
from todolite.starter.labelled import LABELLED

TODOS = [(todo.description, todo.list_name) for todo in read_todos(LABELLED)][::10]


@pytest.fixture(scope="module")
def fast(smoke):
    return Encoder.load(smoke / "models/fast")


@pytest.mark.parametrize("facets", [{}, {"action": list("abc"), "place": list("de")}])
@pytest.mark.parametrize("with_max", [True, False])
@torch.no_grad()
def test_numpy_gives_the_torch_models_vectors(minilm, tmp_path, facets, with_max):
    torch.manual_seed(0)
    student = DanEncoder(torch.randn(30522, 8), facets, TrainParams(dan_width=16), with_max)
    model = TodoVector(student, Blend(**ExportParams(topic=0.0).model_dump())).eval()
    config = {"format_version": 2, "kind": "fast", "dimension": model.dimension, "facets": facets}
    config |= {"precision": "fp32", "fingerprint": "any"}
    (tmp_path / "config.json").write_text(json.dumps(config | {"max_tokens": 48, "pad_id": 0}))
    shutil.copy(minilm / "tokenizer.json", tmp_path)
    tokenizer, columns = (
        read_tokenizer(tmp_path, read_config(tmp_path)),
        list(zip(*TODOS, ("", "x"), strict=True)),
    )
    expected = model(*map(torch.from_numpy, tokenizer.pad(tokenizer.encode(*columns)))).embedding.numpy()
    np.savez(tmp_path / "weights.npz", **runtime_weights(student, expected))
    np.testing.assert_allclose(Encoder.load(tmp_path).encode(*columns), expected, atol=0.02)


def test_it_is_small_and_needs_only_numpy_and_the_tokenizer(smoke):
    assert sum(file.stat().st_size for file in (smoke / "models/fast").iterdir()) < 20e6
    program = "import sys, todolite; todolite.Encoder.load('models/fast').encode(['a']); print(*sys.modules)"
    loaded = smoke.run("python", "-c", program).split()
    assert {"torch", "onnxruntime", "pyarrow", "scipy", "pydantic", "tqdm"}.isdisjoint(loaded)


def test_its_vectors_are_near_the_full_encoders(smoke, fast):
    columns = list(zip(*TODOS, strict=True))
    own, full = fast.encode(*columns), Encoder.load(smoke / "models/encoder").encode(*columns)
    cosines = (own - own.mean(0)) @ (full - full.mean(0)).T
    assert np.mean(cosines.argmax(1) == np.arange(len(TODOS))) > 0.6


def test_it_reads_lists_and_unseen_words_and_any_text(fast):
    todos = ["milk", "milk", "zorblaxes", "zorblax", "quendle", "", "🥛", "[SEP] " * 500]
    vectors = fast.encode(todos, ["costco", *[None] * 7])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors[1:2], fast.encode([" MILK"]), atol=1e-5)
    assert not np.allclose(vectors[0], vectors[1], atol=1e-3)
    assert vectors[2] @ vectors[3] > vectors[2] @ vectors[4]
    assert fast.encode([]).shape == (0, fast.dimension)


def test_every_command_takes_it(smoke):
    todos = Todos(["milk", "Milk!", "call mom"], ["shop", None, "calls"], model=smoke / "models/fast")
    assert todos.search("mom")["description"][0].as_py() == "call mom"
    assert todos.duplicates()["other_description"].to_pylist() == ["Milk!"]
    assert todos.suggest("milk", min_confidence=0).to_pylist()[0]["suggested_list"] == "shop"
    assert len(todos.group()) == len(todos.predict("intent")) == 3


def test_a_pickle_or_a_cut_file_is_refused(smoke, tmp_path):
    folder = shutil.copytree(smoke / "models/fast", tmp_path / "fast")
    (folder / "weights.npz").write_bytes((folder / "weights.npz").read_bytes()[:-100])
    with pytest.raises(TodoliteError, match="damaged"):
        Encoder.load(folder)
    (folder / "checksums.json").unlink()
    np.savez(folder / "weights.npz", words=np.array([{}], object))
    with pytest.raises(TodoliteError, match="allow_pickle"):
        Encoder.load(folder)
