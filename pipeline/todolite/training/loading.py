"""Get batches to the device that trains on them."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch.utils._pytree import tree_map_only
from torch.utils.data import DataLoader, IterableDataset

from todolite.model.multitask import Batch

BATCHES_AHEAD = 128  # enough to train on while the next block is read

Batches = Callable[[np.random.Generator], Iterator[Batch]]


def share(batch: Batch, rank: int, processes: int) -> Batch:
    """One process's rows, weighted so that the mean of the processes' losses is the whole batch's."""
    if processes == 1:
        return batch
    # A process that is left without a row must still take part in the step.
    rows = slice(rank, None, processes) if rank < len(batch.ids) else slice(1)
    own = tree_map_only(torch.Tensor, lambda tensor: tensor[rows].contiguous(), batch)
    scale = (rank < len(batch.ids)) * processes * len(own.ids) / len(batch.ids)
    return own._replace(weights=scale * own.weights)


def moved(batch: Batch, device: torch.device) -> Batch:
    return tree_map_only(torch.Tensor, lambda tensor: tensor.to(device, non_blocking=True), batch)


def prefetched(batches: Batches, random: np.random.Generator, pin: bool) -> Iterator[Batch]:
    """The same batches, made ahead by another process."""
    loader = DataLoader(
        _Stream(batches, random),
        batch_size=None,
        num_workers=1,
        prefetch_factor=BATCHES_AHEAD,
        pin_memory=pin,
        multiprocessing_context="fork",
        generator=torch.Generator(),  # or it would draw from the one that dropout uses
    )
    for batch, state in loader:
        random.bit_generator.state = state
        yield batch


class _Stream(IterableDataset):
    def __init__(self, batches: Batches, random: np.random.Generator) -> None:
        self._batches, self._random = batches, random

    def __iter__(self) -> Iterator[tuple[Batch, object]]:
        return ((batch, self._random.bit_generator.state) for batch in self._batches(self._random))
