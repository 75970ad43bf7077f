"""Blocks, several processes, the GPU's path and resuming."""

import os
from functools import partial
from itertools import count, islice

import numpy as np
import pytest
import torch
from torch.multiprocessing import start_processes
from transformers import BertConfig

from todolite import TodoliteError
from todolite.core.hashing import content_hash
from todolite.params import TaskWeights
from todolite.training import gpu_check, loop
from todolite.training.lite_trainer import lite_trainer, phase_trainer
from todolite.training.loading import moved, prefetched
from todolite.training.schedule import take_step
from todolite.training.tasks.registry import ARTIFACTS, task_classes


def test_an_epoch_over_several_blocks_holds_every_row_once(parts, monkeypatch):
    def epoch():
        _, examples, _ = parts(verb_to_list=0.0, list_dropout=0.0)
        batches = list(examples.batches("train", 2, np.random.default_rng(0)))
        assert len(batches) == examples.batch_count("train", 2)
        return len(examples.sizes["train"]), sorted(
            row[row > 0].tolist() for batch in batches for row in batch.ids
        )

    _, whole = epoch()
    monkeypatch.setattr("todolite.training.mixture.BLOCK_ROWS", 5)
    monkeypatch.setattr("todolite.store.CHUNK", 3)
    assert epoch() == (4, whole)
    assert len(whole) == 11


def first_gradients(rank, processes, trainer, folder):
    if processes > 1:
        torch.distributed.init_process_group(
            "gloo", f"file://{folder}/rendezvous", rank=rank, world_size=processes
        )
    found = {}
    trainer.optimizer.register_step_pre_hook(
        lambda *_: found.update({name: each.grad for name, each in trainer.model.named_parameters()})
    )
    list(islice(loop.steps(trainer, 1, np.random.default_rng(0)), trainer.accumulate))
    torch.save(found, folder / f"{rank} of {processes}")


def in_child(*arguments):
    torch.set_num_threads(1)  # a forked process has lost its parent's threads
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    first_gradients(*arguments)


@pytest.mark.parametrize("on_lists", [False, True])
def test_two_processes_get_the_gradients_of_one(parts, tmp_path, on_lists):
    # The batches have 5, 5 and 1 rows, so the shares are uneven and one of them is empty.
    settings = {"batch_size": 5, "accumulate": 3, "task_weights": {"lists": float(on_lists)}}
    model, examples, params = parts(dropout=0.0, clip_norm=1e9, **settings)
    if on_lists:
        trainer = phase_trainer(model, examples, model.tasks["lists"].phases()[-1], params)
    else:
        trainer = lite_trainer(model, examples, params)
    start_processes(in_child, (2, trainer, tmp_path), nprocs=2, start_method="fork")
    first_gradients(0, 1, trainer, tmp_path)
    alone, *together = (torch.load(tmp_path / name) for name in ("0 of 1", "0 of 2", "1 of 2"))
    assert alone["encoder.transformer.encoder.layer.0.output.dense.weight"].any()
    torch.testing.assert_close(together, [alone, alone], atol=1e-5, rtol=1e-3)


def test_a_step_off_the_cpu_never_reads_a_value(parts):
    """Tensors on the meta device have none, so whatever would make a GPU wait fails there."""
    model, examples, _ = parts(task_weights=dict.fromkeys(ARTIFACTS, 1), encoder_dropout=True)
    random = np.random.default_rng(0)
    batch = next(examples.batches("train", 64, random))
    batch.labels["lists"] = next(model.tasks["lists"].phases()[-1].draw(random))
    losses = model.to("meta").train()(moved(batch, torch.device("meta")))
    assert losses.keys() == task_classes().keys() == ARTIFACTS.keys() == TaskWeights.model_fields.keys()
    sum(losses.values()).backward()
    assert model.gile.out.weight.grad.is_meta


@torch.no_grad()
def test_the_gpus_padded_path_has_the_cpus_losses(parts, monkeypatch):
    model, examples, _ = parts()
    batch = next(examples.batches("train", 16, np.random.default_rng(0)))
    packed = model.eval()(batch)
    monkeypatch.setattr("todolite.model.hardware.can_look_at", lambda tensor: False)
    torch.testing.assert_close(model(batch), packed)


def test_prefetching_changes_no_batch_of_this_epoch_or_the_next(parts):
    batches, (plain, ahead) = partial(parts()[1].batches, "train", 4), map(np.random.default_rng, (0, 0))
    for _ in range(2):
        torch.testing.assert_close(list(prefetched(batches, ahead, pin=False)), list(batches(plain)))


def test_the_gpu_check_runs_on_a_small_model():
    config = BertConfig(vocab_size=50, hidden_size=12, num_hidden_layers=1, intermediate_size=12)
    report = gpu_check.check(
        config, gpu_check.PAPER.model_copy(update={"batch_size": 16, "precision": "fp32"}), warm_up=1, timed=2
    )
    assert "Projected for 2,000,000 examples and 15 epochs" in report[-1]


def count_steps(monkeypatch, stop=None):
    """The step after `stop` is interrupted."""
    taken = count(1)

    def counted(*arguments):
        if next(taken) - 1 == stop:
            raise KeyboardInterrupt
        take_step(*arguments)

    monkeypatch.setattr(loop, "take_step", counted)
    return taken


@pytest.mark.parametrize("stop", [2, 4, 8])
def test_interrupted_training_ends_as_if_it_had_not_been(train, tmp_path, monkeypatch, stop):
    run = partial(train, epochs=3, frozen_epochs=1, checkpoint_steps=1 + stop % 3, encoder_dropout=True)
    losses, _, weights = run()
    taken = count_steps(monkeypatch, stop)
    with pytest.raises(KeyboardInterrupt):
        run(resume_from=tmp_path / "last")
    resumed = run(resume_from=tmp_path / "last")
    assert next(taken) <= 9 + 4, "at most two steps are taken again"
    assert resumed[0] == losses
    assert all(torch.equal(resumed[2][name], weights[name]) for name in weights)


@pytest.mark.parametrize("left", [2, 6], ids=["late", "before its first checkpoint"])
def test_an_interrupted_list_task_ends_as_if_it_had_not_been(fitted, tmp_path, monkeypatch, left):
    settings = {"task_weights": {"topic": 1, "lists": 1}, "list_epochs": 6, "batch_size": 16}
    run = partial(fitted, checkpoint_steps=2, encoder_dropout=True, **settings)
    taken = count_steps(monkeypatch)
    losses, whole = run()
    steps = next(taken) - 1
    taken = count_steps(monkeypatch, steps - left)
    with pytest.raises(KeyboardInterrupt):
        run(resume_from=tmp_path / "last")
    same_losses, resumed = run(resume_from=tmp_path / "last")
    assert next(taken) <= steps + 6, "at most two steps of each phase are taken again"
    assert same_losses == losses
    assert content_hash(resumed) == content_hash(whole)


def test_a_cut_checkpoint_is_refused(train, tmp_path):
    train(resume_from=(file := tmp_path / "last"))
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(TodoliteError, match="last is damaged"):
        train(resume_from=file)
