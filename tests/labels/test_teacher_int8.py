import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis.extra.numpy import array_shapes, arrays
from hypothesis.strategies import floats
from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

from todolite.labels.teacher.quantise import rounded
from todolite.labels.teacher.smoothing import smooth

TAILS = {("PersonX buys milk", "xNeed"): ["to find cash"], ("PersonX calls mom", "xIntent"): ["to chat"]}


@settings(derandomize=True, deadline=None)
@given(arrays(np.float32, array_shapes(min_dims=2, max_dims=2), elements=floats(-500, 500, width=32)))
def test_no_pair_of_products_overflows_16_bits(weights):
    whole, scales = rounded(weights)
    for pair in np.array_split(whole.astype(int), range(2, whole.shape[1], 2), axis=1):
        assert 255 * max(pair.clip(min=0).sum(1).max(), -pair.clip(max=0).sum(1).min()) < 2**15
    assert (abs(weights * scales[:, None] - whole) <= 0.501).all()


@pytest.mark.parametrize("kind", ["relu", "gated-gelu"])
@torch.no_grad()
def test_smoothing_shrinks_an_outlier_and_changes_no_output(minilm, kind):
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(minilm, model_input_names=["input_ids", "attention_mask"])
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2}
    config = T5Config(vocab_size=len(tokenizer), feed_forward_proj=kind, decoder_start_token_id=0, **sizes)
    model = T5ForConditionalGeneration(config).eval()
    if kind != "relu":  # as in Flan-T5, whose output layer has weights of its own
        model.lm_head.weight = torch.nn.Parameter(model.lm_head.weight.clone())
    gains = model.encoder.block[0].layer[0].layer_norm.weight
    gains[3] = 100
    inputs = tokenizer(["first: PersonX naps"], text_target=["to lie down"], return_tensors="pt")
    before = model(**inputs).logits
    smooth(model, tokenizer, TAILS)
    assert gains.max() < 20 * gains.median()
    torch.testing.assert_close(model(**inputs).logits, before, atol=1e-3, rtol=1e-3)
