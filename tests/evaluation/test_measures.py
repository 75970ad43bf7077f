import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import average_precision_score

from todolite.corpus.public import LatteTask
from todolite.evaluation.measures import LOCATIONS, TIMES, Encoded, held_out_lists, same_place, six_measures
from todolite.evaluation.protocol import p_value
from todolite.evaluation.resampling import average_precision, resampled_mean, with_interval
from todolite.evaluation.tasks import ProbeSet, Task

VERBS = ["buy", "call", "pay"]
TASKS = [
    LatteTask(
        "", f"{verb} {at}", "inbox", part, [LOCATIONS[kind]], {verb: 2}, dict.fromkeys(TIMES[kind::3], 2)
    )
    for part in ("train", "test")
    for kind, verb in enumerate(VERBS)
    for at in range(40)
]
INTENTS = ProbeSet(
    "mine",
    "user",
    [task.description for task in TASKS[:120]],
    ["inbox"] * 120,
    [Task("intent", np.repeat(VERBS, 40))],
)


def measures(encode):
    return {name: scores[0] for name, scores in six_measures(encode, TASKS, INTENTS, "test").items()}


def test_the_measures_tell_reading_the_list_from_ignoring_it_and_from_noise():
    def by_description(descriptions, lists):
        return np.array([[text.startswith(verb) for verb in VERBS] for text in descriptions], float)

    def by_both(descriptions, lists):
        names = held_out_lists("test")
        return by_description(descriptions, lists) + [
            [name in names[verb] for verb in VERBS] for name in lists
        ]

    assert list(measures(by_both).values()) == pytest.approx([1] * 7)
    assert list(measures(by_description).values()) == pytest.approx([1] * 5 + [1 / 3, 8 / 9])
    random = np.random.default_rng(0)
    assert max(measures(lambda texts, _: random.normal(size=(len(texts), 3))).values()) < 0.5


def test_same_place_ranks_the_others_and_skips_a_place_with_one_to_do_or_one_vote():
    votes = [{"bank": 2}, {"bank": 3, "gym": 2}, {"gym": 2}, {"bank": 1}]
    angles = np.array([0, 1, 0.9, 0.1])
    todos = Encoded(
        [TASKS[0]._replace(place_votes=each) for each in votes], np.c_[np.cos(angles), np.sin(angles)]
    )
    assert same_place(todos)[0] == 0.5


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.booleans(), st.integers(0, 3)), max_size=20))
def test_average_precision_is_scikit_learns(rows):
    scores, truth, counts = map(np.array, zip((2.0, True, 1), *rows, strict=True))
    expected = average_precision_score(truth, scores, sample_weight=counts)
    assert average_precision(scores, truth, counts[None]) == pytest.approx([expected])


def test_an_interval_is_two_standard_errors_wide_on_each_side():
    expected = {"score": 0.5, "low": 0.45, "high": 0.55}
    assert with_interval(resampled_mean(np.arange(400) % 2)) == pytest.approx(expected, abs=0.006)


def test_the_permutation_test_agrees_with_the_exact_sign_test():
    labels, first, second = np.array([["a"] * 30, ["a"] * 27 + ["b"] * 3, ["b"] * 10 + ["a"] * 20])
    assert p_value(first, second, labels, False) == pytest.approx(binomtest(3, 13).pvalue, abs=0.015)
    assert p_value(first == "a", first == "a", labels == "a", True) == 1
    assert p_value(labels == "a", labels != "a", labels == "a", True) < 0.001
