import numpy as np
import pyarrow as pa
import pytest
from transformers import BertModel

from todolite.corpus.selection import LISTS_SCHEMA
from todolite.engine.artifacts import write_table
from todolite.labels.dataset import SCHEMA
from todolite.labels.facets.labelling import facet_tables, from_example
from todolite.model.checkpoint import load_intent_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.store import as_tables
from todolite.training.fit import fit, untrained

ITEMS = ["milk", "eggs", "bread", "rice", "green tea", "salt", "jam", "soap"]
LISTS = ["falcon", "harbor", "maple", "violet"]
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


def settings(task_weights=(), **changes):
    """The topic, list and matching tasks are on only where a test names them."""
    small = {"heads": 2, "batch_size": 4, "head_learning_rate": 0.02, "precision": "fp32", "epochs": 2}
    weights = {"need": 1, "intent": 1, "anchor": 1.5, "topic": 0, "lists": 0, **dict(task_weights)}
    return TrainParams(**small | changes, task_weights=weights)


@pytest.fixture(scope="session")
def labels(tmp_path_factory):
    """The topics are random, and so is the list that each of two owners files a text on."""
    folder, random = tmp_path_factory.mktemp("labels"), np.random.default_rng(0)
    texts = [f"{verb} {item}" for verb in ("buy", "cook", "sell", "find") for item in ITEMS]
    filings = [
        (user, str(text), LISTS[at * len(LISTS) // len(texts)], source, None)
        for user, source in (("ann", "corpus"), ("bo", "starter"))
        for at, text in enumerate(random.permutation(texts))
    ]
    write_table(folder / "lists.parquet", as_tables(filings, LISTS_SCHEMA))
    taught = [*ITEMS, *texts, *LISTS]
    topics = pa.FixedSizeListArray.from_arrays(random.standard_normal(12 * len(taught), "f"), 12)
    write_table(folder / "topics.parquet", pa.table({"text": taught, "topic": topics}))
    for name, table in {"dataset": dataset(), "facets": FACETS, "frame_elements": ELEMENTS}.items():
        write_table(folder / f"{name}.parquet", table)
    return {file.stem: file for file in folder.iterdir()}


@pytest.fixture
def fitted(tiny_bert, labels, tmp_path_factory):
    """Fit the tiny BERT. Returns its losses and its checkpoint."""

    def fitted(validation_verb="buy", resume_from=None, **changes):
        folder = tmp_path_factory.mktemp("run") / "checkpoint"
        write_table(file := folder.with_name("dataset.parquet"), dataset(validation_verb))
        own = labels | {"dataset": file}
        losses = fit(own, tiny_bert, EncoderParams(), settings(**changes), folder, resume_from)
        return losses.to_pydict(), folder

    return fitted


@pytest.fixture
def train(tiny_bert, fitted):
    """Fit the tiny BERT. Returns its losses, its first weights and its saved weights."""

    def train(*arguments, **changes):
        losses, folder = fitted(*arguments, **changes)
        models = BertModel.from_pretrained(tiny_bert), load_intent_encoder(folder)[0].pretrained
        return losses, *(model.state_dict() for model in models)

    return train


@pytest.fixture
def parts(tiny_bert, labels, tmp_path_factory):
    """An untrained model, its examples and its params."""

    def parts(own_labels=(), **changes):
        params, scratch = settings(**changes), tmp_path_factory.mktemp("blocks")
        model, examples, _ = untrained(labels | dict(own_labels), tiny_bert, EncoderParams(), params, scratch)
        return model, examples, params

    return parts
