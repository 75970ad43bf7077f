"""The baselines that a project's encoders are compared with."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.parquet as pq

from todolite.encoder.encoder import Encoder
from todolite.evaluation.tasks import Encode
from todolite.model.pretrained import FrozenEncoder
from todolite.params import Baseline, Params
from todolite.resources.cache import made_once
from todolite.resources.hub import pretrained_folder
from todolite.studies.adaptation import adapt
from todolite.studies.bags_of_words import mean_word_vectors, tfidf
from todolite.studies.vector_cache import OpenMemo, cached_encoder

MAX_TERMS = 2000  # of TF-IDF: the probes take dense vectors, four of them for a pair


class Peers:
    def __init__(self, params: Params, todos: Path, open_memo: OpenMemo) -> None:
        self._params, self._todos, self._open_memo = params, todos, open_memo

    def beside(self, full: Path, fast: Path, cached: bool = True) -> dict[str, Encode]:
        """The encoders in these folders and every baseline, by name."""
        params = self._params.baselines
        encoders: dict[str, Encode] = {
            "todolite": Encoder.load(full).encode,
            "todolite fast": Encoder.load(fast).encode,
        }
        encoders |= {baseline.name: self.transformer(baseline, cached) for baseline in params.models}
        if params.word_vectors:
            encoders["word vectors"] = mean_word_vectors(Path(params.word_vectors))
        return encoders | {"TF-IDF": tfidf(*self._corpus(), max_features=MAX_TERMS, dtype=np.float32)}

    def transformer(self, baseline: Baseline, cached: bool = True) -> Encode:
        folder = pretrained_folder(baseline.model, "baselines.models")
        max_tokens, epochs = self._params.encoder.max_tokens, baseline.adapt_epochs
        memo = self._open_memo(__name__, folder, baseline.pooling, max_tokens, epochs, epochs and self._todos)

        def load() -> Encode:
            with TemporaryDirectory(dir=Path(memo.file).parent) as scratch:
                weights = Path(scratch, "model") if memo.refresh else Path(memo.file).with_suffix(".model")
                if epochs:
                    made_once(
                        weights, lambda draft: adapt(folder, *self._corpus(), epochs, max_tokens, draft)
                    )
                return partial(
                    _encode, FrozenEncoder(weights if epochs else folder, max_tokens), baseline.pooling
                )

        return cached_encoder(load, memo) if cached else load()

    def _corpus(self) -> tuple[list[str], list[str]]:
        todos = pq.read_table(self._todos).to_pydict()
        return todos["description"], todos["list"]


def _encode(frozen: FrozenEncoder, pooling: str, texts: Sequence[str], lists: Sequence[str]) -> np.ndarray:
    """Texts with no list names, such as queries, are read without a separator."""
    return frozen.encode(texts, lists, pooling) if any(lists) else frozen.embed(texts, pooling=pooling)
