"""Prepare a T5 for int8 by moving its activations' outliers into its weights (Xiao et al. 2023).

A few of T5's channels are hundreds of times larger than the rest, and would leave those no precision.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

from todolite.labels.teacher.prompts import FINE_TUNED_PROMPTS
from todolite.labels.teacher.tuples import Tails

SAMPLES = 128

Link = tuple[nn.Module, list[nn.Linear]]  # a layer that scales each channel, and those that read the channels


@torch.no_grad()
def smooth(model: Any, tokenizer: Any, tails: Tails) -> None:
    """Rescale channels in a way that changes no output in fp32. A BART needs none of it."""
    if model.config.model_type != "t5":
        return
    samples = dict(islice(tails.items(), 0, None, -(-len(tails) // SAMPLES)))
    prompts = [FINE_TUNED_PROMPTS[relation].format(head=head) for head, relation in samples]
    answers = [first for first, *_ in samples.values()]
    inputs = tokenizer(
        prompts, text_target=answers, padding=True, truncation=True, max_length=32, return_tensors="pt"
    )
    links, sizes = list(_links(model)), dict[nn.Module, Tensor]()

    def note(reader: nn.Module, inputs: tuple[Tensor]) -> None:
        sizes[reader] = inputs[0].abs().flatten(0, -2).amax(0).clamp(min=1e-5)

    with ExitStack() as hooks:
        for _, readers in links:
            hooks.enter_context(readers[0].register_forward_pre_hook(note))
        model(**inputs, use_cache=False)
    for source, readers in links:
        weights = torch.cat([each.weight / each.weight.norm(dim=1, keepdim=True) for each in readers])
        scales = (sizes[readers[0]] / weights.norm(dim=0).clamp(min=1e-5)).sqrt()
        source.get_parameter("weight").transpose(0, -1).div_(scales)
        for reader in readers:
            reader.weight.mul_(scales)


def _links(model: Any) -> Iterator[Link]:
    if model.lm_head.weight is not model.shared.weight:
        yield model.decoder.final_layer_norm, [model.lm_head]
    crosses = [block.layer[1] for block in model.decoder.block]
    attentions = [each.EncDecAttention for each in crosses]
    yield model.encoder.final_layer_norm, [layer for each in attentions for layer in (each.k, each.v)]
    yield from ((each.layer_norm, [each.EncDecAttention.q]) for each in crosses)
    yield from ((each.v, [each.o]) for each in attentions)
    for block in (*model.encoder.block, *model.decoder.block):
        own, dense = block.layer[0].SelfAttention, block.layer[-1].DenseReluDense
        widening = [dense.wi_0, dense.wi_1] if model.config.is_gated_act else [dense.wi]
        yield block.layer[0].layer_norm, [own.q, own.k, own.v]
        yield own.v, [own.o]
        yield block.layer[-1].layer_norm, widening
        yield widening[-1], [dense.wo]
