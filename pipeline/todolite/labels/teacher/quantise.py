"""Convert a teacher to CTranslate2 in int8, so that it gives the same answers on every processor."""

from typing import Any

import numpy as np
from ctranslate2.converters import TransformersConverter
from ctranslate2.specs.common_spec import EmbeddingsSpec, LinearSpec
from ctranslate2.specs.model_spec import visit_spec


class Int8Converter(TransformersConverter):
    """CTranslate2's own rounding overflows on processors without VNNI, which add two products in 16 bits."""

    def _load(self) -> Any:
        visit_spec(spec := super()._load(), _round)
        return spec


def _round(layer: object, name: str, value: Any) -> None:
    if isinstance(layer, LinearSpec | EmbeddingsSpec) and name.endswith("/weight"):
        layer.weight, layer.weight_scale = rounded(np.asarray(value.detach()))


def rounded(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return int8 rows and their scales. Neither a weight nor the sum of a pair goes past 127."""
    pairs = np.add.reduceat(weights, np.arange(0, weights.shape[1], 2), axis=1)
    scales = 127 / np.maximum(abs(weights).max(1), abs(pairs).max(1)).clip(min=1e-12)
    return np.rint(weights * scales[:, None]).astype(np.int8), scales
