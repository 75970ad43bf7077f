from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch
from safetensors.torch import load_file
from torch.nn.functional import cosine_similarity

from todolite.encoder.tokens import TodoTokenizer
from todolite.evaluation.list_measures import Owner, list_measures
from todolite.model.checkpoint import WEIGHTS, load_intent_encoder
from todolite.model.pretrained import mean_state
from todolite.params import EncoderParams, TrainParams
from todolite.training.fit import fit
from todolite.training.tasks.lists import BATCH_SIZE, list_loss

RATES = {"encoder_learning_rate": 0.01, "freeze_embeddings": False, "read_inbox": False}


@pytest.fixture
def tokenizer(tiny_bert):
    return TodoTokenizer.load(tiny_bert / "tokenizer.json", 16, 0, read_inbox=False)


@pytest.fixture
def topics_of(tokenizer):
    @torch.no_grad()
    def topics_of(checkpoint, texts):
        encoder = load_intent_encoder(checkpoint)[0].eval()
        inputs = tokenizer.pad(tokenizer.encode(texts, ["inbox"] * len(texts)))
        ids, mask, types = map(torch.from_numpy, inputs)
        return mean_state(encoder(ids, mask, types)[1], mask)

    return topics_of


def test_the_topic_comes_nearer_to_the_teachers(fitted, parts, labels, topics_of):
    taught = parts(task_weights={"topic": 1})[0].tasks["topic"]
    texts = pq.read_table(labels["topics"])["text"].to_pylist()
    settings = RATES | {"task_weights": {"topic": 10, "anchor": 0}, "batch_size": 16, "patience": 99}
    losses, trained = fitted(epochs=12, **settings)
    assert losses["topic"][-1] < losses["topic"][0]

    def likeness(checkpoint):
        weights = load_file(checkpoint / WEIGHTS)
        mapped = topics_of(checkpoint, texts) @ weights["to_teacher.weight"].T
        return cosine_similarity(mapped + weights["to_teacher.bias"], taught.of(texts)).mean()

    assert likeness(trained) > likeness(fitted(epochs=1, **settings)[1]) + 0.1


def test_a_list_colours_a_topic_only_if_it_names_a_subject(parts, tmp_path):
    vectors = pa.FixedSizeListArray.from_arrays(np.eye(3, dtype="f").ravel(), 3)
    pq.write_table(pa.table({"text": ["milk", "shop", "today"], "topic": vectors}), tmp_path / "topics")
    topics = parts({"topics": tmp_path / "topics"}, task_weights={"topic": 1})[0].tasks["topic"]
    on_shop, on_today, unread = topics.of(["milk", "milk", "qwerzl"], ["shop", "today", "shop"])
    assert on_shop[0] > on_shop[1] > 0
    assert on_today.tolist() == [1] + [0] * 15
    assert topics.distances(torch.ones(1, 16), unread[None]).item() == 0


def test_the_list_task_teaches_lists_that_no_wording_gives_away(fitted, labels, topics_of):
    rows = pq.read_table(labels["lists"], filters=[("user", "==", "ann")]).to_pydict()
    ann = Owner.of("ann", zip(rows["description"], rows["list"], strict=True))

    def scores(weight):
        settings = RATES | {"epochs": 1, "list_epochs": 60, "list_learning_rate": 0.02}
        checkpoint = fitted(task_weights={"lists": weight, "anchor": 0}, **settings)[1]
        return list_measures(ann, lambda texts: topics_of(checkpoint, texts).numpy())

    without, taught = scores(0), scores(5)
    for measure in ("neighbours", "filing", "search"):
        assert taught[measure][0] > without[measure][0] + 0.25, measure


def loss_of(topics, owners, lists, names=0):
    is_name = torch.arange(len(lists)) >= len(lists) - names
    return list_loss(topics, torch.tensor(owners), torch.tensor(lists), is_name)


def test_the_list_loss_wants_to_dos_near_their_own_list_and_its_name():
    def loss(*directions):
        return loss_of(torch.eye(2)[[*directions]], [0] * 6, [0, 0, 1, 1, 0, 1], names=2)[:4].mean()

    assert loss(0, 0, 1, 1, 0, 1) < 0.01
    assert min(loss(0, 0, 1, 1, 1, 0), loss(0, 1, 0, 1, 0, 1)) > 1


def test_the_list_loss_never_compares_two_owners():
    topics = torch.randn(8, 5, generator=torch.Generator().manual_seed(0))
    together = loss_of(topics, [0] * 4 + [1] * 4, [0, 0, 1, 1, 2, 2, 3, 3])
    torch.testing.assert_close(together[:4], loss_of(topics[:4], [0] * 4, [0, 0, 1, 1]))


def test_an_owner_with_one_row_in_a_batch_costs_nothing():
    topics = torch.randn(2, 5, generator=torch.Generator().manual_seed(0), requires_grad=True)
    (loss := loss_of(topics, [0, 0], [0, 0], names=1).sum()).backward()
    assert loss == 0 and not topics.grad.any()


@pytest.fixture
def batches(tmp_path, parts):
    """Ten owners of 100 to-dos, two of them the starter's, in row groups that end within an owner."""
    rows = [
        {"user": f"owner {at // 100}", "description": f"task {at}", "list": f"list {at // 20 % 5}"}
        | {"source": "corpus" if at < 800 else "starter"}
        for at in range(1000)
    ]
    pq.write_table(pa.Table.from_pylist(rows), file := tmp_path / "lists.parquet", row_group_size=150)
    return lambda **own: (
        parts({"lists": file}, task_weights={"lists": 1}, **own)[0].tasks["lists"].phases()[1]
    )


def test_an_epoch_of_list_batches_holds_every_row_once_with_its_lists_name(batches, tokenizer):
    def tokens(text):
        return tuple(tokenizer.encode([text], ["inbox"])[0].ids)

    number = {tokens(f"task {at}"): at for at in range(1000)}
    drawn, seen = list(batches(list_epochs=2).draw(np.random.default_rng(0))), Counter()
    assert len(drawn) == batches(list_epochs=2).steps
    for batch in drawn:
        texts = [tuple(row[row > 0].tolist()) for row in batch.ids]
        rows = np.array([number[text] for text in texts[: int((~batch.is_name).sum())]])
        seen.update(rows.tolist())
        assert len(rows) <= BATCH_SIZE
        for given, size in ((batch.owners, 100), (batch.lists, 20)):
            own = given[: len(rows)].numpy()
            np.testing.assert_array_equal(own[:, None] == own, rows[:, None] // size == rows // size)
        names = dict(zip(batch.lists[len(rows) :].tolist(), texts[len(rows) :], strict=True))
        assert [names[at] for at in own] == [tokens(f"list {at // 20 % 5}") for at in rows]
    assert {seen[at] for at in range(800)} == {2}
    assert len(seen) == 800, "the starter's lists have a phase of their own"


def test_list_batches_are_capped_and_read_a_row_group_at_a_time(batches, monkeypatch):
    assert batches(max_list_batches=2).steps == 2
    stream, read, read_row_group = batches(list_epochs=5), [], pq.ParquetFile.read_row_group
    monkeypatch.setattr(
        pq.ParquetFile, "read_row_group", lambda *own: read.append(own) or read_row_group(*own)
    )
    next(stream.draw(np.random.default_rng(0)))
    assert 0 < len(read) <= 2


def test_the_model_from_before_the_users_lists_is_saved_too(tiny_bert, labels, tmp_path):
    def weights(name, lists, before=None):
        params = TrainParams(heads=2, epochs=1, precision="fp32", task_weights={"lists": lists})
        fit(labels, tiny_bert, EncoderParams(), params, tmp_path / name, before=before and tmp_path / before)
        return [(tmp_path / each / WEIGHTS).read_bytes() for each in (name, before) if each]

    after, before = weights("after", 1, "before")
    assert after != before
    assert [after] == weights("alone", 1), "saving it changes nothing"
    assert len(set(weights("no lists", 0, "no lists, before"))) == 1
