import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from todolite import Encoder, TodoliteError, Todos
from todolite.encoder.checksums import CHECKSUMS, write_checksums
from todolite.todos.calibrated import CalibratedEncoder

RELEASED = Path(__file__).parents[1] / "released/8b5a766/project/models"


@pytest.fixture
def models(tmp_path):
    for name in ("encoder", "fast"):
        write_checksums(shutil.copytree(RELEASED / name, tmp_path / name))
    return tmp_path


def flip(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


def search(folder):
    return Todos(["milk"], model=folder).search("milk")


def decode(folder):
    return CalibratedEncoder.load(folder).opening("milk", "costco")


def with_torch(folder):
    from todolite.inference.sentence_module import TodoModule

    return TodoModule.load(str(folder / "torch"))


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("encoder/model.onnx", lambda folder: Encoder.load(folder, precision="fp32")),
        ("encoder/model_int8.onnx", lambda folder: Encoder.load(folder, precision="int8")),
        ("encoder/config.json", Encoder.load),
        ("encoder/tokenizer.json", Encoder.load),
        ("encoder/calibration.json", search),
        ("encoder/decoders/completion.onnx", decode),
        ("encoder/decoders/vocabularies.json", decode),
        pytest.param("encoder/torch/model.safetensors", with_torch, marks=pytest.mark.slow),
        ("fast/weights.npz", Encoder.load),
        ("fast/calibration.json", search),
    ],
)
def test_one_flipped_bit_is_caught_when_its_file_is_used(models, name, use):
    folder = models / name.split("/")[0]
    use(folder)
    flip(models / name)
    with pytest.raises(TodoliteError, match=f"{name} is damaged"):
        use(folder)


@pytest.mark.parametrize("spoil", [flip, Path.unlink])
def test_a_file_that_is_not_used_may_be_damaged_or_left_out(models, spoil):
    folder = models / "encoder"
    for file in [folder / "model_int8.onnx", folder / "README.md", *folder.glob("*/*")]:
        spoil(file)
    expected = Encoder.load(RELEASED / "encoder").encode(["milk"])
    np.testing.assert_array_equal(Encoder.load(folder).encode(["milk"]), expected)
    assert search(folder) == search(RELEASED / "encoder")


def test_a_file_that_was_left_out_is_named_when_it_is_needed(models):
    (models / "encoder/model_int8.onnx").unlink()
    with pytest.raises(TodoliteError, match=r"has no model_int8\.onnx, which this needs"):
        Encoder.load(models / "encoder", precision="int8")


def test_damaged_checksums_do_not_switch_the_check_off(models):
    file = models / "fast" / CHECKSUMS
    for content in (file.read_text().replace("weights", "veights"), "", "[]", '{"crc32": 1}'):
        file.write_text(content)
        with pytest.raises(TodoliteError, match=f"{CHECKSUMS} is damaged"):
            Encoder.load(models / "fast")


@pytest.mark.parametrize("name", ["encoder", "fast"])
def test_the_stages_record_every_file(smoke, name):
    folder = smoke / "models" / name
    files = {file.relative_to(folder).as_posix() for file in folder.rglob("[!.]*") if file.is_file()}
    assert json.loads((folder / CHECKSUMS).read_bytes())["crc32"].keys() == files - {CHECKSUMS}
