import numpy as np
import pyarrow as pa
import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertModel

from todolite.encoder.tokens import TodoTokenizer
from todolite.labels.dataset import SCHEMA
from todolite.labels.facets.labelling import facet_tables, from_example
from todolite.model.checkpoint import load_intent_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.training.examples import Examples
from todolite.training.fit import fit, lite_model
from todolite.training.partitioning import write_blocks

ITEMS = ["milk", "eggs", "bread", "rice", "green tea", "salt", "jam", "soap"]
EXAMPLE = {"list": "inbox", "action": "buy", "setting": "out;home", "place": "supermarket", "time": "weekend"}
TODOS = [
    {"description": "milk", "list": "validation"},
    *({"description": f"buy {item}"} for item in ITEMS[:3]),
]
[FACETS] = facet_tables([], [from_example(EXAMPLE | todo) for todo in TODOS], ())
ELEMENTS = pa.table(
    {
        "element": ["Buyer", "Time"],
        "weight": [1.0, 0.3],
        "embedding": pa.array(np.eye(2, 16).tolist(), pa.list_(pa.float32())),
    }
)


def dataset(validation_verb="buy"):
    return pa.Table.from_pylist(
        [
            {"description": item, "list": split, "split": split, "weight": 1.0, "confidences": [1.0]}
            | {"completions": [f"{verb} {item}"], "needs": [f"to {verb}"], "intents": []}
            | {"core_elements": ["Buyer"], "noncore_elements": ["Time"]}
            for split, verb in (("train", "buy"), ("validation", validation_verb))
            for item in ITEMS
        ],
        SCHEMA,
    )


def settings(**changes):
    return TrainParams(
        **{"heads": 2, "batch_size": 4, "head_learning_rate": 0.02, "precision": "fp32"} | changes
    )


@pytest.fixture(scope="session")
def tiny_bert(minilm, tmp_path_factory):
    base = tmp_path_factory.mktemp("base")
    torch.manual_seed(0)
    config = BertConfig(hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16)
    BertModel(config).save_pretrained(base)
    AutoTokenizer.from_pretrained(minilm).save_pretrained(base)
    return base


@pytest.fixture
def train(tiny_bert, tmp_path_factory):
    """Fit the tiny BERT. Returns its losses, its first weights and its saved weights."""

    def train(validation_verb="buy", resume_from=None, **changes):
        folder = tmp_path_factory.mktemp("run") / "checkpoint"
        inputs = dataset(validation_verb), FACETS, ELEMENTS, tiny_bert
        losses = fit(*inputs, EncoderParams(), settings(**changes), folder, resume_from)
        models = BertModel.from_pretrained(tiny_bert), load_intent_encoder(folder)[0].pretrained
        return losses.to_pydict(), *(model.state_dict() for model in models)

    return train


@pytest.fixture
def parts(tiny_bert, tmp_path_factory):
    """An untrained model, its examples and its params."""

    def parts(**changes):
        params, blocks = (
            settings(**changes),
            write_blocks(dataset(), FACETS, True, tmp_path_factory.mktemp("blocks")),
        )
        tokenizer = TodoTokenizer.load(tiny_bert / "tokenizer.json", 16, 0)
        examples = Examples(
            blocks, ["Buyer", "Time"], tokenizer, lambda texts: np.ones((len(texts), 16), "f"), params
        )
        torch.manual_seed(0)
        return lite_model(tiny_bert, examples, ELEMENTS, params), examples, params

    return parts
