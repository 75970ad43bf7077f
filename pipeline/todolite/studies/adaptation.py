"""Domain adaptation: go on training a masked language model, on to-dos (paper, section 4.3)."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMaskedLM, AutoTokenizer, DataCollatorForLanguageModeling

from todolite.core.progress import progress
from todolite.model.hardware import autocast, best_device
from todolite.model.pretrained import paired
from todolite.training.schedule import shuffled_batches, take_step, warm_up_and_decay

BATCH_SIZE, LEARNING_RATE = 64, 5e-5


def adapt(
    base: Path, descriptions: Sequence[str], lists: Sequence[str], epochs: int, max_tokens: int, folder: Path
) -> None:
    torch.manual_seed(0)
    random, device = np.random.default_rng(0), best_device()
    tokenizer = AutoTokenizer.from_pretrained(base)
    model = (
        AutoModelForMaskedLM.from_pretrained(base, dtype=torch.float32, use_kernels=False).to(device).train()
    )
    texts = tokenizer(paired(tokenizer, descriptions, lists), truncation=True, max_length=max_tokens)[
        "input_ids"
    ]
    mask = DataCollatorForLanguageModeling(tokenizer)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True)
    schedule = warm_up_and_decay(optimizer, epochs * math.ceil(len(texts) / BATCH_SIZE), warmup=0.02)
    batches = [
        rows for _ in range(epochs) for rows in shuffled_batches(list(map(len, texts)), BATCH_SIZE, random)
    ]
    for rows in progress(batches, "adapting", "batches"):
        batch = mask([{"input_ids": texts[row]} for row in rows]).to(device)
        labels = batch.pop("labels")
        masked = labels >= 0
        # Only the masked positions reach the output layer.
        hook = model.get_output_embeddings().register_forward_pre_hook(
            lambda _, states, at=masked: states[0][at]
        )
        with hook, autocast(device):
            loss = cross_entropy(model(**batch).logits, labels[masked], reduction="sum")
        (loss / masked.sum().clamp(min=1)).backward()
        take_step(schedule)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
