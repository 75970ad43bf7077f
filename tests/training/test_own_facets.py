import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import csv

from todolite import TodoliteError
from todolite.core.facets.vocabulary import facet_values
from todolite.labels.facets.labelling import facet_tables, labelled
from todolite.model.checkpoint import load_intent_encoder
from todolite.params import EncoderParams, TrainParams
from todolite.training.fit import fit
from todolite.training.mixture import Mixture
from todolite.training.tasks.facets import Facets


@pytest.fixture
def fit_own(labels, tiny_bert, tmp_path):
    """The facet is called "items", as a method of PyTorch's is."""

    def fit_own(values, untrained=(), **changes):
        examples = [labelled((text, "inbox"), "own_example", {"items": [text]}) for text in values]
        [facets] = facet_tables([], examples, (), [*facet_values(), "items"], untrained=untrained)
        params, curves = TrainParams(heads=2, epochs=1, precision="fp32", **changes), tmp_path / "curves.csv"
        pq.write_table(facets, file := tmp_path / "facets.parquet")
        fit(labels | {"facets": file}, tiny_bert, EncoderParams(), params, tmp_path / "out", None, curves)
        return load_intent_encoder(tmp_path / "out")[0], csv.read_csv(curves)

    return fit_own


@pytest.mark.parametrize("architecture", ["transformer", "dan"])
def test_a_new_facet_gets_a_head_and_a_loss_curve(fit_own, architecture):
    encoder, curves = fit_own(["pear", "fig", "plum"], ["plum"], architecture=architecture)
    assert encoder.facet_values == {"items": ["fig", "pear"]}
    assert [head.out_features for head in encoder.facets.values()] == [2]
    assert {row["task"] for row in curves.to_pylist() if row["loss"]} >= {"facets", "completion"}
    validated = [row for row in curves.to_pylist() if row["validation"] and row["task"] == "completion"]
    assert [row["phase"] for row in validated] == ["main", "starter's lists", "your lists"]
    assert validated[-1]["step"] == max(curves["step"].to_pylist())


def test_a_facet_that_the_hold_out_leaves_one_value_is_refused(fit_own):
    with pytest.raises(TodoliteError, match="items has fewer than two values"):
        fit_own(["pear", "fig"], ["fig"])


def test_a_corrected_value_comes_before_the_facets_others(labels, tmp_path):
    facets = pq.read_table(labels["facets"], filters=[("description", "==", "milk")])
    [row] = facets.to_pylist()
    corrected = row | {"source": "correction", "action": [], "setting": [], "place": [], "time": ["evening"]}
    pq.write_table(pa.Table.from_pylist([row, corrected], facets.schema), file := tmp_path / "facets.parquet")
    [block] = Mixture(labels | {"facets": file}, {"facets": Facets.columns}, [], tmp_path).files
    [joined] = [each for each in pq.read_table(block).to_pylist() if each["action"]]
    assert (joined["time"], joined["setting"]) == (["evening", "weekend"], ["out", "home"])
