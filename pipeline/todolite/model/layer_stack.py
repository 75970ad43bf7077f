"""Make a pretrained transformer cheaper by dropping some of its layers."""

from torch import nn


def keep_layers(transformer: nn.Module, count: int) -> int:
    """Drop those in the middle, which changes the output least. Return how many are left."""
    layers = next(each for each in transformer.modules() if isinstance(each, nn.ModuleList))
    first = max(1, count // 2)  # a T5's first layer holds the position biases of all
    del layers[first : len(layers) - (count - first)]
    return len(layers)
