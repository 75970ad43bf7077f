"""When to-dos were written, counted in to-dos. A file's own order says nothing of it.

A time is two numbers: a place in the order of writing, and how far that place may be off.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate

import numpy as np

from todolite.todos.rows import Row

UNDATED = (-1.0, 1e6)  # before all others, and far from each, the other undated ones too
TIE_DOUBT = 1 / 6  # two of n to-dos that share a date are about n / 3 apart


def timeline(rows: Sequence[Row], new: int = 0) -> np.ndarray:
    """Give the time of each row, and then of so many `new` to-dos that come after them: (to-dos, 2).

    The to-dos of one date share a place. So do those of one call of `add`, and the new ones.
    """
    dates = [row.created or datetime.min for row in rows]
    moments = [
        (row.created or newest, row.added) for row, newest in zip(rows, accumulate(dates, max), strict=True)
    ]
    order = sorted((at for at, row in enumerate(rows) if row.created or row.added), key=moments.__getitem__)
    sizes = np.array([*Counter(map(moments.__getitem__, order)).values(), new])
    tied = np.column_stack([sizes.cumsum() - (sizes + 1) / 2, TIE_DOUBT * (sizes - 1)])
    times = np.tile(UNDATED, (len(rows) + new, 1))
    times[[*order, *range(len(rows), len(times))]] = tied.repeat(sizes, 0)
    return times


def distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Estimate how many to-dos apart each of the `first` times is from each of the `second`."""
    first, second = first.astype(np.float32), second.astype(np.float32)
    return np.abs(first[:, :1] - second[:, 0]) + first[:, 1:] + second[:, 1]


def lags(times: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Count, roughly, the to-dos between each time and the nearest `known` one: 0, 3, 15, 63 or 255.

    It is -1 where they are further apart than that, or either is undated.
    """
    reach = 3 * known[:, 1] * (known[:, 0] >= 0)  # from the middle of a tie to its edge
    gaps = distances(times, np.column_stack([known[:, 0], known[:, 1] - 4 / 3 * reach]))
    powers = np.log2(gaps.min(1, initial=np.inf).clip(1, 4**5)).round().astype(int) // 2
    return np.where(powers < 5, 4**powers - 1, -1)


def decay(distance: np.ndarray, half_life: float) -> np.ndarray:
    return np.exp2(np.maximum(distance * (-1 / half_life), -30))  # smaller numbers are slow to multiply
