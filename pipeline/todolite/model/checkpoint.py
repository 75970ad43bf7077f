"""The checkpoint folder: the weights of the whole model, and what it takes to rebuild its parts."""

from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoConfig, AutoModel

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.config import CheckpointConfig
from todolite.model.dan import DanEncoder
from todolite.model.extractor import IntentEncoder, TodoEncoder
from todolite.model.heads import Decoder

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"


def save_checkpoint(
    folder: Path, model: nn.Module, tokenizer: TodoTokenizer, config: CheckpointConfig
) -> None:
    """`model` holds a to-do encoder as its `encoder`."""
    folder.mkdir(exist_ok=True)
    save_file({name: each.cpu().contiguous() for name, each in model.state_dict().items()}, folder / WEIGHTS)
    if isinstance(model.encoder, IntentEncoder):
        model.encoder.transformer.config.save_pretrained(folder)
    tokenizer.save(folder / TOKENIZER)
    config.save(folder)


def load_intent_encoder(folder: Path) -> tuple[TodoEncoder, CheckpointConfig]:
    config, weights = CheckpointConfig.load(folder), load_file(folder / WEIGHTS)
    encoder: TodoEncoder
    if config.train.architecture == "dan":
        encoder = DanEncoder(weights["encoder.word_embeddings.weight"], config.facets, config.train)
    else:
        transformer = AutoModel.from_config(AutoConfig.from_pretrained(folder), attn_implementation="eager")
        encoder = IntentEncoder(transformer, config.facets, config.train)
    encoder.load_state_dict({name: weights[f"encoder.{name}"] for name in encoder.state_dict()})
    return encoder.eval(), config


def load_decoder(folder: Path, task: str) -> Decoder | None:
    """None if the task was switched off."""
    weights, prefix = load_file(folder / WEIGHTS), f"decoders.{task}."
    if f"{prefix}vocabulary" not in weights:
        return None
    decoder = Decoder(len(weights[f"{prefix}query.weight"]), weights[f"{prefix}vocabulary"], dropout=0)
    decoder.load_state_dict({name: weights[prefix + name] for name in decoder.state_dict()})
    return decoder.eval()


def load_tokenizer(folder: Path, config: CheckpointConfig) -> TodoTokenizer:
    return TodoTokenizer.load(folder / TOKENIZER, config.max_tokens, config.pad_id, config.train.read_inbox)
