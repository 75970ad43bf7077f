import pytest

from todolite import TodoliteError
from todolite.engine.params_file import load_params
from todolite.model.variants import variants


def load(tmp_path, text):
    (tmp_path / "params.yaml").write_text(text)
    return load_params(tmp_path / "params.yaml")


def test_exponents_are_numbers_and_absent_settings_have_defaults(tmp_path):
    params = load(tmp_path, "train: {head_learning_rate: 2e-3}")
    assert (params.train.head_learning_rate, params.commonsense.beams) == (0.002, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trian: {}", "`trian` is not a setting: write `train`"),
        ("train: {epochs: many}", "`train.epochs` is 'many'"),
        ("train: {epochs: 0}", "greater than 0"),
        ("ingest: {datasets: [latte]}", "'ms-latte'"),
        ("ingest: {datasets: []}", "there is no corpus"),
        ("commonsense: {top: 9}", "cannot exceed"),
        ("train:\n  epochs: 1\n  epochs: 2", "line 3"),
        ("- train", "the file"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(TodoliteError, match=message):
        load(tmp_path, text)


def test_a_variant_builds_on_the_one_that_its_name_starts_with(tmp_path):
    text = (
        "ablation: {variants: {long: {train: {epochs: 2}}, 'long, 1 head': {train: {heads: 1}}, other: {}}}"
    )
    found = variants(load(tmp_path, text), "ablation").values()
    assert [(each.train.epochs, each.train.heads) for each in found] == [(2, 12), (2, 1), (1, 12)]
