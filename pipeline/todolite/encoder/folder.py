"""The folders that the export and distil stages write."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from todolite.core.errors import TodoliteError
from todolite.encoder.checksums import verify
from todolite.encoder.tokens import TodoTokenizer

FORMAT_VERSION = 3
CONFIG, TOKENIZER, CALIBRATION = "config.json", "tokenizer.json", "calibration.json"
GRAPHS = {"fp32": "model.onnx", "int8": "model_int8.onnx"}
TORCH, DECODERS = "torch", "decoders"
FAST_KIND, WEIGHTS = "fast", "weights.npz"

_OLDER = {"kind": "full", "precision": "fp32", "fingerprint": None, "read_inbox": True}  # where it is silent
_FIX = "Name a project's models/encoder or models/fast, or run the pipeline to build it."


def read_config(folder: Path) -> dict[str, Any]:
    with _explained(folder, CONFIG) as file:
        config = json.loads(file.read_bytes())
        if config["format_version"] > FORMAT_VERSION:
            raise TodoliteError(f"{folder} was exported by a newer todolite. Upgrade todolite.")
        verify(folder, CONFIG)  # after the version, as a newer format may have other checksums
        if missing := {"dimension", "max_tokens", "pad_id", "facets"} - config.keys():
            raise ValueError(f"it lacks {', '.join(sorted(missing))}")
        return _OLDER | config


def read_tokenizer(folder: Path, config: Mapping[str, Any]) -> TodoTokenizer:
    with reading(folder, TOKENIZER) as file:
        return TodoTokenizer.load(file, config["max_tokens"], config["pad_id"], config["read_inbox"])


@contextmanager
def reading(folder: Path, name: str) -> Iterator[Path]:
    """One of the folder's files or subfolders, verified, and with any failure to load it explained."""
    with _explained(folder, name) as path:
        verify(folder, name)
        yield path


@contextmanager
def _explained(folder: Path, name: str) -> Iterator[Path]:
    if not (folder / name).exists():
        verify(folder, name)  # which knows if it was left out
        raise TodoliteError(f"{folder} is not an exported encoder, or an old one: it has no {name}. {_FIX}")
    try:
        yield folder / name
    except TodoliteError:
        raise
    except Exception as error:  # the runtime's and the tokenizer's errors share no base class
        raise TodoliteError(f"{folder / name} is damaged ({error}). {_FIX}") from error
