"""Fine-tune the base encoder on one task's labels, and then test it on every task (paper, appendix G)."""

import math
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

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
from todolite.training.schedule import take_step, warm_up_and_decay

BATCH_SIZE, ENCODER_LEARNING_RATE, HEAD_LEARNING_RATE = 32, 1e-4, 1e-3


class Classifier(nn.Module):
    def __init__(self, base: Path, max_tokens: int, classes: np.ndarray, pairs: bool) -> None:
        super().__init__()
        self.transformer = load_encoder(base)
        self.head = nn.Linear(self.transformer.config.hidden_size * (4 if pairs else 1), len(classes))
        self._tokenizer, self._max_tokens, self.classes = (
            AutoTokenizer.from_pretrained(base),
            max_tokens,
            classes,
        )

    def embed(self, todos: ProbeSet, rows: np.ndarray) -> Tensor:
        texts = paired(
            self._tokenizer, [todos.descriptions[at] for at in rows], [todos.lists[at] for at in rows]
        )
        tokens = self._tokenizer(
            texts, padding=True, truncation=True, max_length=self._max_tokens, return_tensors="pt"
        ).to(self.transformer.device)
        return mean_state(self.transformer(**tokens).last_hidden_state, tokens["attention_mask"])

    def forward(self, todos: ProbeSet, rows: np.ndarray) -> Tensor:
        first, *others = (self.embed(todos, column) for column in rows.T)
        return self.head(
            torch.cat([first, *(part for each in others for part in (each, first * each, first - each))], 1)
        )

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
        for source in progress(trials, f"fine-tuning, split {trial}", "tasks"):
            model = _fine_tune(*source, base, params)
            for todos, task, samples in trials:
                if task is source[1]:
                    answers = model.answer(todos, samples[2])
                else:
                    answers = probe(model.vectors(todos, samples), samples, task.is_detection)
                scores = metrics(answers, samples[2].labels, task.is_detection)
                rows += score_rows(todos, task, trial, f"tuned on {source[1].name}", scores)
    return pa.Table.from_pylist(rows)


def _fine_tune(
    todos: ProbeSet, task: Task, samples: Sequence[Sample], base: Path, params: Params
) -> Classifier:
    torch.manual_seed(params.probe.seed)
    (train, validation, _), epochs, device = samples, params.fine_tuning.epochs, best_device()
    classes, targets = np.unique(train.labels, return_inverse=True)
    model = Classifier(base, params.encoder.max_tokens, classes, task.pairs).to(device)
    groups: list[dict[str, Any]] = [
        {"params": model.transformer.parameters()},
        {"params": model.head.parameters(), "lr": HEAD_LEARNING_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, ENCODER_LEARNING_RATE, fused=True)
    schedule = warm_up_and_decay(optimizer, epochs * math.ceil(len(targets) / BATCH_SIZE), warmup=0.02)
    best_score, best_weights = -1.0, {}
    for _ in range(epochs):
        model.train()
        for batch in _batches(torch.randperm(len(targets)).numpy()):
            cross_entropy(
                model(todos, train.rows[batch]), torch.tensor(targets[batch], device=device)
            ).backward()
            take_step(schedule)
        score = float(
            headline(model.answer(todos, validation).predicted, validation.labels, task.is_detection)
        )
        if score > best_score:
            best_score, best_weights = score, deepcopy(model.state_dict())
    model.load_state_dict(best_weights)
    return model


def _batches(rows: np.ndarray) -> list[np.ndarray]:
    return [rows[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE)]
