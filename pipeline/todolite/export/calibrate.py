"""Fit, for one exported encoder, the weights that turn each command's features into probabilities."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from todolite.encoder.folder import CALIBRATION
from todolite.starter.users.invented import User, filing_trials, todos_of
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.duplicates.find import MIN_COSINE
from todolite.todos.duplicates.neighbours import close_pairs
from todolite.todos.duplicates.pairs import PairFeatures
from todolite.todos.scoring import Features
from todolite.todos.search import SearchIndex
from todolite.todos.suggest.lists import Lists, shares

PENALTY = 0.1  # on the squares of the weights
LIST_MISSING = 4  # one trial in this many is repeated without its true list, where the answer is none

# Arrays with a row for each choice and a column for each option, and which options are right.
Choices = tuple[Features, np.ndarray]


def calibrate(folder: Path, users: list[User]) -> None:
    model = CalibratedEncoder.load(folder)
    vectors = [model.encode(user.descriptions, user.lists) for user in users]
    model.calibration = {"centre": np.concatenate(vectors).mean(0).tolist()}
    encoded = list(zip(users, vectors, strict=True))
    weights = {
        "search": fit([each for user, own in encoded for each in _searches(model, user, own)]),
        "duplicates": fit([_pairs(model, user, own) for user, own in encoded]),
        # Planted near misses would otherwise teach that a shared word speaks against a list.
        "lists": fit(list(_filings(model, users)), is_positive=lambda name: name not in ("size", "bias")),
    }
    (folder / CALIBRATION).write_text(json.dumps(weights | model.calibration, indent=1))


def fit(
    choices: Sequence[Choices], is_positive: Callable[[str], bool] = lambda name: False
) -> dict[str, float]:
    """Logistic regression for a choice of one option or none. With one option, it is the ordinary kind."""
    names, options = [*choices[0][0], "bias"], max(right.shape[1] for _, right in choices)

    def joined(arrays: Sequence[np.ndarray]) -> np.ndarray:
        return np.concatenate([np.pad(each, [(0, 0), (0, options - each.shape[1])]) for each in arrays])

    truth, exists = joined([right for _, right in choices]), joined([right | True for _, right in choices])
    inputs = np.stack([*(joined([each[name] for each, _ in choices]) for name in names[:-1]), exists], -1)
    penalties = PENALTY * (np.array(names) != "bias")

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.where(exists, inputs @ weights, -np.inf)
        value = np.logaddexp(0, np.logaddexp.reduce(scores, 1)).sum() - scores[truth].sum()
        gradient = np.tensordot(shares(scores) - truth, inputs)
        return value + penalties @ weights**2 / 2, gradient + penalties * weights

    bounds = [(0 if is_positive(name) else None, None) for name in names]
    return dict(
        zip(names, minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x.tolist(), strict=True)
    )


def _searches(model: CalibratedEncoder, user: User, vectors: np.ndarray) -> Iterator[Choices]:
    index, rows = SearchIndex(model, todos_of([user]), vectors), range(len(vectors))
    for query in user.queries:
        if query.kind == "meaning":
            yield _yes_or_no(index.features(query.text)[0], [row in query.relevant for row in rows])


def _pairs(model: CalibratedEncoder, user: User, vectors: np.ndarray) -> Choices:
    pairs = close_pairs(model.meanings(vectors), MIN_COSINE)
    features, conflicts = PairFeatures(model, todos_of([user]), vectors)(pairs)
    same = [tuple(pair) in user.duplicates for pair in pairs[~conflicts].tolist()]
    return _yes_or_no({name: values[~conflicts] for name, values in features.items()}, same)


def _filings(model: CalibratedEncoder, users: list[User]) -> Iterator[Choices]:
    texts = list({text: None for todo in todos_of(users) for text in todo})
    vectors = dict(zip(texts, model.encode(texts), strict=True))
    for known, new in (trial for user in users for trial in filing_trials(user)):
        lists = Lists(model, known, lambda texts: np.array([vectors[text] for text in texts]))
        for at, (description, name) in enumerate(new):
            features, right = lists.features(description, vectors[description]), np.array(lists.names) == name
            for kept in (right | True, *([~right] if at % LIST_MISSING == 0 else [])):
                yield {key: values[None, kept] for key, values in features.items()}, right[None, kept]


def _yes_or_no(features: Features, truth: Sequence[bool]) -> Choices:
    return {name: values[:, None] for name, values in features.items()}, np.array(truth, bool)[:, None]
