"""The poster's tables 3 and 1."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from todolite.params import LossWeights, TransferModel, TransferParams
from todolite.studies.transfer.encoding import Encoded
from todolite.studies.transfer.metrics import as_loss
from todolite.studies.transfer.model import PairClassifier
from todolite.studies.transfer.tasks import Task
from todolite.studies.transfer.trainer import held_out_score, pair_trainer
from todolite.training.loop import steps, train

Row = dict[str, Any]
NO_RECONSTRUCTION = LossWeights(beta=0.0)


class Trial(NamedTuple):
    model: TransferModel
    weights: LossWeights
    seed: int


def task_scores(
    tasks: Sequence[Task],
    vectors: Mapping[str, np.ndarray],
    params: TransferParams,
    remember: Callable[[Trial, Callable[[], Row]], Row],
) -> list[Row]:
    """Every model's scores on the first task. `remember` may spare a trial that has been run before."""
    encoded: dict[tuple[bool, bool], Encoded] = {}

    def run(model: TransferModel, weights: LossWeights, seed: int) -> Row:
        def anew() -> Row:
            if (key := (model.multi_task, model.pretrained)) not in encoded:
                encoded[key] = Encoded(tasks if key[0] else tasks[:1], vectors if key[1] else {}, params)
            return _trial(encoded[key], Trial(model, weights, seed), params)

        return remember(Trial(model, weights, seed), anew)

    def tuned(model: TransferModel) -> LossWeights:
        """On dev, with one seed and random embeddings: once for single tasks, and once for several."""
        plain = TransferModel(multi_task=model.multi_task, unigram=True)
        return min(params.loss_weights, key=lambda each: as_loss(metric, run(plain, each, 0)["dev"]))

    metric, rows = params.tasks[tasks[0].name].metric, []
    for name, model in params.models.items():
        weights = tuned(model) if model.unigram else NO_RECONSTRUCTION
        where = {"model": name, "task": tasks[0].name, "metric": metric, **weights.model_dump()}
        rows += [where | {"seed": seed} | run(model, weights, seed) for seed in range(params.seeds)]
    return rows


def epoch_times(tasks: Sequence[Task], params: TransferParams) -> Iterator[Row]:
    """One multi-task epoch of each encoder, on the same batches."""
    data = Encoded(tasks, {}, params)
    for encoder in ("bi-LSTM", "DAN"):
        model = PairClassifier(
            data, TransferModel().width, NO_RECONSTRUCTION, params, recurrent=encoder != "DAN"
        )
        trainer, started = pair_trainer(model, data, 0, params), time.perf_counter()
        list(steps(trainer, 1, np.random.default_rng(0)))
        seconds = time.perf_counter() - started
        yield {"task": tasks[0].name, "encoder": encoder, "seconds": seconds, "parameters": model.size()}


def _trial(data: Encoded, trial: Trial, params: TransferParams) -> Row:
    torch.manual_seed(trial.seed)
    model = PairClassifier(data, trial.model.width, trial.weights, params)
    epochs = len(train(pair_trainer(model, data, trial.seed, params)))
    return {"epochs": epochs} | {part: held_out_score(model, data, part, params) for part in ("dev", "test")}
