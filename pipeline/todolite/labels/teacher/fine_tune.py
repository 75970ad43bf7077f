"""Fine-tune a sequence-to-sequence model into a COMET."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import BatchEncoding, PreTrainedModel, PreTrainedTokenizerBase
from transformers.activations import NewGELUActivation

from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS
from todolite.labels.teacher.tuples import Tails
from todolite.model.hardware import best_device
from todolite.model.layer_stack import keep_layers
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
) -> list[str]:
    """Train the model, and return the tokens that it has learnt to write: those of the tails.

    In a pass or two, dropout and new embeddings gain little, and they cost a third of the time.
    """
    torch.manual_seed(params.seed)
    prompts = [FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in tails]
    answers, device = list(tails.values()), best_device()
    written = [tokenizer(group)["input_ids"] for group in answers]
    vocabulary = sorted({token for group in written for tail in group for token in tail})
    asked = tokenizer(prompts)["input_ids"]
    lengths = [len(prompt) + max(map(len, group)) for prompt, group in zip(asked, written, strict=True)]
    size = max(1, round(params.batch_size * len(tails) / sum(map(len, answers))))
    tokens = partial(tokenizer.__call__, padding=True, truncation=True, return_tensors="pt")

    def batches(random: np.random.Generator) -> Iterator[Batch]:
        for rows in shuffled_batches(lengths, size, random):
            own_tails = [tail for row in rows for tail in answers[row]]
            yield (
                tokens([prompts[row] for row in rows], max_length=MAX_PROMPT_TOKENS).to(device),
                tokens(own_tails, max_length=MAX_TAIL_TOKENS).to(device),
                torch.tensor([len(answers[row]) for row in rows], device=device),
            )

    for module in list(model.modules()):
        if isinstance(getattr(module, "act", None), NewGELUActivation):
            module.act = nn.GELU("tanh")  # the same function, in one pass
    if params.decoder_layers:
        count = keep_layers(model.get_decoder(), params.decoder_layers)
        model.config.update({"num_decoder_layers": count, "decoder_layers": count})  # T5's name, and BART's
    loss = TailLoss(model, torch.tensor(vocabulary)).to(device)
    model.get_input_embeddings().requires_grad_(False)
    model.get_output_embeddings().requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    trainer = Trainer(
        section="teacher",
        model=loss,
        batches=batches,
        batch_count=math.ceil(len(tails) / size),
        optimizer=torch.optim.AdamW(weights, params.learning_rate, fused=True),
        make_schedule=partial(warm_up_and_decay, warmup=0.05),
        start_epoch=lambda model, epoch: model.eval(),
        **params.model_dump(include={"seed", "epochs", "precision"}),
    )
    train(trainer, resume_from)
    model.cpu()
    return list(tokenizer.convert_ids_to_tokens(vocabulary))


class TailLoss(nn.Module):
    """Cross-entropy over the tokens in `vocabulary`, which is sorted."""

    vocabulary: Tensor

    def __init__(self, model: Any, vocabulary: Tensor) -> None:
        super().__init__()
        self.model = model
        # Both are as in the model's own `forward`: a T5 may scale its states, and a BART has a bias.
        scale = model.config.d_model**-0.5 if getattr(model.config, "scale_decoder_outputs", False) else 1
        bias = getattr(model, "final_logits_bias", torch.zeros(1, model.config.vocab_size))
        self.out = nn.Linear(model.config.d_model, len(vocabulary)).requires_grad_(False)
        self.out.load_state_dict(
            {"weight": scale * model.lm_head.weight[vocabulary], "bias": bias[0, vocabulary]}
        )
        self.register_buffer("vocabulary", vocabulary)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Each prompt is encoded once for all of its tails, and padding never reaches the output layer."""
        model, (prompts, tails, repeats) = self.model, batch
        encoded = model.get_encoder()(prompts["input_ids"], attention_mask=prompts["attention_mask"])
        labels, real = tails["input_ids"], tails["attention_mask"].bool()
        start = torch.full_like(labels[:, :1], model.config.decoder_start_token_id)
        states = model.get_decoder()(
            input_ids=torch.cat([start, labels[:, :-1]], 1),
            encoder_hidden_states=encoded.last_hidden_state.repeat_interleave(repeats, 0),
            encoder_attention_mask=prompts["attention_mask"].repeat_interleave(repeats, 0),
            use_cache=False,
        ).last_hidden_state
        targets = torch.searchsorted(self.vocabulary, labels[real])
        return {"tails": cross_entropy(self.out(states[real]), targets)}
