import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from todolite.core.facets.vocabulary import facet_values
from todolite.export.calibrate import PENALTY, fit
from todolite.starter.users.invented import read_users
from todolite.starter.users.test import TEST_USERS
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.todos.calibrated import unit
from todolite.todos.duplicates import neighbours
from todolite.todos.groups import CONTEXTS
from todolite.todos.wording import PREFIX, SAME, STEM, TYPO, likeness


@pytest.mark.parametrize(
    ("typed", "word", "expected"),
    [
        ("milk", "milk", SAME),
        ("battery", "batteries", STEM),
        ("dent", "dentist", PREFIX),
        ("mlik", "milk", TYPO),
        ("bike", "bake", 0),
        ("1099", "1098", 0),
        ("101", "1010", 0),
    ],
)
def test_likeness(typed, word, expected):
    assert likeness(typed, word, common={"milk", "bike", "bake"}) == expected


def test_the_index_finds_the_pairs_that_exact_search_does(monkeypatch):
    random = np.random.default_rng(0)
    originals = random.normal(size=(1500, 32))
    vectors = unit(np.vstack([originals, originals + random.normal(size=originals.shape) / 10])).astype("f")
    planted = {(row, row + 1500) for row in range(1500)}
    assert set(map(tuple, neighbours.close_pairs(vectors, 0.95).tolist())) == planted
    monkeypatch.setattr(neighbours, "MAX_EXACT", 100)
    found = set(map(tuple, neighbours.close_pairs(vectors, 0.95).tolist()))
    assert found <= planted
    assert len(found) > 0.98 * len(planted)


def test_calibration_with_one_option_is_logistic_regression():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(300, 1))
    truth = 2 * inputs + random.logistic(size=inputs.shape) > 1
    expected = LogisticRegression(C=1 / PENALTY, tol=1e-8).fit(inputs, truth[:, 0])
    weights = fit([({"x": inputs}, truth)])
    assert [weights["x"], weights["bias"]] == pytest.approx(
        [*expected.coef_[0], *expected.intercept_], abs=1e-3
    )


def test_every_action_belongs_to_one_context():
    assert sorted(" ".join(CONTEXTS.values()).split()) == sorted(facet_values()["action"])


@pytest.mark.parametrize("part", ["validation", "test"])
def test_every_invented_user_has_duplicates_and_answerable_queries(part):
    users = read_users(TEST_USERS if part == "test" else VALIDATION_USERS)
    assert len(users) == 10
    assert all(user.duplicates and all(query.relevant for query in user.queries) for user in users)
