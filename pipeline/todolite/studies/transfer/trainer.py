"""How a two-sequence model is trained and scored."""

import math
from collections.abc import Iterator

import numpy as np
import torch
from torch.optim.lr_scheduler import LambdaLR

from todolite.params import TransferParams
from todolite.studies.transfer.encoding import Encoded, Rows
from todolite.studies.transfer.metrics import as_loss, score
from todolite.studies.transfer.model import PairClassifier
from todolite.training.loop import Trainer
from todolite.training.optimizers import RmsProp

SCORED_AT_ONCE = 512


def pair_trainer(model: PairClassifier, data: Encoded, seed: int, params: TransferParams) -> Trainer:
    """An epoch is a pass over the main task. Each step adds a random batch of every auxiliary one."""
    (main, *others), metric = data.train, params.tasks[data.main.name].metric
    count = math.ceil(len(main.labels) / params.batch_size)

    def batches(random: np.random.Generator) -> Iterator[list[Rows]]:
        for rows in np.array_split(random.permutation(len(main.labels)), count):
            auxiliary = (
                each.take(random.integers(len(each.labels), size=params.batch_size)) for each in others
            )
            yield [main.take(rows), *auxiliary]

    return Trainer(
        section="transfer",
        model=model,
        batches=batches,
        batch_count=count,
        optimizer=RmsProp(model.parameters(), params.learning_rate),
        make_schedule=lambda optimizer, steps: LambdaLR(optimizer, lambda step: 1),
        seed=seed,
        validate=lambda: {metric: as_loss(metric, held_out_score(model, data, "dev", params))},
        clip_norm=None,
        **params.model_dump(include={"epochs", "precision", "patience"}),
    )


@torch.no_grad()
def held_out_score(model: PairClassifier, data: Encoded, part: str, params: TransferParams) -> float:
    rows, task = data.held_out[part], data.main
    chunks = np.array_split(np.arange(len(rows.labels)), math.ceil(len(rows.labels) / SCORED_AT_ONCE))
    logits = torch.cat([model.eval().classify(rows.take(chunk))[0] for chunk in chunks])
    labels, metric = np.array(task.labels), params.tasks[task.name].metric
    _, topics = np.unique([pair.first for pair in getattr(task, part)], return_inverse=True)
    return score(metric, labels[rows.labels.numpy()], labels[logits.argmax(1).numpy()], topics)
