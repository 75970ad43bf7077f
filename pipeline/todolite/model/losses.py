"""Each to-do's loss on each task (paper, equations 7, 11 and 12)."""

import math

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

NO_TARGET = -100


def generation_loss(logits: Tensor, targets: Tensor, smoothing: float) -> Tensor:
    """Cross-entropy, summed over each target's tokens."""
    tokens = cross_entropy(
        logits.flatten(0, 1),
        targets.flatten(),
        ignore_index=NO_TARGET,
        reduction="none",
        label_smoothing=smoothing,
    )
    return tokens.view_as(targets).sum(1)


def element_loss(logits: Tensor, core: Tensor, noncore: Tensor, weights: Tensor) -> Tensor:
    """Binary cross-entropy, weighted by each element's rarity, or by 1 where it is core.

    A to-do with no element at all is unlabelled, and costs nothing.
    """
    present = core | noncore
    terms = binary_cross_entropy_with_logits(logits, present.float(), reduction="none")
    return (terms * weights.where(~core, 1.0)).mean(1) * present.any(1)


def scaled(loss: Tensor, labels: int) -> Tensor:
    return loss / math.log(labels)
