"""Fine-tune a sequence-to-sequence model into a COMET."""

import logging
import math

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import BatchEncoding, PreTrainedModel, PreTrainedTokenizerBase
from transformers.modeling_outputs import BaseModelOutput

from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS
from todolite.labels.teacher.tuples import Tails
from todolite.model.hardware import autocast, best_device
from todolite.params import TeacherParams
from todolite.progress import progress
from todolite.training.schedule import shuffled_batches, take_step, warm_up_and_decay

log = logging.getLogger(__name__)

MAX_PROMPT_TOKENS = 40
MAX_TAIL_TOKENS = 14


def fine_tune(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, tails: Tails, params: TeacherParams
) -> None:
    torch.manual_seed(params.seed)
    random, device = np.random.default_rng(params.seed), best_device()
    prompts = [FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in tails]
    answers = list(tails.values())
    longest = [max(map(len, tokenizer(group)["input_ids"])) for group in answers]
    size = max(1, round(params.batch_size * len(answers) / sum(map(len, answers))))

    # In a pass or two, dropout and new embeddings gain little, and they cost a third of the time.
    model.to(device).eval()
    model.get_input_embeddings().requires_grad_(False)
    model.get_output_embeddings().requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, params.learning_rate, fused=True)
    schedule = warm_up_and_decay(optimizer, params.epochs * math.ceil(len(prompts) / size), warmup=0.05)

    def tokens(texts: list[str], limit: int) -> BatchEncoding:
        return tokenizer(texts, padding=True, truncation=True, max_length=limit, return_tensors="pt").to(
            device
        )

    for epoch in range(1, params.epochs + 1):
        losses = []
        for rows in progress(shuffled_batches(longest, size, random), f"teacher, epoch {epoch}", "batches"):
            with autocast(device):
                loss = _loss(
                    model,
                    tokens([prompts[row] for row in rows], MAX_PROMPT_TOKENS),
                    tokens([tail for row in rows for tail in answers[row]], MAX_TAIL_TOKENS),
                    torch.tensor([len(answers[row]) for row in rows], device=device),
                )
            loss.backward()
            take_step(schedule)
            losses.append(loss.detach())
        log.info("teacher, epoch %d: loss %.3f", epoch, torch.stack(losses).mean())
    model.cpu()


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
