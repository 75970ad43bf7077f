"""The teacher's topics, as targets for the encoder's."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor
from torch.nn.functional import normalize, pad

from todolite.core.catch_alls import names_a_subject
from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.tokens import TodoTokenizer
from todolite.model.lite import Lite
from todolite.model.pretrained import mean_state

LIST_SHARE = 0.4  # of a list's name in its to-do's topic
FITTED_TEXTS, RIDGE = 8192, 0.1


class Topics:
    def __init__(self, table: pa.Table, width: int) -> None:
        """The last principal components are cut, or zeros added, to reach the encoder's `width`."""
        self._rows = {text: row for row, text in enumerate(table["text"].to_pylist())}
        self.texts = list(self._rows)
        vectors = torch.tensor(table["topic"].combine_chunks().flatten().to_numpy()).view(len(table), -1)
        self._vectors = normalize(
            pad(vectors, (0, width - vectors.shape[1], 0, 1))
        )  # the last row is for none

    def of(self, descriptions: Sequence[str], lists: Sequence[str] | None = None) -> Tensor:
        """All 0 for a description that the teacher has not read."""
        own = self._vectors[[self._rows.get(text, -1) for text in descriptions]]
        if lists is None:
            return own
        names = self._vectors[[self._rows.get(name, -1) if names_a_subject(name) else -1 for name in lists]]
        return own + LIST_SHARE * names * own.any(1, keepdim=True)

    @torch.no_grad()
    def fit_head(self, model: Lite, tokenizer: TodoTokenizer) -> None:
        """Start the map to the teacher's topics as the least-squares fit from the untrained encoder's."""
        encoder = model.encoder
        texts = np.random.default_rng(0).permutation(np.array(self.texts, object))[:FITTED_TEXTS].tolist()
        states, device = torch.ones(len(texts), encoder.width + 1), encoder.word_embeddings.weight.device
        for rows, inputs in tokenizer.batches([(text, DEFAULT_LIST) for text in texts], 1024):
            ids, mask, types = (torch.from_numpy(each).to(device) for each in inputs)
            states[rows, :-1] = mean_state(encoder.eval()(ids, mask, types)[1], mask).cpu()
        squares = states.T @ states
        penalty = RIDGE * squares.diagonal().mean() * torch.eye(len(squares))
        fitted = torch.linalg.solve(squares + penalty, states.T @ self.of(texts))
        fitted *= states[:, :-1].norm() / (states @ fitted).norm()  # a scale that the learning rate suits
        model.to_teacher.load_state_dict({"weight": fitted[:-1].T, "bias": fitted[-1]})
