"""What the full encoder makes of each token alone. Their mean is already a fair encoder."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from todolite.core.progress import progress
from todolite.encoder.tokens import DESCRIPTION, OTHER, TodoTokenizer
from todolite.model.hardware import best_device
from todolite.model.vector import TodoVector

BATCH_SIZE = 512
SMOOTHING = 0.01


@torch.no_grad()
def token_vectors(model: TodoVector, tokenizer: TodoTokenizer, texts: Sequence[str]) -> Tensor:
    """Centred, and the shorter the commoner the token is in `texts` (Arora et al. 2017)."""
    size, width = model.encoder.word_embeddings.weight.shape
    (start, end), device, parts = tokenizer.targets([""])[0], best_device(), []
    model.to(device)
    for tokens in progress(torch.arange(size).split(BATCH_SIZE), "reading tokens", "batches"):
        ids = torch.stack([torch.full_like(tokens, start), tokens, torch.full_like(tokens, end)], 1).to(
            device
        )
        types = ids.new_tensor([OTHER, DESCRIPTION, OTHER]).expand_as(ids)
        parts.append(normalize(model(ids, torch.ones_like(ids), types).embedding[:, :width]).cpu())
    vectors = torch.cat(parts)
    counts = np.bincount(
        list(chain.from_iterable(ids[1:-1] for ids in tokenizer.targets(texts))), minlength=size
    )
    weights = torch.tensor(SMOOTHING / (SMOOTHING + counts / counts.sum()), dtype=torch.float32)
    return (vectors - vectors.mean(0)) * weights[:, None]
