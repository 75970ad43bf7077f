import pytest
import torch
from tokenizers import Tokenizer
from tokenizers.processors import RobertaProcessing
from transformers import AutoConfig, AutoModel

from todolite.encoder.tokens import DESCRIPTION, LIST, OTHER, TodoTokenizer
from todolite.model.extractor import IntentEncoder
from todolite.params import TrainParams

IDS = torch.tensor([[2, 5, 6, 7, 3], [2, 8, 3, 0, 0]])
MASK, TYPES = (IDS > 0).long(), torch.zeros_like(IDS)


def encoder(kind="bert", **settings):
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "num_hidden_layers": 4, "intermediate_size": 8}
    base = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=9, initializer_range=0.5, **sizes))
    return IntentEncoder(base, {}, TrainParams(**{"heads": 2, "special_tokens": "all"} | settings)).eval()


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta"])
def test_with_a_texts_own_start_token_the_layers_give_the_transformers_states(kind):
    whole, short, inputs = (
        encoder(kind),
        encoder(kind, special_tokens="fewest"),
        (IDS[:1], MASK[:1], TYPES[:1]),
    )
    short.layers.fit_start(short.transformer, *inputs[:2])
    assert torch.allclose(short(*inputs)[1][:, 1:], whole(*inputs)[1][:, 1:], atol=1e-4)


def test_padding_changes_nothing(monkeypatch):
    short = encoder(special_tokens="fewest")
    alone = short(IDS[1:, :3], MASK[1:, :3], TYPES[1:, :3])[0]
    assert torch.allclose(short(IDS, MASK, TYPES)[0][1:], alone, atol=1e-5)
    monkeypatch.setattr("todolite.model.hardware.can_look_at", lambda tensor: False)
    assert torch.allclose(short(IDS, MASK, TYPES)[0][1:], alone, atol=1e-5)


@pytest.mark.parametrize("kind", ["bert", "mpnet"])
@pytest.mark.parametrize(("count", "kept"), [(3, [0, 2, 3]), (1, [0]), (9, [0, 1, 2, 3])])
def test_fewer_layers_are_the_outer_ones(kind, count, kept):
    whole, thin = encoder(kind), encoder(kind, layers=count, special_tokens="fewest")
    assert thin.transformer.config.num_hidden_layers == len(kept)
    for layer, at in zip(thin.transformer.encoder.layer, kept, strict=True):
        assert layer.output.dense.weight.equal(whole.transformer.encoder.layer[at].output.dense.weight)
    assert thin(IDS, MASK, TYPES)[0].isfinite().all()


@pytest.mark.parametrize("separators", [1, 2])
def test_an_open_pair_lacks_only_its_end_token_also_when_saved(minilm, tmp_path, separators):
    backend = Tokenizer.from_file(str(minilm / "tokenizer.json"))
    if separators == 2:
        backend.post_processor = RobertaProcessing(("[SEP]", 102), ("[CLS]", 101))
    tokenizer, todos = TodoTokenizer(backend, 16, 0, read_inbox=False), (["milk"] * 2, ["shop", "inbox"])
    pair, alone = (each.ids for each in tokenizer.encode(*todos))
    tokenizer.end_pairs_open()
    tokenizer.save(tmp_path / "tokenizer.json")
    loaded = TodoTokenizer.load(tmp_path / "tokenizer.json", 16, 0, read_inbox=False)
    assert [each.ids for each in loaded.encode(*todos)] == [pair[:-1], alone]
    assert loaded.pad(loaded.encode(*todos)).types[0].tolist() == [
        OTHER,
        DESCRIPTION,
        *[OTHER] * separators,
        LIST,
    ]
