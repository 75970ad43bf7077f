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


class PairTrainer(Trainer):
    """An epoch is a pass over the main task. Each step adds a random batch of every auxiliary one."""

    model: PairClassifier

    def __init__(self, model: PairClassifier, data: Encoded, seed: int, params: TransferParams) -> None:
        self._data, self._size, self._metric = data, params.batch_size, params.tasks[data.main.name].metric
        super().__init__(
            section="transfer",
            model=model,
            schedule=LambdaLR(RmsProp(model.parameters(), params.learning_rate), lambda step: 1),
            seed=seed,
            epochs=params.epochs,
            batch_count=math.ceil(len(data.main.train) / params.batch_size),
            patience=params.patience,
            clip_norm=None,
        )

    def batches(self, random: np.random.Generator) -> Iterator[list[Rows]]:
        main, *others = self._data.train
        for rows in np.array_split(random.permutation(len(main.labels)), self.batch_count):
            yield [
                main.take(rows),
                *(each.take(random.integers(len(each.labels), size=self._size)) for each in others),
            ]

    def validate(self) -> dict[str, float]:
        return {self._metric: as_loss(self._metric, self.score("dev"))}

    @torch.no_grad()
    def score(self, part: str) -> float:
        rows, task = self._data.held_out[part], self._data.main
        chunks = np.array_split(np.arange(len(rows.labels)), math.ceil(len(rows.labels) / SCORED_AT_ONCE))
        logits = torch.cat([self.model.eval().classify(rows.take(chunk))[0] for chunk in chunks])
        labels = np.array(task.labels)
        _, topics = np.unique([pair.first for pair in getattr(task, part)], return_inverse=True)
        return score(self._metric, labels[rows.labels.numpy()], labels[logits.argmax(1).numpy()], topics)
