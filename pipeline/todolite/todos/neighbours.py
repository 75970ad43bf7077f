"""Each unit vector's nearest others."""

from typing import Any

import numpy as np

NEIGHBOURS = 10
MAX_EXACT = 5000
BLOCK = 1024
PROBED_CELLS, CODE_WIDTH, SPARE_CANDIDATES = 16, 128, 30


def close_pairs(vectors: np.ndarray, min_cosine: float) -> np.ndarray:
    """Pairs of rows, the lower first, of which one is among the other's nearest."""
    index = None if len(vectors) <= MAX_EXACT else _index(vectors)
    keys = [np.empty(0, np.int64)]
    for start in range(0, len(vectors), BLOCK):
        block = vectors[start : start + BLOCK]
        if index:
            others = index.search(block, NEIGHBOURS + SPARE_CANDIDATES)[1]
            cosines = np.where(others < 0, -1, (vectors[others] @ block[:, :, None])[:, :, 0])
        else:
            cosines = block @ vectors.T
            others = np.broadcast_to(np.arange(len(vectors)), cosines.shape)
        count = min(NEIGHBOURS + 1, cosines.shape[1])  # one of the nearest is the vector itself
        best = np.argpartition(cosines, -count, 1)[:, -count:]
        rows, ranks = np.nonzero(np.take_along_axis(cosines, best, 1) >= min_cosine)
        first, second = np.sort([rows + start, others[rows, best[rows, ranks]]], 0)
        keys.append((first * len(vectors) + second)[first != second])
    return np.stack(np.divmod(np.unique(np.concatenate(keys)), max(1, len(vectors))), 1)


def _index(vectors: np.ndarray) -> Any:
    import faiss

    cells, width = int(len(vectors) ** 0.5), min(CODE_WIDTH, vectors.shape[1])
    index = faiss.index_factory(vectors.shape[1], f"PCAR{width},IVF{cells},PQ{width}x4fs")
    index.train(vectors[np.random.default_rng(0).permutation(len(vectors))[: 64 * cells]])
    index.add(vectors)
    faiss.extract_index_ivf(index).nprobe = PROBED_CELLS
    return index
