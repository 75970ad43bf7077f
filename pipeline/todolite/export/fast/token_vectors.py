"""The token vectors that the fast encoder starts from, whose mean is already a fair encoder."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import normalize

from todolite.encoder.checksums import verify
from todolite.encoder.folder import TORCH, read_config, read_tokenizer
from todolite.export.fast.vocabulary import INSIDE, UNKNOWN
from todolite.model.checkpoint import load_intent_encoder

SMOOTHING, PIECE_WEIGHT = 0.001, 0.5


def word_embeddings(teacher: Path, words: Sequence[str]) -> Tensor:
    """For each word, the sum of the embeddings that the teacher reads it as."""
    verify(teacher, TORCH)
    table = load_intent_encoder(teacher / TORCH)[0].word_embeddings.weight.detach()
    pieces = read_tokenizer(teacher, read_config(teacher)).pieces(words)
    return torch.stack([table[pieces[word]].sum(0) for word in words])


def weighted(vectors: Tensor, vocabulary: Tokenizer, texts: Sequence[str]) -> Tensor:
    """Centred, and the shorter the commoner the token is in `texts` (Arora et al. 2017)."""
    ids = chain.from_iterable(each.ids for each in vocabulary.encode_batch_fast(list(texts)))
    counts = np.bincount(list(ids), minlength=len(vectors))
    weights = SMOOTHING / (SMOOTHING + counts / counts.sum())
    weights[[at for token, at in vocabulary.get_vocab().items() if token.startswith(INSIDE)]] *= PIECE_WEIGHT
    weights[vocabulary.token_to_id(UNKNOWN)] = 0
    vectors = normalize(vectors)
    return (vectors - vectors.mean(0)) * torch.from_numpy(weights).float()[:, None]


def sharpen(vectors: Tensor) -> None:
    """Lengthen the long ones in place, after training, so that telling words count for more."""
    lengths = vectors.norm(dim=1, keepdim=True)
    vectors *= (lengths / lengths.median()).sqrt()
