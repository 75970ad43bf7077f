"""Fit, for one exported encoder, its mean vector and the weights that turn search's features into odds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from todolite.encoder.folder import CALIBRATION
from todolite.starter.users.invented import User, todos_of
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.search import Features, SearchIndex


def calibrate(folder: Path, users: list[User]) -> None:
    stored = calibration(CalibratedEncoder.load(folder), users)
    (folder / CALIBRATION).write_text(json.dumps(stored, indent=1))


def calibration(model: CalibratedEncoder, users: list[User]) -> dict[str, Any]:
    """Fit what calibration.json holds, and set it on `model`."""
    vectors = [model.encode(user.descriptions, user.lists) for user in users]
    model.calibration = {"centre": np.concatenate(vectors).mean(0).tolist()}
    searches = [
        each for user, own in zip(users, vectors, strict=True) for each in _searches(model, user, own)
    ]
    inputs = np.concatenate([np.column_stack([*features.values()]) for features, _ in searches])
    fitted = LogisticRegression(C=10, max_iter=1000).fit(
        inputs, np.concatenate([truth for _, truth in searches])
    )
    weights = dict(zip([*searches[0][0], "bias"], [*fitted.coef_[0], *fitted.intercept_], strict=True))
    model.calibration = {"search": weights} | model.calibration
    return model.calibration


def _searches(
    model: CalibratedEncoder, user: User, vectors: np.ndarray
) -> Iterator[tuple[Features, list[bool]]]:
    index, rows = SearchIndex(model, todos_of([user]), vectors), range(len(vectors))
    for query in user.queries:
        if query.kind == "meaning":
            yield index.features(query.text)[0], [row in query.relevant for row in rows]
