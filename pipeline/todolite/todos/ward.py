"""Ward's clustering. SciPy's gives the same clusters, but would be a fifth of the light install."""

import numpy as np

_ROUNDING = 1e-12  # a smaller squared distance is between equal vectors


def ward_clusters(vectors: np.ndarray, count: int) -> np.ndarray:
    """A label for each vector. There are `count` labels, or fewer if the last merges tie."""
    merges, labels = _merges(vectors.astype(np.float64)), np.arange(len(vectors))
    merges.sort(key=lambda merge: merge[0])
    for cost, kept, merged in merges:
        if cost <= merges[-count][0]:
            labels[labels == labels[merged]] = labels[kept]
    return labels


def _merges(vectors: np.ndarray) -> list[tuple[float, int, int]]:
    """Each merge's cost and a member of either side, by the nearest-neighbour chain."""
    lengths = (vectors**2).sum(1)
    costs = vectors @ (-2 * vectors.T)
    costs += lengths[:, None] + lengths
    costs = np.triu(costs, 1)  # a chain is only sure to end if the costs are exactly symmetric
    costs += costs.T
    costs[costs < _ROUNDING] = 0
    np.fill_diagonal(costs, np.inf)
    sizes, chain, merges = np.ones(len(vectors)), list[int](), list[tuple[float, int, int]]()
    while len(merges) < len(vectors) - 1:
        chain = chain or [int(sizes.argmax())]
        last, nearest = chain[-1], int(costs[chain[-1]].argmin())
        if len(chain) == 1 or costs[last, nearest] < costs[last, chain[-2]]:
            chain.append(nearest)
            continue
        merged, kept = chain.pop(), chain.pop()
        merges.append((cost := costs[kept, merged], kept, merged))
        # Lance and Williams' update
        joined = (sizes + sizes[kept]) * costs[kept] + (sizes + sizes[merged]) * costs[merged] - sizes * cost
        sizes[kept], sizes[merged] = sizes[kept] + sizes[merged], 0
        costs[kept] = costs[:, kept] = joined / (sizes + sizes[kept])
        costs[merged] = costs[:, merged] = np.inf
    return merges
