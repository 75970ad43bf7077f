"""Fine-tune the base encoder on one task's labels, and then test it on every task (paper, appendix G)."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer

from todolite.core.progress import progress
from todolite.evaluation.compare import score_rows
from todolite.evaluation.protocol import Answers, headline, metrics, probe
from todolite.evaluation.tasks import ProbeSet, Sample, Task, draw_trial
from todolite.model.hardware import best_device
from todolite.model.pretrained import load_encoder, mean_state, paired
from todolite.params import Params
from todolite.training.loop import Trainer, train

BATCH_SIZE, ENCODER_LEARNING_RATE, HEAD_LEARNING_RATE = 32, 1e-4, 1e-3


class Classifier(nn.Module):
    def __init__(self, base: Path, max_tokens: int, classes: np.ndarray, pairs: bool) -> None:
        super().__init__()
        self.transformer = load_encoder(base)
        self.head = nn.Linear(self.transformer.config.hidden_size * (4 if pairs else 1), len(classes))
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self._max_tokens, self.classes = max_tokens, classes

    def embed(self, todos: ProbeSet, rows: np.ndarray) -> Tensor:
        descriptions, lists = [todos.descriptions[at] for at in rows], [todos.lists[at] for at in rows]
        texts = paired(self._tokenizer, descriptions, lists)
        tokens = self._tokenizer(
            texts, padding=True, truncation=True, max_length=self._max_tokens, return_tensors="pt"
        ).to(self.transformer.device)
        return mean_state(self.transformer(**tokens).last_hidden_state, tokens["attention_mask"])

    def forward(self, todos: ProbeSet, rows: np.ndarray) -> Tensor:
        first, *others = (self.embed(todos, column) for column in rows.T)
        paired_with = (part for each in others for part in (each, first * each, first - each))
        return self.head(torch.cat([first, *paired_with], 1))

    @torch.no_grad()
    def answer(self, todos: ProbeSet, sample: Sample) -> Answers:
        self.eval()
        chances = torch.cat([self(todos, rows) for rows in _batches(sample.rows)]).softmax(1).cpu().numpy()
        return Answers(self.classes[chances.argmax(1)], chances[:, -1])

    @torch.no_grad()
    def vectors(self, todos: ProbeSet, samples: Sequence[Sample]) -> np.ndarray:
        """A row for each to-do of the set, filled only for those in the samples."""
        self.eval()
        vectors = np.zeros((len(todos.descriptions), self.transformer.config.hidden_size), np.float32)
        used = {row for sample in samples for row in sample.rows.ravel().tolist()}
        for rows in _batches(np.array(sorted(used, key=lambda row: len(todos.descriptions[row])))):
            vectors[rows] = self.embed(todos, rows).cpu().numpy()
        return vectors


def cross_task_scores(tasks: Sequence[tuple[ProbeSet, Task]], base: Path, params: Params) -> pa.Table:
    """On its own task a tuned encoder answers through its head. On the others it is frozen and probed."""
    rows = []
    for trial in range(params.fine_tuning.splits):
        trials = [(todos, task, draw_trial(todos, task, params.probe, trial)) for todos, task in tasks]
        for tuned_on in progress(trials, f"fine-tuning, split {trial}", "tasks"):
            model = _fine_tune(*tuned_on, base, params)
            for todos, task, samples in trials:
                if task is tuned_on[1]:
                    answers = model.answer(todos, samples[2])
                else:
                    answers = probe(model.vectors(todos, samples), samples, task.is_detection)
                scores = metrics(answers, samples[2].labels, task.is_detection)
                rows += score_rows(todos, task, trial, f"tuned on {tuned_on[1].name}", scores)
    return pa.Table.from_pylist(rows)


def _fine_tune(
    todos: ProbeSet, task: Task, samples: Sequence[Sample], base: Path, params: Params
) -> Classifier:
    torch.manual_seed(params.probe.seed)
    (training, validation, _), device = samples, best_device()
    classes, targets = np.unique(training.labels, return_inverse=True)
    model = Classifier(base, params.encoder.max_tokens, classes, task.pairs).to(device)
    optimizer = torch.optim.AdamW(model.transformer.parameters(), ENCODER_LEARNING_RATE, fused=True)
    optimizer.add_param_group({"params": model.head.parameters(), "lr": HEAD_LEARNING_RATE})
    labels = torch.tensor(targets, device=device)

    def validate() -> dict[str, float]:
        predicted = model.answer(todos, validation).predicted
        return {"error": 1 - float(headline(predicted, validation.labels, task.is_detection))}

    trainer = Trainer(
        section="fine_tuning",
        model=model,
        batches=lambda _: _batches(torch.randperm(len(targets)).numpy()),
        batch_count=math.ceil(len(targets) / BATCH_SIZE),
        optimizer=optimizer,
        losses=lambda model, rows: {"labels": cross_entropy(model(todos, training.rows[rows]), labels[rows])},
        validate=validate,
        epochs=params.fine_tuning.epochs,
    )
    train(trainer)
    return model


def _batches(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE)]
