import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from todolite import Encoder, Todos
from todolite.evaluation.fitted_probes import fit_probes
from todolite.evaluation.probe_sets import user_set
from todolite.todos.probes import write_probes

FAST = Path(__file__).parents[1] / "released/497bd88/project/models/fast"


@pytest.mark.parametrize(
    ("labels", "others"),
    [(["Category"], []), (["Project"], ["Category"]), (["Project", "Category", "Size"], []), (["List"], [])],
)
def test_a_label_column_in_the_file_changes_no_prediction(tmp_path, labels, others):
    random, words = np.random.default_rng(0), ["milk", "rent", "call", "mom", "eggs", "buy", "pay"]
    frame = pd.DataFrame({"title": [f"{' '.join(random.choice(words, 2))} {at}" for at in range(40)]})
    frame = frame.assign(**{name: random.choice(words[:3], 40) for name in (*labels, *others)})
    frame.to_csv(file := tmp_path / "labelled.csv", index=False)
    encoder = Encoder.load(model := shutil.copytree(FAST, tmp_path / "fast"))
    probes = fit_probes([user_set(file, labels)], encoder.encode)
    write_probes(tmp_path / "probes.json", {encoder.fingerprint: probes})

    def predicted(todos):
        return todos.predict(*labels).to_pandas().iloc[:, -2 * len(labels) :]

    blind = predicted(Todos(frame.drop(columns=labels), model=model))
    for todos in (Todos.read(file, model=model), Todos(frame, model=model)):
        pd.testing.assert_frame_equal(predicted(todos), blind)
        assert set(todos.predict(*labels)["list"].to_pylist()) == set(words[:3]), (
            "the to-dos are shown as written"
        )
    if others:
        assert not blind.equals(predicted(Todos(frame[["title"]], model=model))), "the true list still counts"
