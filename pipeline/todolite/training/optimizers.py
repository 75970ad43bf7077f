"""The optimisers."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from todolite.params import TrainParams

DECAY, EPSILON = 0.9, 1e-10


def adamw(model: nn.Module, pretrained: nn.Module, params: TrainParams) -> torch.optim.AdamW:
    """The `pretrained` part of the model has a learning rate of its own, and biases do not decay."""
    old = set(pretrained.parameters())
    groups = [
        {
            "params": [
                each for each in model.parameters() if (each in old, each.ndim > 1) == (is_old, decays)
            ],
            "lr": params.encoder_learning_rate if is_old else params.head_learning_rate,
            "weight_decay": params.weight_decay if decays else 0.0,
        }
        for is_old in (True, False)
        for decays in (True, False)
    ]
    return torch.optim.AdamW(groups, fused=True)


class RmsProp(torch.optim.Optimizer):
    """RMSProp that updates only the rows of a sparse gradient. torch's own refuses one."""

    def __init__(self, weights: Iterable[Tensor], learning_rate: float) -> None:
        super().__init__(weights, {"lr": learning_rate})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for weight in group["params"]:
            if (gradient := weight.grad) is None:
                continue
            if not self.state[weight]:
                self.state[weight]["squares"] = torch.zeros_like(weight)
            squares = self.state[weight]["squares"]
            if gradient.is_sparse:
                gradient = gradient.coalesce()
                rows, values = gradient.indices()[0], gradient.values()
                squares[rows] = own = squares[rows].lerp_(values.square(), 1 - DECAY)
                weight.index_add_(0, rows, values * (own + EPSILON).rsqrt_(), alpha=-group["lr"])
            else:
                squares.lerp_(gradient.square(), 1 - DECAY)
                weight.addcmul_(gradient, (squares + EPSILON).rsqrt_(), value=-group["lr"])
