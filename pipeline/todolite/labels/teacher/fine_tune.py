"""Fine-tune a sequence-to-sequence model into a COMET."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import BatchEncoding, PreTrainedModel, PreTrainedTokenizerBase
from transformers.modeling_outputs import BaseModelOutput

from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS
from todolite.labels.teacher.tuples import Tails
from todolite.model.hardware import best_device
from todolite.params import TeacherParams
from todolite.training.loop import Trainer, train
from todolite.training.schedule import shuffled_batches, warm_up_and_decay

MAX_PROMPT_TOKENS = 40
MAX_TAIL_TOKENS = 14

Batch = tuple[BatchEncoding, BatchEncoding, Tensor]  # prompts, their tails, and how many each has


def fine_tune(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    tails: Tails,
    params: TeacherParams,
    resume_from: Path | None = None,
) -> None:
    torch.manual_seed(params.seed)
    train(TeacherTrainer(model, tokenizer, tails, params), resume_from)
    model.cpu()


class TeacherTrainer(Trainer):
    """In a pass or two, dropout and new embeddings gain little, and they cost a third of the time."""

    def __init__(
        self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, tails: Tails, params: TeacherParams
    ) -> None:
        self._prompts = [FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in tails]
        self._answers, self._tokenizer, self._device = list(tails.values()), tokenizer, best_device()
        self._longest = [max(map(len, tokenizer(group)["input_ids"])) for group in self._answers]
        self._size = max(1, round(params.batch_size * len(tails) / sum(map(len, self._answers))))
        model.to(self._device)
        model.get_input_embeddings().requires_grad_(False)
        model.get_output_embeddings().requires_grad_(False)
        weights = [weight for weight in model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(weights, params.learning_rate, fused=True)
        count = math.ceil(len(tails) / self._size)
        super().__init__(
            section="teacher",
            model=TailLoss(model),
            schedule=warm_up_and_decay(optimizer, params.epochs * count, warmup=0.05),
            seed=params.seed,
            epochs=params.epochs,
            batch_count=count,
        )

    def start_epoch(self, epoch: int) -> None:
        self.model.eval()

    def batches(self, random: np.random.Generator) -> Iterator[Batch]:
        for rows in shuffled_batches(self._longest, self._size, random):
            yield (
                self._tokens([self._prompts[row] for row in rows], MAX_PROMPT_TOKENS),
                self._tokens([tail for row in rows for tail in self._answers[row]], MAX_TAIL_TOKENS),
                torch.tensor([len(self._answers[row]) for row in rows], device=self._device),
            )

    def _tokens(self, texts: list[str], limit: int) -> BatchEncoding:
        return self._tokenizer(
            texts, padding=True, truncation=True, max_length=limit, return_tensors="pt"
        ).to(self._device)


class TailLoss(nn.Module):
    def __init__(self, model: PreTrainedModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        return {"tails": _loss(self.model, *batch)}


def _loss(
    model: PreTrainedModel, prompts: BatchEncoding, tails: BatchEncoding, repeats: torch.Tensor
) -> torch.Tensor:
    """Each prompt is encoded once for all of its tails, and padding never reaches the output layer."""
    encoded = model.get_encoder()(prompts["input_ids"], attention_mask=prompts["attention_mask"])
    labels, real = tails["input_ids"], tails["attention_mask"].bool()
    start = torch.full_like(labels[:, :1], model.config.decoder_start_token_id)
    with model.get_output_embeddings().register_forward_pre_hook(lambda _, states: states[0][real]):
        logits = model(
            encoder_outputs=BaseModelOutput(encoded.last_hidden_state.repeat_interleave(repeats, 0)),
            attention_mask=prompts["attention_mask"].repeat_interleave(repeats, 0),
            decoder_input_ids=torch.cat([start, labels[:, :-1]], 1),
            use_cache=False,
        ).logits
    return cross_entropy(logits, labels[real])
