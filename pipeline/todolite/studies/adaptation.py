"""Domain adaptation: go on training a masked language model, on to-dos (paper, section 4.3)."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMaskedLM, AutoTokenizer, DataCollatorForLanguageModeling, PreTrainedModel

from todolite.model.hardware import best_device
from todolite.model.pretrained import paired
from todolite.training.loop import Trainer, train
from todolite.training.schedule import shuffled_batches

BATCH_SIZE, LEARNING_RATE = 64, 5e-5


def adapt(
    base: Path, descriptions: Sequence[str], lists: Sequence[str], epochs: int, max_tokens: int, folder: Path
) -> None:
    torch.manual_seed(0)
    tokenizer, device = AutoTokenizer.from_pretrained(base), best_device()
    model = AutoModelForMaskedLM.from_pretrained(base, dtype=torch.float32, use_kernels=False).to(device)
    ids = tokenizer(paired(tokenizer, descriptions, lists), truncation=True, max_length=max_tokens).input_ids
    mask = DataCollatorForLanguageModeling(tokenizer)

    def losses(model: PreTrainedModel, rows: np.ndarray) -> dict[str, torch.Tensor]:
        batch = mask([{"input_ids": ids[row]} for row in rows]).to(device)
        masked = (labels := batch.pop("labels")) >= 0
        # Only the masked tokens reach the output layer.
        with model.get_output_embeddings().register_forward_pre_hook(lambda _, states: states[0][masked]):
            loss = cross_entropy(model(**batch).logits, labels[masked], reduction="sum")
        return {"masked": loss / masked.sum().clamp(min=1)}

    trainer = Trainer(
        section="baselines",
        model=model,
        batches=lambda random: shuffled_batches(list(map(len, ids)), BATCH_SIZE, random),
        batch_count=math.ceil(len(ids) / BATCH_SIZE),
        optimizer=torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True),
        losses=losses,
        epochs=epochs,
        precision="auto",
    )
    train(trainer)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
