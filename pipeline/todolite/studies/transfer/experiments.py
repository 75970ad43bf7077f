"""Train and score the models of the poster's tables 3 and 1."""

import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.optim.lr_scheduler import LambdaLR

from todolite.params import LossWeights, TransferModel, TransferParams
from todolite.studies.transfer.encoding import Encoded, Rows
from todolite.studies.transfer.metrics import as_loss, score
from todolite.studies.transfer.model import PairClassifier
from todolite.studies.transfer.tasks import Task
from todolite.training.loop import Trainer, steps, train
from todolite.training.optimizers import RmsProp

Row = dict[str, Any]
NO_RECONSTRUCTION = LossWeights(beta=0.0)
SCORED_AT_ONCE = 512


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
