"""Turn a checkpoint into the folder that `Encoder` loads."""

import hashlib
import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from todolite.core.errors import TodoliteError
from todolite.encoder.encoder import Encoder
from todolite.encoder.folder import (
    COMPLETION_DECODER,
    CONFIG,
    DECODERS,
    FORMAT_VERSION,
    GRAPHS,
    TOKENIZER,
    TORCH,
    VOCABULARIES,
)
from todolite.encoder.full_runtime import CPU_BATCH_TOKENS
from todolite.encoder.tokens import Inputs
from todolite.export.quantise import quantise
from todolite.model import checkpoint
from todolite.model.config import Blend
from todolite.model.heads import NextToken
from todolite.model.vector import Outputs, TodoVector
from todolite.params import ExportParams
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.validation import VALIDATION_USERS

MIN_INT8_COSINE = 0.98  # to the fp32 vector, on average
SENTENCE_MODULE = "todolite.inference.sentence_module.TodoModule"
CHECK = [("eggs", "groceries"), ("send the signed lease back to the landlord", "today"), ("rent", "bills")]


def export_encoder(source: Path, params: ExportParams, folder: Path) -> None:
    (encoder, trained), blend = checkpoint.load_intent_encoder(source), Blend(**params.model_dump())
    model, tokenizer = TodoVector(encoder, blend).eval(), checkpoint.load_tokenizer(source, trained)
    folder.mkdir()
    tokenizer.save(folder / TOKENIZER)

    check = tuple(map(torch.from_numpy, tokenizer.pad(tokenizer.encode(*zip(*CHECK, strict=True)))))
    axes = dict.fromkeys([*Inputs._fields, *Outputs._fields], ("batch", "tokens"))
    _trace(model, check, axes | dict.fromkeys(["embedding", "intent"], ("batch",)), folder / GRAPHS["fp32"])
    samples = todos_of(read_users(VALIDATION_USERS))[::4]  # which set the scales of int8
    batches = (inputs for _, inputs in tokenizer.batches(samples, CPU_BATCH_TOKENS))
    quantise(folder / GRAPHS["fp32"], batches, folder / GRAPHS["int8"])

    checkpoint.save_checkpoint(folder / TORCH, model, tokenizer, trained.model_copy(update={"export": blend}))
    _write_json(folder / "modules.json", [{"idx": 0, "name": "0", "path": TORCH, "type": SENTENCE_MODULE}])
    config = {
        "format_version": FORMAT_VERSION,
        "fingerprint": hashlib.sha256((folder / GRAPHS["fp32"]).read_bytes()).hexdigest(),
        "precision": params.precision,
        "dimension": model.dimension,
        **trained.model_dump(include={"base", "max_tokens", "pad_id"}),
        "read_inbox": trained.train.read_inbox,
        "facets": {facet: values for facet, values in trained.facets.items() if blend.weight_of(facet)},
    }
    _write_json(folder / CONFIG, config)
    model_card = Path(__file__).with_name("model_card.md").read_text()
    (folder / "README.md").write_text(model_card.format(**config, examples=trained.examples))

    with torch.no_grad():
        _check_parity(folder, model(*check).embedding.numpy(), config)


def export_decoder(source: Path, folder: Path) -> None:
    """Add the completion decoder to an exported encoder, with the ids of the tokens that it can write."""
    (folder / DECODERS).mkdir()
    vocabularies = {}
    if decoder := checkpoint.load_decoder(source, "completion"):
        embeddings = checkpoint.load_intent_encoder(source)[0].word_embeddings.weight
        width, vocabularies = embeddings.shape[1], {"completion": decoder.vocabulary.tolist()}
        example = torch.zeros(1, width), torch.zeros(1, 5, width), torch.zeros(2, 3, dtype=torch.long)
        axes = {"intent": (), "states": ("one", "tokens"), "written": ("texts", "length"), "next": ("texts",)}
        _trace(NextToken(decoder, embeddings).eval(), example, axes, folder / COMPLETION_DECODER)
    (folder / VOCABULARIES).write_text(json.dumps(vocabularies))


def _trace(
    model: nn.Module, example: tuple[Tensor, ...], axes: Mapping[str, Sequence[str]], file: Path
) -> None:
    """`axes` names the inputs and then the outputs, each with its first axes, which vary."""
    with warnings.catch_warnings(action="ignore"):  # about tracing, whose result is checked
        torch.onnx.export(
            model,
            example,
            file,
            input_names=list(axes)[: len(example)],
            output_names=list(axes)[len(example) :],
            dynamic_axes={name: dict(enumerate(each)) for name, each in axes.items()},
            dynamo=False,
        )


def _check_parity(folder: Path, expected: np.ndarray, config: Mapping[str, Any]) -> None:
    todos, base = list(zip(*CHECK, strict=True)), config["base"]
    if not np.allclose(Encoder.load(folder, precision="fp32").encode(*todos), expected, atol=1e-4):
        raise TodoliteError(f"{base} does not export faithfully to ONNX. Change `encoder.base`.")
    if (Encoder.load(folder).encode(*todos) * expected).sum(1).mean() < MIN_INT8_COSINE:
        raise TodoliteError(f"{base} loses too much in int8. Set `export.precision` to fp32 in params.yaml.")


def _write_json(file: Path, value: object) -> None:
    file.write_text(json.dumps(value, indent=1))
