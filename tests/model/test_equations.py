"""The paper's equations against examples small enough to work by hand."""

from math import atanh, exp, log, sqrt, tanh

import pytest
import torch
from torch import tensor

from todolite.encoder.tokens import DESCRIPTION, LIST, OTHER
from todolite.model.extractor import IntentExtractor
from todolite.model.heads import NO_TARGET, Decoder
from todolite.training.tasks.elements import Gile, element_loss
from todolite.training.tasks.generation import generation_loss
from todolite.training.tasks.task import scaled


@torch.no_grad()
def test_equations_1_to_6():
    extractor = IntentExtractor(width=4, heads=2, dropout=0)
    extractor.keys.weight.copy_(torch.eye(4))
    extractor.values.weight.copy_(2 * torch.eye(4))
    extractor.queries.copy_(tensor([[1.0, 1.0], [0.0, 0.0]]))
    extractor.types.weight[LIST] = atanh(0.25)
    states = tensor([[[0.5, 0.5, 0.5, 0.0], [0.0, 0.0, -0.5, 0.5], [0.9, 0.9, 0.9, 0.9]]]).atanh()
    inputs = states, tensor([[1, 1, 0]]), tensor([[DESCRIPTION, LIST, OTHER]])
    assert torch.allclose(intent := extractor(*inputs), extractor.contributions(*inputs).sum(1), atol=1e-6)

    # (6) gives (.5, .5, .5, 0) and (.25, .25, -.25, .75). Head 1 scores them 1 and .5; head 2 alike.
    first = exp(1 / sqrt(2)) / (exp(1 / sqrt(2)) + exp(0.5 / sqrt(2)))
    head_1 = 2 * (first * 0.5 + (1 - first) * 0.25)
    assert intent[0].tolist() == pytest.approx([head_1, head_1, 0.25, 0.75])


def test_equation_7_sums_smoothed_cross_entropy_over_real_tokens():
    logits = tensor([[0.5, 0.25, 0.25], [0.125, 0.125, 0.75]]).log()
    targets = tensor([[0, 2, NO_TARGET]])
    plain = -log(0.5) - log(0.75)
    uniform = -(log(0.5) + 2 * log(0.25) + 2 * log(0.125) + log(0.75)) / 3
    assert generation_loss(logits, targets, 0).item() == pytest.approx(plain)
    assert generation_loss(logits, targets, 0.1).item() == pytest.approx(0.9 * plain + 0.1 * uniform)


@torch.no_grad()
def test_equations_8_to_10():
    gile = Gile(tensor([[1.0, 0.0], [1.0, -1.0]]), dropout=0)
    gile.project_input.weight.copy_(torch.eye(2))
    gile.project_label.weight.copy_(2 * torch.eye(2))
    gile.out.weight.copy_(tensor([[3.0, 1.0]]))
    expected = [3 * tanh(0.5) * tanh(2), 3 * tanh(0.5) * tanh(2) + tanh(1) * tanh(-2)]
    assert gile(tensor([[0.5, 1.0]]))[0].tolist() == pytest.approx(expected)


def test_equation_11_weights_by_rarity_except_for_core_elements():
    logits = tensor([[0.8, 0.6, 0.1]] * 2).logit()
    core = tensor([[True, False, False], [False] * 3])
    noncore = tensor([[False, True, False], [False] * 3])
    losses = element_loss(logits, core, noncore, weights=tensor([0.2, 0.5, 0.25]))
    assert losses.tolist() == pytest.approx([-(log(0.8) + 0.5 * log(0.6) + 0.25 * log(0.9)) / 3, 0])


def test_equation_12_makes_a_uniform_guess_cost_one_whatever_the_task():
    for labels in (3, 300):
        loss = generation_loss(torch.zeros(1, labels), tensor([[1]]), 0.1)
        assert scaled(loss, labels).item() == pytest.approx(1)


@torch.no_grad()
def test_the_decoder_sees_the_intent_and_the_tokens_but_not_padding_or_the_future():
    torch.manual_seed(0)
    decoder, embeddings = Decoder(4, tensor([1, 5, 7]), dropout=0), torch.randn(9, 4)
    intent, states, mask = torch.randn(1, 4), torch.randn(1, 3, 4), tensor([[1, 1, 0]])

    def first_step(intent=intent, shift=(0, 0, 0), target=(0, 1, 2)):
        return decoder(intent, states + tensor(shift)[:, None], mask, tensor([target]), embeddings)[0]

    assert torch.equal(first_step(), first_step(shift=(0, 0, 5), target=(0, 2, 1)))
    assert not torch.equal(first_step(), first_step(shift=(5, 0, 0)))
    assert not torch.equal(first_step(), first_step(intent=-intent))
