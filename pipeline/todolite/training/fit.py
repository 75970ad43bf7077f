"""From the tasks' labels and a pretrained encoder to a checkpoint."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import torch
from pyarrow import csv
from transformers import AutoTokenizer

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.checkpoint import save_checkpoint
from todolite.model.config import Architecture, CheckpointConfig
from todolite.model.extractor import IntentEncoder, todo_encoder
from todolite.model.multitask import MultiTask
from todolite.model.pretrained import load_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.training import processes
from todolite.training.examples import Examples
from todolite.training.lite_trainer import lite_trainer, phase_trainer
from todolite.training.loop import train
from todolite.training.mixture import Mixture
from todolite.training.resuming import weights_of
from todolite.training.tasks.registry import ARTIFACTS, task_classes
from todolite.training.tasks.task import Setup

CURVES = pa.schema({"step": "int64", "task": "string", "loss": "f8", "validation": "f8", "phase": "string"})


def fit(
    labels: Mapping[str, Path],
    base: Path,
    encoder: EncoderParams,
    params: TrainParams,
    folder: Path,
    resume_from: Path | None = None,
    curves: Path | None = None,
    before: Path | None = None,
) -> pa.Table:
    """Write the checkpoint to `folder`, and each task's losses by step to `curves`. Return each epoch's.

    `before` gets the model as it was before its last phase: the user's lists, or else the starter's.
    """
    with TemporaryDirectory(dir=folder.parent) as scratch:
        model, examples, config = untrained(labels, base, encoder, params, Path(scratch))
        if processes.rank():
            torch.manual_seed(params.seed + processes.rank())  # for dropout of its own
        history = train(trainer := lite_trainer(model, examples, params), resume_from)
        points = [point | {"phase": "main"} for point in trainer.curve]
        phases = [phase for task in examples.tasks for phase in task.phases()]
        for number, phase in enumerate(phases, 1):
            if before and phase is phases[-1]:
                _save(before, model, examples, config)
            trainer, start = phase_trainer(model, examples, phase, params), points[-1]["step"]
            [last] = train(trainer, resume_from and resume_from.with_suffix(f".{number}"))
            history.append(last | {"epoch": len(history) + 1})
            points += [each | {"step": start + each["step"], "phase": phase.name} for each in trainer.curve]
        if before and not phases:
            _save(before, model, examples, config)
        _save(folder, model, examples, config)
    if curves:
        csv.write_csv(pa.Table.from_pylist(points, CURVES), curves)
    return pa.Table.from_pylist(history)


def untrained(
    labels: Mapping[str, Path], base: Path, encoder: EncoderParams, params: TrainParams, scratch: Path
) -> tuple[MultiTask, Examples, CheckpointConfig]:
    """The model with a head for each task that has a weight. `labels` are the artifacts, by name."""
    torch.manual_seed(params.seed)
    pretrained = AutoTokenizer.from_pretrained(base)
    pad_id = pretrained.pad_token_id
    tokenizer = TodoTokenizer(pretrained.backend_tokenizer, encoder.max_tokens, pad_id, params.read_inbox)
    if params.special_tokens == "fewest":
        tokenizer.end_pairs_open()

    kinds = {name: kind for name, kind in task_classes().items() if getattr(params.task_weights, name)}
    # Rewording reads the facets' columns, whatever that task's weight.
    columns = {name: kind.columns for name, kind in task_classes().items() if kind.columns}
    added = filter(None, (kind.examples(params.task_weights) for kind in kinds.values()))
    mixture = Mixture(labels, columns, added, scratch)
    setup = Setup(mixture, base, tokenizer, encoder, params)
    tasks = {name: kind(name, labels[ARTIFACTS[name]], setup) for name, kind in kinds.items()}

    config = CheckpointConfig(
        **encoder.model_dump(),
        pad_id=pad_id,
        examples=sum(mixture.sizes["train"]),
        facets={facet: list(values) for task in tasks.values() for facet, values in task.facets.items()},
        train=Architecture(**params.model_dump(exclude={"precision"})),
    )
    shared = todo_encoder(load_encoder(base), config.facets, config.train)
    if isinstance(shared, IntentEncoder) and shared.layers:
        sample = next(Examples(setup).batches("train", params.batch_size, np.random.default_rng(params.seed)))
        shared.layers.fit_start(shared.transformer, sample.ids, sample.mask)
    return MultiTask(shared, tasks), Examples(setup, list(tasks.values())), config


def _save(folder: Path, model: MultiTask, examples: Examples, config: CheckpointConfig) -> None:
    """Save the finished model, and leave any training that follows as it would have been."""
    weights = weights_of(model)
    with torch.random.fork_rng():
        for task in examples.tasks:
            task.finish(model)
    save_checkpoint(folder, model, examples.setup.tokenizer, config)
    model.load_state_dict(weights, strict=False)
