"""A loaded model answers as it did, whatever then happens to its folder."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from todolite import Encoder, TodoliteError, Todos
from todolite.encoder import full_runtime
from todolite.todos.calibrated import CalibratedEncoder

RELEASED = Path(__file__).parents[1] / "released/8b5a766/project"
TODOS = ["milk", "eggs", "pay rent", "call mom"], ["costco", "costco", "bills", None]


@pytest.fixture
def models(tmp_path):
    for name in ("encoder", "fast"):
        shutil.copytree(RELEASED / "models" / name, tmp_path / "models" / name)
    shutil.copy(RELEASED / "models/probes.json", tmp_path / "models")
    return tmp_path / "models"


@pytest.fixture
def gpu(monkeypatch):
    """A GPU that is really the CPU, under torch."""
    from todolite.model import runtime

    run = runtime.torch_runner
    monkeypatch.setattr(runtime, "torch_runner", lambda folder, device: run(folder, "cpu"))
    monkeypatch.setattr(full_runtime, "has_driver", lambda: True)
    monkeypatch.setattr(full_runtime, "usable_gpus", lambda: iter([0]))


def overwrite(models):
    """In place, as `cp` does."""
    for file in models.rglob("*.*"):
        file.write_bytes(b"{}")


def answers(encoder):
    todos, model = Todos(*TODOS, model=encoder), CalibratedEncoder(encoder)
    tables = todos.search("food"), todos.suggest("bread"), todos.group("topic"), todos.predict()
    return [table.to_pylist() for table in tables], model.opening("milk", "costco"), encoder.runtime.identity


@pytest.mark.parametrize("name", ["encoder", "fast"])
@pytest.mark.parametrize("change", [overwrite, shutil.rmtree])
def test_the_commands_use_the_files_that_were_there_at_loading(models, name, change):
    encoder = Encoder.load(models / name)
    change(models)
    assert answers(encoder) == answers(Encoder.load(RELEASED / "models" / name))


def test_a_folder_that_is_replaced_while_it_loads_is_refused(models, monkeypatch):
    def replace_and_open(file, open_graph=full_runtime.open_graph):
        shutil.copytree(RELEASED / "variants/without_facets/encoder", file.parent, dirs_exist_ok=True)
        return open_graph(file)

    monkeypatch.setattr(full_runtime, "open_graph", replace_and_open)
    with pytest.raises(TodoliteError, match="has changed since"):
        Encoder.load(models / "encoder")


@pytest.mark.slow
def test_a_gpu_never_gets_a_later_models_weights(models, gpu, caplog, monkeypatch):
    monkeypatch.setattr("todolite.encoder.encoder.BULK", 1)
    auto, cuda, cpu = (Encoder.load(models / "encoder", device=each) for each in ("auto", "cuda", "cpu"))
    shutil.copytree(RELEASED / "variants/without_facets/encoder", models / "encoder", dirs_exist_ok=True)
    np.testing.assert_array_equal(auto.encode(*TODOS), cpu.encode(*TODOS))
    assert "on the CPU" in caplog.text
    with pytest.raises(TodoliteError, match="has changed since"):
        cuda.encode(*TODOS)


@pytest.mark.slow
@pytest.mark.parametrize(("is_bulk", "precision"), [(False, "int8"), (True, "fp32")])
def test_the_identity_names_the_precision_that_was_used(models, gpu, is_bulk, precision):
    folder = models / "encoder"
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"precision": "int8"}))
    model = Encoder.load(folder)
    model.runtime.choose_device(is_bulk)
    assert model.runtime.identity == f"{precision} {config['fingerprint']}"
    expected = Encoder.load(folder, precision=precision, device="cpu").encode(*TODOS)
    np.testing.assert_allclose(model.encode(*TODOS), expected, atol=1e-5)
    assert model.runtime.identity in Encoder.load(folder).runtime.stand_ins
