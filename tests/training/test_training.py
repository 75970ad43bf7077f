import numpy as np
import pyarrow as pa
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.model.hardware import autocast
from todolite.training.lite_trainer import lite_trainer
from todolite.training.schedule import shuffled_batches, warm_up_and_decay
from todolite.training.tasks.generation import draw


def test_training_lowers_every_loss_and_repeats_exactly(train):
    losses, before, after = train(epochs=8, accumulate=2)
    assert all(losses[task][-1] < losses[task][0] for task in ("completion", "need", "elements", "facets"))
    assert not all(torch.equal(before[name], after[name]) for name in before)
    assert train(epochs=8, accumulate=2)[0] == losses


def test_training_works_in_bf16(train):
    plain, reduced = (train(epochs=2, precision=each)[0]["validation"] for each in ("fp32", "bf16"))
    assert reduced != plain
    assert reduced == pytest.approx(plain, rel=0.1)


@pytest.mark.parametrize("is_native", [False, True])
def test_only_auto_precision_depends_on_the_processor(monkeypatch, is_native):
    monkeypatch.setattr("todolite.model.hardware.has_native_bf16", lambda device: is_native)
    for precision, is_bf16 in {"auto": is_native, "fp32": False, "bf16": True}.items():
        with autocast(torch.device("cpu"), precision):
            assert (torch.eye(2) @ torch.eye(2)).dtype == (torch.bfloat16 if is_bf16 else torch.float32)


def test_the_frozen_phase_leaves_the_transformer_alone(train):
    _, before, after = train(epochs=2, frozen_epochs=2)
    assert all(torch.equal(before[name], after[name]) for name in before)


def test_the_frozen_phase_sends_no_gradient_through_the_layers(parts):
    model, examples, params = parts(special_tokens="fewest", epochs=2, frozen_epochs=1)
    trainer = lite_trainer(model, examples, params)
    batch = next(examples.batches("train", 4, np.random.default_rng(0)))
    for epoch in (1, 2):
        trainer.start_epoch(model, epoch)
        assert model.cpu().encoder(batch.ids, batch.mask, batch.types)[1].requires_grad == (epoch == 2)


def test_training_stops_when_validation_stalls(train):
    losses = train("paint fence sing", epochs=60, frozen_epochs=0, patience=2)[0]["validation"]
    assert len(losses) == np.argmin(losses) + 3 < 60


def test_a_task_with_no_weight_is_not_trained(train):
    losses = train(epochs=1, task_weights={"need": 0, "elements": 0, "facets": 0, "anchor": 0})[0]
    assert set(losses) == {"epoch", "train", "validation", "completion", "intent"}


def test_each_place_for_the_type_embeddings_trains_another_model(train):
    losses = {train(epochs=2, type_embeddings=at)[0]["train"][-1] for at in ("extractor", "input", "none")}
    assert len(losses) == 3


def test_the_learning_rate_rises_and_then_falls():
    optimizer = torch.optim.SGD([torch.zeros(1)], lr=1)
    schedule, rates = warm_up_and_decay(optimizer, steps=6, warmup=1 / 3), []
    for _ in range(6):
        rates += schedule.get_last_lr()
        optimizer.step()
        schedule.step()
    assert rates == [0.5, 1, 1, 0.75, 0.5, 0.25]


def test_each_draw_picks_one_target_at_random():
    choices, random = pa.array([[[1, 5, 2], [1, 6, 7, 2]], []]), np.random.default_rng(0)
    drawn = {tuple(map(tuple, draw(choices, random).tolist())) for _ in range(20)}
    assert drawn == {((1, 5, 2), (-1,) * 3), ((1, 6, 7, 2), (-1,) * 4)}


def test_surer_completions_are_drawn_more_often():
    drawn = draw(pa.array(500 * [[[1, 5], [1, 6]]]), np.random.default_rng(0), 500 * [[0.9, 0.1]])
    assert (drawn[:, 1] == 5).mean() == pytest.approx(0.9, abs=0.04)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 9), max_size=200), st.integers(1, 8))
def test_batches_hold_every_row_once(lengths, size):
    batches = shuffled_batches(lengths, size, np.random.default_rng(0))
    assert sorted(row for batch in batches for row in batch) == list(range(len(lengths)))
    assert len(batches) == -(-len(lengths) // size)


def test_a_dan_learns_with_unigram_regularisation(train):
    settings = {"architecture": "dan", "dan_width": 8, "freeze_embeddings": False}
    losses, _, saved = train(epochs=6, task_weights={"unigram": 1}, **settings)
    assert all(losses[task][-1] < losses[task][0] for task in ("completion", "facets", "unigram"))
    assert list(saved) == ["weight"], "no transformer is kept"
