import json
import shutil

import numpy as np
import pytest

from todolite import Encoder, TodoliteError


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
    for lists in (None, [None], [""], [float("nan")]):
        np.testing.assert_array_equal(encoder.encode(["milk"], lists), expected)
    assert encoder.encode([]).shape == (0, encoder.dimension)


def test_wrong_arguments_are_refused(encoder):
    with pytest.raises(TypeError, match="lists of texts"):
        encoder.encode("milk")
    with pytest.raises(ValueError, match="one each"):
        encoder.encode(["milk", "eggs"], ["costco"])


def test_encoding_imports_no_torch(smoke):
    program = (
        "import sys, todolite; todolite.Encoder.load('models/encoder').encode(['a']); print(*sys.modules)"
    )
    assert "torch" not in smoke.run("python", "-c", program).split()


def test_a_folder_that_cannot_be_used_says_why(smoke, tmp_path):
    with pytest.raises(TodoliteError, match="not an exported encoder"):
        Encoder.load(tmp_path)
    folder = shutil.copytree(smoke / "models/encoder", tmp_path / "encoder")
    (folder / "model.onnx").write_bytes(b"cut short")
    with pytest.raises(TodoliteError, match="damaged"):
        Encoder.load(folder)
    (folder / "config.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(TodoliteError, match="newer todolite"):
        Encoder.load(folder)
