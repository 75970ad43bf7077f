"""Pretrained encoders and TF-IDF in a todolite model's place, so that `Todos` can run its jobs on them."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline

from todolite.comparison.remembering import RememberingEncoder
from todolite.evaluation.list_measures import Embed
from todolite.export.calibrate import calibration
from todolite.starter.users.invented import read_users
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.todos.calibrated import unit

TERMS, TFIDF_WIDTH = 2**18, 2048


class StandIn(RememberingEncoder):
    """It reads descriptions alone, has no facets, and is calibrated as an exported model is."""

    trained_on = None

    def __init__(self, embed: Embed) -> None:
        self._embed, self._vectors = embed, {}
        self.dimension = embed(["milk"]).shape[1]
        calibration(self, read_users(VALIDATION_USERS))

    @property
    def facet_values(self) -> dict[str, list[str]]:
        return {}

    @property
    def is_multilingual(self) -> bool:
        return True  # it gets every text, whatever it makes of it

    def _encode_anew(self, descriptions: Sequence[str], lists: Sequence[str]) -> np.ndarray:
        return unit(self._embed(descriptions))


def character_tfidf(texts: Sequence[str]) -> Embed:
    """Fit TF-IDF of 3 to 5 characters. `Todos` needs dense vectors, so its terms are hashed with signs."""
    counts = HashingVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), n_features=TERMS, alternate_sign=False, norm=None
    )
    tfidf, random = make_pipeline(counts, TfidfTransformer()).fit(texts), np.random.default_rng(0)
    cells = np.arange(TERMS), random.integers(TFIDF_WIDTH, size=TERMS)
    folding = csr_array((random.choice([-1.0, 1.0], TERMS), cells), (TERMS, TFIDF_WIDTH))
    return lambda own: (tfidf.transform(own) @ folding).astype(np.float32).toarray()
