"""Try a kind of base model at a tiny size, before any time is spent on training it."""

from pathlib import Path

import torch
from transformers import AutoConfig, AutoModel

from todolite.model.bert_layers import additive_mask


@torch.no_grad()
def takes_additive_mask(folder: Path) -> bool:
    """Training on a GPU hides padding so. DeBERTa, for one, multiplies by its mask instead."""
    mask = torch.tensor([[1, 1, 0]])
    try:
        config = AutoConfig.from_pretrained(folder)
        config.num_hidden_layers = 1
        with torch.random.fork_rng([]):
            model = AutoModel.from_config(config).eval()
        words = model.get_input_embeddings()(torch.arange(3)[None])
        plain, added = (
            model(inputs_embeds=words, attention_mask=each)[0] for each in (mask, additive_mask(mask))
        )
    except Exception:  # each kind of model fails in its own way
        return False
    return torch.allclose(plain[:, :2], added[:, :2], atol=1e-4)
