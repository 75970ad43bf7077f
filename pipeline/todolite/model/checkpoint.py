"""The checkpoint folder: the weights of the whole model, and what it takes to rebuild its parts."""

import json
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.dan import DanEncoder
from todolite.model.extractor import IntentEncoder, TodoEncoder
from todolite.model.heads import Decoder
from todolite.model.lite import Lite
from todolite.model.vector import TodoVector
from todolite.params import TrainParams

FORMAT_VERSION = 2
WEIGHTS, TOKENIZER, CARD = "model.safetensors", "tokenizer.json", "checkpoint.json"


def save_checkpoint(
    folder: Path, model: Lite | TodoVector, tokenizer: TodoTokenizer, card: dict[str, Any]
) -> None:
    folder.mkdir(exist_ok=True)
    save_file(
        {name: tensor.cpu().contiguous() for name, tensor in model.state_dict().items()}, folder / WEIGHTS
    )
    if isinstance(model.encoder, IntentEncoder):
        model.encoder.transformer.config.save_pretrained(folder)
    tokenizer.save(folder / TOKENIZER)
    (folder / CARD).write_text(json.dumps({"format_version": FORMAT_VERSION, **card}, indent=1))


def read_card(folder: Path) -> dict[str, Any]:
    return json.loads((folder / CARD).read_text())


def load_intent_encoder(folder: Path) -> tuple[TodoEncoder, dict[str, Any]]:
    card, weights = read_card(folder), load_file(folder / WEIGHTS)
    encoder: TodoEncoder
    if (params := TrainParams(**card["train"])).architecture == "dan":
        encoder = DanEncoder(weights["encoder.word_embeddings.weight"], card["facets"], params)
    else:
        transformer = AutoModel.from_config(AutoConfig.from_pretrained(folder), attn_implementation="eager")
        encoder = IntentEncoder(transformer, card["facets"], params)
    encoder.load_state_dict({name: weights[f"encoder.{name}"] for name in encoder.state_dict()})
    return encoder.eval(), card


def load_decoders(folder: Path) -> dict[str, Decoder]:
    weights, decoders = load_file(folder / WEIGHTS), {}
    for task in sorted({name.split(".")[1] for name in weights if name.startswith("decoders.")}):
        prefix = f"decoders.{task}."
        decoder = Decoder(len(weights[f"{prefix}query.weight"]), weights[f"{prefix}vocabulary"], dropout=0)
        decoder.load_state_dict({name: weights[prefix + name] for name in decoder.state_dict()})
        decoders[task] = decoder.eval()
    return decoders


def load_tokenizer(folder: Path, card: dict[str, Any]) -> TodoTokenizer:
    read_inbox = TrainParams(**card["train"]).read_inbox
    return TodoTokenizer.load(folder / TOKENIZER, card["max_tokens"], card["pad_id"], read_inbox)
