import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, ward

from todolite.todos.ward import ward_clusters


@pytest.mark.parametrize(
    ("rows", "distinct", "count"),
    [(5, 5, 2), (60, 60, 5), (400, 400, 14), (200, 40, 10), (50, 3, 5), (9, 1, 2)],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_clusters_are_scipys(rows, distinct, count, seed):
    vectors = np.random.default_rng(seed).normal(size=(distinct, 12)).astype("f")[np.arange(rows) % distinct]
    found, expected = ward_clusters(vectors, count), fcluster(ward(vectors), count, "maxclust")
    np.testing.assert_array_equal(found[:, None] == found, expected[:, None] == expected)
