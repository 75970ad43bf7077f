"""The paper's significance test (appendix D)."""

import numpy as np

from todolite.evaluation.protocol import headline

PERMUTATIONS = 5000


def p_value(first: np.ndarray, second: np.ndarray, labels: np.ndarray, is_detection: bool) -> float:
    """How often swapping two systems' predictions, row by row, leaves their scores at least as far apart."""
    codes = np.unique(np.stack([first, second, labels]), return_inverse=True)[1].reshape(3, -1)
    first, second, labels = codes.astype(np.int16)
    swapped = np.random.default_rng(0).integers(2, size=(1 + PERMUTATIONS, len(labels)), dtype=bool)
    swapped[0] = False
    one, other = (
        headline(np.where(swapped, *pair), labels, is_detection)
        for pair in ((second, first), (first, second))
    )
    gaps = abs(one - other)
    return float((gaps >= gaps[0] - 1e-12).mean())
