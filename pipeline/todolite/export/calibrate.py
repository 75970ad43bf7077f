"""Fit, for one exported encoder, its mean vector and the weights that turn search's features into odds."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from todolite.encoder.folder import CALIBRATION
from todolite.starter.users.invented import User, todos_of
from todolite.starter.users.validation import UNRELATED_QUERIES
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.search import Features, SearchIndex, closeness

FALSE_HOPES = 0.05  # the share of unrelated queries that may be closer than `by_luck`


def calibrate(folder: Path, users: list[User]) -> None:
    stored = calibration(CalibratedEncoder.load(folder), users)
    (folder / CALIBRATION).write_text(json.dumps(stored, indent=1))


def calibration(model: CalibratedEncoder, users: list[User]) -> dict[str, Any]:
    """Fit what calibration.json holds, and set it on `model`."""
    vectors = [model.encode(user.descriptions, user.lists) for user in users]
    model.calibration = {"centre": np.concatenate(vectors).mean(0).tolist()}
    searches: list[Features] = []
    truth: list[bool] = []
    unrelated: list[float] = []
    for user, own in zip(users, vectors, strict=True):
        index = SearchIndex(model, todos_of([user]), own)
        for query in (query for query in user.queries if query.kind == "meaning"):
            searches.append(index.features(query.text)[0])
            truth += [row in query.relevant for row in range(len(own))]
        unrelated += [closeness(index.features(text)[0]["cosine"]) for text in UNRELATED_QUERIES]
    inputs = np.concatenate([np.column_stack([*features.values()]) for features in searches])
    fitted = LogisticRegression(C=10, max_iter=1000).fit(inputs, truth)
    weights = dict(zip([*searches[0], "bias"], [*fitted.coef_[0], *fitted.intercept_], strict=True))
    weights["by_luck"] = np.quantile(unrelated, 1 - FALSE_HOPES)
    model.calibration = {"search": weights} | model.calibration
    return model.calibration
