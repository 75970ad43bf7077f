"""The code in docs/porting.md, which uses nothing of todolite, gets the library's vectors."""

import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from todolite import Encoder
from todolite.core.normalise import normalise
from todolite.encoder.locating import BUNDLED

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/released/8b5a766/project"
TODOS = [
    ("Milk", "Costco"),
    ("call mom", None),
    ("call mom", " Default  List"),
    ("", "bills"),
    ("\u200b", "\u200b"),
    ("Mom\u2019s \u201ccaf\u00e9\u201d\x1f\uff21\u00ad\ud800 \u2764\ufe0f", "e\u200d\u0301"),
    ("a [SEP] b </s>", "[CLS]"),
    ("pay the rent, " * 40, "buy milk " * 30),
]


@pytest.fixture(scope="module")
def port():
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/porting.md").read_text(), re.S))
    assert "todolite" not in code
    exec(code, names := {})
    return names


def assert_same_vectors(port, folder):
    encode, todos = (
        port["fast_vectors" if Encoder.load(folder).folder.config["kind"] == "fast" else "full_vectors"],
        [*zip(*TODOS, strict=True)],
    )
    found, expected = encode(folder, *todos), Encoder.load(folder).encode(*todos)
    if json.loads((folder / "config.json").read_bytes()).get("precision") == "int8":
        assert (found * expected).sum(1).min() > 0.998  # padding can turn a rounding
        found = np.concatenate([encode(folder, [description], [name]) for description, name in TODOS])
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_it_normalises_each_character_alike(port):
    text = "".join(map(chr, [*range(0x3100), *range(0xFB00, 0x10000), *range(0xD800, sys.maxunicode, 997)]))
    assert port["normalise"](text) == normalise(text)


@pytest.mark.parametrize(
    "name", ["models/encoder", "models/fast", "variants/dan/encoder", "variants/without_facets/encoder"]
)
def test_it_runs_released_models(port, name):
    assert_same_vectors(port, RELEASED / name)


def test_it_runs_the_bundled_model(port):
    assert_same_vectors(port, BUNDLED)


@pytest.mark.parametrize("name", ["encoder", "fast"])
def test_it_follows_the_inbox_rule(port, tmp_path, name):
    folder = shutil.copytree(RELEASED / "models" / name, tmp_path / name)
    config = json.loads((folder / "config.json").read_bytes()) | {"read_inbox": False, "precision": "fp32"}
    (folder / "config.json").write_text(json.dumps(config))
    assert_same_vectors(port, folder)


def test_it_follows_a_template_with_no_end_token(port, tmp_path):
    folder = shutil.copytree(RELEASED / "models/encoder", tmp_path / "encoder")
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    tokenizer["post_processor"]["pair"].pop()
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    assert_same_vectors(port, folder)


@pytest.mark.parametrize("name", ["encoder", "fast"])
def test_it_runs_todays_models(port, smoke, name):
    assert_same_vectors(port, smoke / "models" / name)
