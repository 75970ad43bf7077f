"""The folders that the export and distil stages write."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from todolite.core.errors import TodoliteError
from todolite.encoder.checksums import verify
from todolite.encoder.tokens import TodoTokenizer

OLDEST_FORMAT, FORMAT_VERSION = 2, 3
CONFIG, TOKENIZER, CALIBRATION = "config.json", "tokenizer.json", "calibration.json"
GRAPHS = {"fp32": "model.onnx", "int8": "model_int8.onnx"}
TORCH, DECODERS = "torch", "decoders"
VOCABULARIES, COMPLETION_DECODER = f"{DECODERS}/vocabularies.json", f"{DECODERS}/completion.onnx"
TRAINED_ON = "trained_on.bits"  # only in a model that learnt from its user's lists
FAST_KIND, WEIGHTS = "fast", "weights.npz"
PROBES = "probes.json"  # in the folder, or else beside it

_DEFAULTS = {"kind": "full", "read_inbox": True}
_NEEDED = {"dimension", "max_tokens", "pad_id", "facets", "precision", "fingerprint"}
_FIX = "Name a project's models/encoder or models/fast, or run the pipeline to build it."


def read_config(folder: Path) -> dict[str, Any]:
    with explained(file := _existing(folder, CONFIG)):
        config = json.loads(file.read_bytes())
        if config["format_version"] > FORMAT_VERSION:
            raise TodoliteError(f"{folder} was exported by a newer todolite. Upgrade todolite.")
        if config["format_version"] < OLDEST_FORMAT:
            raise TodoliteError(f"{folder} was exported by too old a todolite. {_FIX}")
        verify(folder, CONFIG)  # after the version, as a newer format may have other checksums
        if missing := _NEEDED - config.keys():
            raise ValueError(f"it lacks {', '.join(sorted(missing))}")
        return _DEFAULTS | config


def read_tokenizer(folder: Path, config: Mapping[str, Any]) -> TodoTokenizer:
    with reading(folder, TOKENIZER) as file:
        return TodoTokenizer.load(file, config["max_tokens"], config["pad_id"], config["read_inbox"])


@contextmanager
def reading(folder: Path, name: str) -> Iterator[Path]:
    """One of the folder's files or subfolders, verified, and with any failure to load it explained."""
    with explained(path := _existing(folder, name)):
        verify(folder, name)
        yield path


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Report any failure to load a model's file as its damage."""
    try:
        yield
    except TodoliteError:
        raise
    except Exception as error:  # the runtime's and the tokenizer's errors share no base class
        raise TodoliteError(f"{path} is damaged ({error}). {_FIX}") from error


def _existing(folder: Path, name: str) -> Path:
    if not (folder / name).exists():
        verify(folder, name)  # which knows if it was left out
        raise TodoliteError(
            f"{folder} is not an exported encoder, or only part of one: it has no {name}. {_FIX}"
        )
    return folder / name
