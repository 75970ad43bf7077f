"""The topic teacher: the principal components of several sentence encoders' vectors, side by side."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from todolite.core.memo import Memo
from todolite.model.pretrained import FrozenEncoder
from todolite.params import WeightedModel
from todolite.resources.hub import pretrained_folder

WIDTH, MAX_TOKENS = 384, 48
PROJECTION, GENERAL = "projection.npz", "general.parquet"
SCHEMA = pa.schema({"text": pa.string(), "source": pa.string(), "topic": pa.list_(pa.float32(), WIDTH)})


class TopicTeacher:
    def __init__(self, models: Sequence[WeightedModel]) -> None:
        self._models = models

    def fit(self, texts: Mapping[str, str], folder: Path) -> None:
        """Write the projection that suits these texts, and their topics. Each text comes with its source."""
        features = self._features(list(texts))
        centre = features.mean(0)
        with threadpool_limits(1):  # or the last digits would depend on the number of cores
            components = np.linalg.eigh(np.cov(features.T))[1][:, ::-1][:, :WIDTH].astype(np.float32)
        components = np.pad(components, [(0, 0), (0, WIDTH - components.shape[1])])
        np.savez(folder / PROJECTION, allow_pickle=False, centre=centre, components=components)
        pq.write_table(_table(texts, _project(features, folder)), folder / GENERAL)

    def label(self, texts: Mapping[str, str], folder: Path, memo: Memo) -> pa.Table:
        """The topics of more texts, with the projection in `folder`."""
        stored = memo.look_up(list(texts), lambda new: map(bytes, _project(self._features(new), folder)))
        return _table(texts, np.frombuffer(b"".join(stored), np.float32))

    def _features(self, texts: Sequence[str]) -> np.ndarray:
        return np.hstack([weight * normalize(each.embed(texts, "topics")) for each, weight in self._encoders])

    @cached_property
    def _encoders(self) -> list[tuple[FrozenEncoder, float]]:
        return [
            (FrozenEncoder(pretrained_folder(each.model, "topic_teacher.models"), MAX_TOKENS), each.weight)
            for each in self._models
        ]


def _project(features: np.ndarray, folder: Path) -> np.ndarray:
    with np.load(folder / PROJECTION, allow_pickle=False) as stored, threadpool_limits(1):
        return normalize((features - stored["centre"]) @ stored["components"])


def _table(texts: Mapping[str, str], topics: np.ndarray) -> pa.Table:
    vectors = pa.FixedSizeListArray.from_arrays(topics.ravel(), WIDTH)
    return pa.table([list(texts), list(texts.values()), vectors], schema=SCHEMA)
