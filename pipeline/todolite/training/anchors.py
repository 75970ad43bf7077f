"""What the base encoder makes of each to-do once it is spelt out. Training holds the topic close to that."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize


def anchor_vectors(
    todos: Sequence[Mapping[str, Any]], embed: Callable[[Sequence[str]], np.ndarray]
) -> Tensor:
    texts = [todo["completions"][0] if todo["completions"] else todo["description"] for todo in todos]
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return normalize(torch.from_numpy(embed(list(rows))))[[rows[text] for text in texts]]
