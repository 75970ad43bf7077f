"""Fit the heads of the user's own facets to the finished encoder.

Their examples are few, so one epoch among all the others leaves those heads far from their best.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import torch
from torch import nn
from torch.nn.functional import cross_entropy

from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.tokens import TodoTokenizer
from todolite.model.extractor import TodoEncoder
from todolite.model.heads import head_name
from todolite.model.student import Student

MAX_EXAMPLES, STRENGTH = 20_000, 10.0  # the inverse of the penalty on the weights


def refit_head(
    encoder: TodoEncoder | Student,
    facet: str,
    examples: Iterable[dict[str, Any]],
    tokenizer: TodoTokenizer,
) -> None:
    """By logistic regression, on each example with its list and without."""
    rows, values = list(islice(examples, MAX_EXAMPLES)), encoder.facet_values[facet]
    todos = [(row["description"], name) for row in rows for name in (row["list"], DEFAULT_LIST)]
    marks = torch.tensor([[value in row[facet] for value in values] for row in rows])
    shares = (marks / marks.sum(1, keepdim=True)).repeat_interleave(2, 0)
    intents, device = torch.zeros(len(todos), encoder.width), encoder.word_embeddings.weight.device
    with torch.no_grad():
        for at, inputs in tokenizer.batches(todos, 1024):
            intents[at] = encoder.eval()(*(torch.from_numpy(each).to(device) for each in inputs))[0].cpu()
    centre = intents.mean(0)
    scale = (intents - centre).norm(dim=1).mean().clamp(min=1e-6)
    head = nn.Linear(encoder.width, len(values))
    optimizer = torch.optim.LBFGS(head.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        total = cross_entropy(head((intents - centre) / scale), shares)
        total = total + head.weight.square().sum() / (2 * STRENGTH * len(rows))
        total.backward()
        return total

    optimizer.step(loss)
    weight = head.weight.detach() / scale
    encoder.facets[head_name(facet)].load_state_dict({"weight": weight, "bias": head.bias - weight @ centre})
