import json
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from todolite import Encoder, TodoliteError
from todolite.model.runtime import torch_runner
from todolite.readers.registry import read_todos
from todolite.starter.labelled import LABELLED


@pytest.fixture(scope="module")
def encoder(smoke):
    return Encoder.load(smoke / "models/encoder")


def test_a_vector_depends_on_its_own_to_do_alone(encoder):
    todos = ["call the bank about the mortgage " * 40, "milk", "", "  MILK", "milk"]
    vectors = encoder.encode(todos, [None, "costco", "", "Costco", "to paint"])
    assert (vectors.shape, vectors.dtype) == ((5, encoder.dimension), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors[[1, 3]], encoder.encode(["milk"] * 2, ["costco"] * 2), atol=1e-5)
    assert not np.allclose(vectors[1], vectors[4], atol=1e-3)


def test_no_list_means_the_inbox(encoder):
    expected = encoder.encode(["milk"], ["inbox"])
    for lists in (None, [None], [""], [float("nan")], [pd.NA], pd.Series([pd.NaT]), pa.nulls(1)):
        np.testing.assert_array_equal(encoder.encode(pd.Series(["milk"], [7]), lists), expected)
    assert encoder.encode([]).shape == (0, encoder.dimension)


def test_wrong_arguments_are_refused(encoder):
    with pytest.raises(TypeError, match="lists of texts"):
        encoder.encode("milk")
    with pytest.raises(ValueError, match="one each"):
        encoder.encode(["milk", "eggs"], ["costco"])
    with pytest.raises(TypeError, match="none missing"):
        encoder.encode(pd.Series(["milk", None]))
    columns = {"title": ["milk"]}
    for table in (columns, pd.DataFrame(columns), pa.table(columns)):
        with pytest.raises(TypeError, match=f"a whole {type(table).__name__}"):
            encoder.encode(table)


def test_using_an_encoder_imports_neither_torch_nor_pandas(smoke):
    program = (
        "import sys, todolite; todolite.Encoder.load('models/encoder').encode(['a']);"
        "t = todolite.Todos(['milk', 'buy milk'], ['shop', None]);"
        "t.search('a'), t.duplicates(), t.suggest(), t.group(), t.predict(); print(*sys.modules)"
    )
    assert {"torch", "sklearn", "pandas"}.isdisjoint(smoke.run("python", "-c", program).split())


def test_every_runtime_gives_the_same_vectors(smoke, encoder, tmp_path):
    from sentence_transformers import SentenceTransformer

    folder = smoke / "models/encoder"
    todos = [(todo.description, todo.list_name) for todo in read_todos(LABELLED)][::20]
    exact = Encoder.load(folder, precision="fp32").encode(*zip(*todos, strict=True))
    cosines = (encoder.encode(*zip(*todos, strict=True)) * exact).sum(1)
    assert 0.99 < cosines.mean() < 0.99999, "int8 is the default, and is close"

    inputs = encoder.runtime.tokenizer.batches(todos[:1], 256)
    on_torch = torch_runner(folder / "torch", "cpu")(next(inputs)[1])
    np.testing.assert_allclose(on_torch, exact[:1], atol=1e-4)

    model = SentenceTransformer(str(folder), trust_remote_code=True, device="cpu")
    np.testing.assert_allclose(model.encode(list(map("\t".join, todos))), exact, atol=1e-4)
    model.save(str(tmp_path), create_model_card=False)
    again = SentenceTransformer(str(tmp_path), trust_remote_code=True, device="cpu")
    np.testing.assert_allclose(again.encode(todos[:2]), exact[:2], atol=1e-4)


@pytest.mark.skipif(shutil.which("nvidia-smi") is None, reason="needs a GPU")
def test_a_gpu_gives_the_same_vectors(smoke):
    cpu, gpu = (
        Encoder.load(smoke / "models/encoder", precision="fp32", device=each) for each in ("cpu", "cuda")
    )
    np.testing.assert_allclose(gpu.encode(["milk", "call mom"]), cpu.encode(["milk", "call mom"]), atol=1e-3)


def test_a_folder_that_cannot_be_used_says_why(smoke, tmp_path):
    with pytest.raises(TodoliteError, match="not an exported encoder"):
        Encoder.load(tmp_path)
    folder = shutil.copytree(
        smoke / "models/encoder", tmp_path / "encoder", ignore=lambda *_: ["torch", "decoders", "model.onnx"]
    )
    (folder / "model_int8.onnx").write_bytes(b"cut short")
    with pytest.raises(TodoliteError, match="damaged"):
        Encoder.load(folder)
    for version, message in {1: "too old a todolite", 99: "a newer todolite"}.items():
        (folder / "config.json").write_text(json.dumps({"format_version": version}))
        with pytest.raises(TodoliteError, match=message):
            Encoder.load(folder)
