"""Each to-do's loss on each task (paper, equations 7, 11 and 12)."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, cross_entropy, normalize

NO_TARGET = -100
TEMPERATURE = 0.1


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


def topic_loss(topics: Tensor, taught: Tensor) -> Tensor:
    """`taught` is all 0 where the teacher has not read the text. The others make up for those."""
    is_read = taught.any(1)
    return anchor_loss(topics, taught) * is_read * len(taught) / is_read.sum().clamp(min=1)


def list_loss(topics: Tensor, owners: Tensor, lists: Tensor, is_name: Tensor) -> Tensor:
    """Supervised contrastive loss (Khosla et al. 2020) among each owner's to-dos and list names.

    A to-do is drawn to its list's other to-dos and, in a choice of its own, to its list's name. A name is
    drawn to its to-dos. An owner's mean is subtracted first, since all of their lists share it.
    """
    same_owner, same_list = owners[:, None] == owners, lists[:, None] == lists
    topics, todos = normalize(topics.float()), (same_owner & ~is_name).float()
    centred = normalize(topics - todos @ topics / todos.sum(1, keepdim=True))
    scores = centred @ centred.T / TEMPERATURE
    others = same_owner & ~torch.eye(len(topics), dtype=torch.bool, device=topics.device)
    loss = torch.zeros_like(scores[0])
    for choices in (others & ~is_name, others & is_name):
        chances, right = scores.masked_fill(~choices, -1e4).log_softmax(1), choices & same_list
        loss = loss - (chances * right).sum(1) / right.sum(1).clamp(min=1)
    return loss
