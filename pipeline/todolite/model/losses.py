"""Each to-do's loss on each task (paper, equations 7, 11 and 12)."""

import math

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, cross_entropy

NO_TARGET = -100


def generation_loss(logits: Tensor, targets: Tensor, smoothing: float) -> Tensor:
    """Cross-entropy, summed over each target's tokens. `logits` may leave out the padding."""
    if logits.ndim == 3:
        tokens = cross_entropy(
            logits.flatten(0, 1), targets.flatten(), reduction="none", label_smoothing=smoothing
        )
        return tokens.view(targets.shape).sum(1)
    real = targets != NO_TARGET
    tokens = cross_entropy(logits, targets[real], reduction="none", label_smoothing=smoothing)
    return tokens.new_zeros(targets.shape).masked_scatter(real, tokens).sum(1)


def element_loss(logits: Tensor, core: Tensor, noncore: Tensor, weights: Tensor) -> Tensor:
    """Binary cross-entropy, weighted by each element's rarity, or by 1 where it is core.

    A to-do with no element at all is unlabelled, and costs nothing.
    """
    present = core | noncore
    terms = binary_cross_entropy_with_logits(logits, present.float(), reduction="none")
    return (terms * weights.where(~core, 1.0)).mean(1) * present.any(1)


def facet_loss(logits: Tensor, shares: Tensor) -> Tensor:
    """Cross-entropy against soft labels, which costs nothing where they are all 0."""
    return scaled(cross_entropy(logits, shares, reduction="none"), logits.shape[1])


def anchor_loss(topics: Tensor, anchors: Tensor) -> Tensor:
    return 1 - cosine_similarity(topics, anchors)


def scaled(loss: Tensor, labels: int) -> Tensor:
    return loss / math.log(labels)
