"""The probes that `predict` applies. None is fitted on a benchmark's validation or test rows."""

from collections.abc import Collection, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from todolite.evaluation.probe_sets import FLATTERED
from todolite.evaluation.tasks import Encode, ProbeSet
from todolite.todos.probes import Probe

NAMES = {"coloc": "place", "cotim": "time"}
STRENGTH = 10.0
FOLDS = 4
SCALES = [step / 20 for step in range(20, 1, -1)]


def fit_probes(sets: Sequence[ProbeSet], encode: Encode) -> dict[str, Probe]:
    """Of two sets with the same task, the earlier is used."""
    probes: dict[str, Probe] = {}
    for todos in sets:
        rows = [row for row in range(len(todos.lists)) if not todos.parts or todos.parts[row] == "train"]
        vectors = encode([todos.descriptions[row] for row in rows], [todos.lists[row] for row in rows])
        for task in todos.tasks:
            if (name := NAMES[task.name] if task.pairs else task.name.removesuffix(FLATTERED)) in probes:
                continue
            labels = [task.labels[row] if task.pairs else [task.labels[row]] for row in rows]
            probes[name] = fit_probe(vectors, labels, todos.name)
            if task.learnt:
                is_learnt = np.array([todos.descriptions[row] in task.learnt for row in rows])
                probes[name] = _scaled(probes[name], _honest_scale(vectors, labels, is_learnt))
    return probes


@threadpool_limits.wrap(1, "blas")  # the last digits would vary with the threads
def fit_probe(vectors: np.ndarray, labels: Sequence[Collection[object]], source: str) -> Probe:
    """A to-do with several labels gives each a share of its weight."""
    examples = [(at, label, 1 / len(each)) for at, each in enumerate(labels) for label in each if label]
    rows, targets, shares = map(list, zip(*examples, strict=True))
    centre = vectors[rows].mean(0)
    scale = np.linalg.norm(vectors[rows] - centre, axis=1).mean() or 1
    model = LogisticRegression(C=STRENGTH, tol=1e-3, max_iter=500)
    model.fit((vectors[rows] - centre) / scale, targets, shares)
    weights, biases = model.coef_ / scale, model.intercept_ - model.coef_ / scale @ centre
    if len(model.classes_) == 2:  # scikit-learn keeps the second class's row alone
        weights, biases = np.vstack([0 * weights, weights]), np.append(0, biases)
    return Probe(model.classes_.tolist(), weights.round(5).tolist(), biases.tolist(), source)


def _honest_scale(vectors: np.ndarray, labels: Sequence[Collection[object]], is_learnt: np.ndarray) -> float:
    """Find the scale of the scores at which a probe's mean confidence is its accuracy on unlearnt to-dos.

    The encoder has memorised the others' labels, so a probe that is fitted on them is too sure.
    """
    unlearnt = [row for row, own in enumerate(labels) if any(own) and not is_learnt[row]]
    excess = np.zeros(len(SCALES))
    for fold in np.array_split(unlearnt, FOLDS):
        rest = np.setdiff1d(range(len(labels)), fold)
        probe = fit_probe(vectors[rest], [labels[row] for row in rest], "")
        answers, _ = probe.predict(vectors[fold])
        excess += [_scaled(probe, scale).predict(vectors[fold])[1].sum() for scale in SCALES]
        excess -= sum(answer in labels[row] for answer, row in zip(answers, fold, strict=True))
    return SCALES[abs(excess).argmin()]


def _scaled(probe: Probe, scale: float) -> Probe:
    weights, biases = ((scale * np.array(each)).round(5).tolist() for each in (probe.weights, probe.biases))
    return probe._replace(weights=weights, biases=biases)
