import numpy as np
import pytest
import torch
from transformers import AutoTokenizer

from todolite.model import hardware
from todolite.model.pretrained import FrozenEncoder, load_encoder, mean_state

TEXTS = ["milk", "call the plumber", "send the signed lease back to the landlord", "fix login on safari"]


@pytest.mark.parametrize(("is_native", "least"), [(False, 0.999999), (True, 0.999)])
def test_a_frozen_encoder_gives_plain_torchs_vectors(minilm, monkeypatch, is_native, least):
    monkeypatch.setattr(hardware, "has_native_bf16", lambda _: is_native)
    tokens = AutoTokenizer.from_pretrained(minilm)(TEXTS, padding=True, return_tensors="pt")
    with torch.no_grad():
        plain = mean_state(load_encoder(minilm)(**tokens)[0], tokens["attention_mask"])
    vectors = FrozenEncoder(minilm, 48).embed(TEXTS)
    assert vectors.dtype == np.float32
    centre = plain.mean(0)
    assert torch.cosine_similarity(torch.from_numpy(vectors) - centre, plain - centre).min() > least
