import math
import random

import numpy as np
import pytest
import torch

from todolite import TodoliteError
from todolite.params import LossWeights, TransferModel, TransferParams, TransferTask
from todolite.studies.transfer.encoding import Encoded
from todolite.studies.transfer.experiments import task_scores
from todolite.studies.transfer.metrics import check_labels, score
from todolite.studies.transfer.model import PairClassifier
from todolite.studies.transfer.tasks import Pair, Task, read_task
from todolite.training.optimizers import RmsProp

WORDS = {"yes": ["good", "fine", "great"], "no": ["bad", "poor", "awful"]}


def sentiment(name, held_out=WORDS):
    pick = random.Random(name).choice

    def pairs(count, words):
        labels = [pick(list(words)) for _ in range(count)]
        return [Pair(pick(["tea", "jam"]), f"It is {pick(words[label])}!", label) for label in labels]

    return Task(name, pairs(96, WORDS), pairs(20, held_out), pairs(20, held_out))


def scores(tasks, vectors=(), **model):
    params = TransferParams(
        tasks={"main": TransferTask()},
        models={"model": TransferModel(**model)},
        **{
            "seeds": 1,
            "epochs": 4,
            "batch_size": 16,
            "word_dropout": 0.0,
            "precision": "fp32",
            "loss_weights": [LossWeights(beta=0.1)],
        },
    )
    return task_scores(tasks, dict(vectors), params, lambda trial, run: run())


@pytest.mark.parametrize("model", [{}, {"multi_task": True, "unigram": True}])
def test_a_model_learns_its_task_and_repeats_exactly(model):
    tasks = [sentiment("main"), sentiment("other")]
    rows = scores(tasks, **model)
    assert [row["test"] for row in rows] == [1]
    assert rows == scores(tasks, **model)


def test_pretrained_vectors_carry_over_to_words_that_training_lacks():
    unseen = {"yes": ["superb"], "no": ["dire"]}
    vectors = {
        word: np.full(4, 1 if label == "yes" else -1, np.float32)
        for label in WORDS
        for word in WORDS[label] + unseen[label]
    }
    assert scores([sentiment("main", unseen)], vectors, pretrained=True)[0]["test"] == 1
    assert scores([sentiment("main", unseen)], vectors)[0]["test"] < 0.8


@pytest.mark.parametrize(("recurrent", "size"), [(False, 241_408), (True, 362_608)])
def test_the_models_have_the_posters_parameter_counts(recurrent, size):
    tasks = [Task("task", *[[Pair("a", "b", label) for label in labels]] * 3) for labels in ("abc", "abcde")]
    params = TransferParams()
    assert (
        PairClassifier(Encoded(tasks, {}, params), 100, LossWeights(beta=0.0), params, recurrent).size()
        == size
    )


def test_alpha_and_beta_weigh_the_labels_and_the_reconstruction():
    params = TransferParams(word_dropout=0.0)
    data = Encoded([sentiment("main")], {}, params)

    def losses(**weights):
        torch.manual_seed(0)
        return [
            each.item()
            for each in PairClassifier(data, 8, LossWeights(**weights), params)(data.train).values()
        ]

    labels, words = losses()
    assert losses(alpha=2.0, beta=0.5) == pytest.approx([2 * labels, words / 2])


@pytest.mark.parametrize(
    ("metric", "truth", "answers", "expected"),
    [
        ("accuracy", "a a b b", "a b b b", 3 / 4),
        ("macro_f1", "a a b b", "a b b b", (2 / 3 + 4 / 5) / 2),
        ("favour_against_f1", "FAVOR NONE AGAINST NONE", "FAVOR FAVOR NONE NONE", (2 / 3 + 0) / 2),
        ("topic_recall", "a a b b", "a b b b", ((1 / 2 + 1) / 2 + 1) / 2),
        ("topic_mae", "-2 -2 1 0", "0 -1 1 2", ((3 / 2 + 0) / 2 + 2) / 2),
    ],
)
def test_the_metrics_against_examples_worked_out(metric, truth, answers, expected):
    topics = np.array(["tea", "tea", "tea", "jam"])
    assert score(metric, np.array(truth.split()), np.array(answers.split()), topics) == pytest.approx(
        expected
    )


def test_rmsprop_is_torchs_on_dense_gradients_and_leaves_unused_rows_alone():
    ours, theirs, sparse = (
        torch.nn.Embedding.from_pretrained(torch.ones(3, 2), False, sparse=at == 2) for at in range(3)
    )
    optimizers = [RmsProp(each.parameters(), 0.1) for each in (ours, sparse)]
    optimizers.append(torch.optim.RMSprop(theirs.parameters(), 0.1, alpha=0.9))
    for _ in range(3):
        for words, optimizer in zip((ours, sparse, theirs), optimizers, strict=True):
            words(torch.tensor([0, 2, 2])).square().sum().backward()
            optimizer.step()
            optimizer.zero_grad()
    torch.testing.assert_close(ours.weight, theirs.weight)
    torch.testing.assert_close(sparse.weight, theirs.weight)
    assert not math.isclose(sparse.weight[0, 0].item(), 1)


@pytest.fixture
def tables(tmp_path):
    (tmp_path / "train.csv").write_text("seq1,seq2,label\ntea,good,1\ntea,bad,0\njam,fine,1\n")
    (tmp_path / "Dev.tsv").write_text("\ufeffLabel\tSeq1\tSeq2\r\n1.0\tjam\tfine\r\n", newline="")
    (tmp_path / "test.jsonl").write_text('{"seq1": "jam", "seq2": "poor", "label": 0}\n')
    return tmp_path


def test_any_table_is_read_and_no_held_out_row_is_trained_on(tables):
    assert read_task(tables)[1:] == (
        [("tea", "good", "1"), ("tea", "bad", "0")],
        [("jam", "fine", "1")],
        [("jam", "poor", "0")],
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("dev.csv", "seq1,seq2,label\na,b,1\n", "2 tables called dev"),
        ("train.csv", "seq1,seq2,label\na,b,1\n", "label '0' has no training row"),
        ("train.csv", "seq1,seq2,label\na,b,\n", "without a label"),
        ("train.csv", "seq1,label\na,1\n", "seq2"),
    ],
)
def test_a_bad_task_is_refused(tables, name, text, cause):
    (tables / name).write_text(text)
    with pytest.raises(TodoliteError, match=cause):
        read_task(tables)


@pytest.mark.parametrize("metric", ["topic_mae", "favour_against_f1"])
def test_a_metric_that_does_not_fit_the_labels_is_refused(metric):
    with pytest.raises(TodoliteError, match=r"transfer\.tasks\.main\.metric"):
        check_labels(sentiment("main"), metric)
