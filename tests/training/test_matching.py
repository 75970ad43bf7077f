from math import log

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from todolite.model.heads import NO_TARGET
from todolite.training.lite_trainer import lite_trainer
from todolite.training.loop import train
from todolite.training.tasks.matching import matching_loss


def test_a_repeated_text_is_no_rival_and_a_missing_one_no_choice():
    texts = torch.tensor([[1, 5], [1, 5], [1, 6], [NO_TARGET, NO_TARGET]])
    losses = matching_loss(torch.zeros(4, 4), texts)
    assert losses.tolist() == pytest.approx([log(3 / 2), log(3 / 2), log(3), 0])


def test_matching_learns_which_to_do_needs_what(parts, labels, tmp_path):
    table = pq.read_table(labels["dataset"])
    needs = pa.array([[f"to find {item}"] for item in table["description"].to_pylist()])
    pq.write_table(table.drop_columns("needs").append_column("needs", needs), tmp_path / "dataset")
    off = dict.fromkeys(["completion", "need", "intent", "elements", "facets", "anchor"], 0)
    settings = {"epochs": 30, "patience": 30, "batch_size": 8, "verb_to_list": 0.0}
    untrained = parts({"dataset": tmp_path / "dataset"}, task_weights=off | {"need_match": 1}, **settings)
    history = train(lite_trainer(*untrained))
    assert history[-1]["need_match"] < history[0]["need_match"] / 2
