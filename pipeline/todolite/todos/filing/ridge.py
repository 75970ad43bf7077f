"""Kernel ridge regression that grows by a few examples at a time."""

import numpy as np


class Ridge:
    """It keeps the inverse of the kernel's Cholesky factor.

    That is triangular, so its first rows are the regression on the first examples alone. One fit thus
    answers for every earlier moment too.
    """

    def __init__(self, capacity: int) -> None:
        self._inverse, self._size = np.zeros((capacity, capacity), np.float32), 0

    def extend(self, kernel: np.ndarray) -> None:
        """Add examples. `kernel` is (new, all), and has the penalty on its diagonal."""
        old, new = slice(self._size), slice(self._size, self._size + len(kernel))
        factor = kernel[:, old] @ self._inverse[old, old].T
        own = np.linalg.inv(np.linalg.cholesky(kernel[:, new] - factor @ factor.T))
        self._inverse[new, old], self._inverse[new, new] = -own @ factor @ self._inverse[old, old], own
        self._size = new.stop

    def shares(self, kernel: np.ndarray, seen: np.ndarray) -> np.ndarray:
        """Give the weight of each example's target in each prediction: (queries, examples).

        A query is answered from the first so many examples as it has `seen`.
        """
        inverse = self._inverse[: self._size, : self._size]
        return (kernel @ inverse.T * (np.arange(self._size) < seen[:, None])) @ inverse
