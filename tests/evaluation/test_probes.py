import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import normalize

from todolite import TodoliteError
from todolite.corpus.public import latte_part
from todolite.evaluation.fitted_probes import fit_probes
from todolite.evaluation.probe_sets import FLATTERED, probe_sets, starter_set, user_set, with_fair_tests
from todolite.evaluation.protocol import features, intent_outcomes, majority, metrics, probe
from todolite.evaluation.tasks import ProbeSet, Task, draw_trial
from todolite.params import LabelledTable, Params, ProbeParams
from todolite.starter.labelled import LABELLED
from todolite.todos.trained_on import TrainedOn

STARTER = starter_set(LABELLED)
TASKS = {task.name: task for task in STARTER.tasks}


def trial(name, seed=0):
    return draw_trial(STARTER, TASKS[name], ProbeParams(pairs=300), seed)


@pytest.mark.parametrize("name", TASKS)
def test_no_to_do_is_on_two_sides_of_a_trial(name):
    parts = [set(sample.rows.ravel()) for sample in trial(name)]
    assert sum(map(len, parts)) == len(set.union(*parts))
    assert parts[2] != set(trial(name, seed=1)[2].rows.ravel())


def test_splits_are_stratified_in_the_papers_proportions():
    train, validation, test = trial("intent")
    assert len(train.rows) / len(test.rows) == pytest.approx(8, abs=0.2)
    assert set(train.labels) == set(validation.labels) == set(test.labels)


def test_pair_features_are_both_vectors_their_product_and_their_difference():
    assert features(np.array([[[2.0], [5.0]]])).tolist() == [[2, 5, 10, -3]]


@pytest.mark.parametrize(
    ("name", "metric"), [("actionability", "accuracy"), ("urgency", "f1"), ("coloc", "f1")]
)
@pytest.mark.parametrize("tuned", [True, False])
def test_a_probe_finds_labels_that_are_in_the_vectors_and_no_others(name, metric, tuned):
    task, samples = TASKS[name], trial(name)
    labels = [label if task.pairs else [label] for label in task.labels]
    telling = np.array([[each in label for each in sorted(set().union(*labels))] for label in labels], float)
    noise = np.random.default_rng(0).normal(size=telling.shape)

    def score(answers):
        return metrics(answers, samples[2].labels, task.is_detection)[metric]

    assert score(probe(telling, samples, task.is_detection, tuned)) > 0.95
    assert score(probe(noise, samples, task.is_detection, tuned)) < max(0.6, score(majority(samples)) + 0.05)


def test_the_intent_measure_runs_from_the_majority_rate_to_one():
    labels = ["buy"] * 30 + ["call"] * 10
    assert intent_outcomes(np.zeros((40, 1)), labels, 0).mean(1).tolist() == [0.75] * 5
    assert intent_outcomes(np.array([[label == "buy", 1.0] for label in labels]), labels, 0).all()


@pytest.mark.parametrize(("classes", "width"), [(2, 10), (5, 300)])
def test_the_intent_measure_is_scikit_learns_cross_validation(classes, width):
    random = np.random.default_rng(0)
    labels = random.choice(list("abcde")[:classes], 200)
    vectors = random.normal(size=(200, width)) + 0.3 * (labels == "a")[:, None] + 2
    folds = StratifiedKFold(10, shuffle=True, random_state=np.random.RandomState(3))
    inputs = normalize(vectors - vectors.mean(0))
    expected = [cross_val_predict(RidgeClassifier(), inputs, labels, cv=folds) == labels for _ in range(5)]
    np.testing.assert_array_equal(intent_outcomes(vectors, labels, 3), expected)


def test_ms_latte_is_split_65_10_25_whatever_the_spelling():
    parts = [latte_part(f"task {number}") for number in range(5000)]
    shares = [parts.count(part) / 5000 for part in ("train", "validation", "test")]
    assert shares == pytest.approx([0.65, 0.10, 0.25], abs=0.02)
    assert [latte_part(f" Task  {number}") for number in range(50)] == parts[:50]


def test_a_users_label_column_is_never_taken_for_the_list(tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text("Title;Category\n" + "".join(f"job {n};{'AB'[n % 2]}\n" for n in range(30)))
    todos = user_set(file, ["category"])
    assert set(todos.lists) == {"inbox"}
    assert set(todos.tasks[0].labels) == {"a", "b"}
    with pytest.raises(TodoliteError, match="no column 'team'"):
        user_set(file, ["team"])
    file.write_text("title,category\nmilk,a\neggs,b\n")
    with pytest.raises(TodoliteError, match="Label more rows"):
        user_set(file, ["category"])


def test_a_label_that_the_encoder_learnt_as_the_list_is_tested_on_other_to_dos(tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text("title,project,kind\n" + "".join(f"job {n},{n % 2},{n % 3}\n" for n in range(200)))
    todos = user_set(file, ["project", "kind"])
    record = TrainedOn.of(todos.descriptions[:160])
    project, kind = with_fair_tests(todos, record, None).tasks
    train, validation, test = (each.rows.ravel() for each in draw_trial(todos, project, ProbeParams(), 0))
    assert test.min() >= 160 and len(test) > 30 and sorted([*train, *validation, *test]) == [*range(200)]
    assert kind == todos.tasks[1] and with_fair_tests(todos, TrainedOn.of([]), None) == todos
    assert [bool(task.learnt) for task in with_fair_tests(todos, record, "Kind").tasks] == [False, True]
    assert "flattered" in with_fair_tests(todos, TrainedOn.of(todos.descriptions), None).tasks[0].name
    params = Params(
        probe=ProbeParams(datasets=[], tables=[LabelledTable(file=str(file), labels=["project"])])
    )
    assert [each.tasks for each in probe_sets(params, record)] == [[project]]


def test_a_probe_of_memorised_labels_is_as_sure_as_it_is_right_on_new_to_dos():
    random = np.random.default_rng(0)
    truth, texts = random.integers(4, size=1600), [str(row) for row in range(1600)]
    vectors = np.eye(4)[truth] + random.normal(size=(1600, 4)) * np.repeat([0.1, 0.9], [800, 800])[:, None]
    labels = np.array(list("abcd"))[truth]

    def overconfidence(task):
        todos = ProbeSet("mine", "user", texts[:1000], ["inbox"] * 1000, [task])
        answers, confidences = fit_probes([todos], lambda *_: vectors[:1000])["list"].predict(vectors[1000:])
        return confidences.mean() - (answers == labels[1000:]).mean()

    assert overconfidence(Task("list" + FLATTERED, labels[:1000].tolist())) > 0.2
    assert abs(overconfidence(Task("list", labels[:1000].tolist(), learnt=set(texts[:800])))) < 0.08


def test_a_users_table_is_read_by_the_corpuss_columns_where_it_has_them(tmp_path):
    file = tmp_path / "labels.csv"
    file.write_text(
        "name,job,board,project,kind\n" + "".join(f"ann,job {n},b,p,{n % 2}\n" for n in range(30))
    )
    todos = user_set(file, ["kind"], ("job", "board", "name"))
    assert (todos.descriptions[0], set(todos.lists)) == ("job 0", {"b"})
    assert set(user_set(file, ["kind"], ("job", "absent", None)).lists) == {"p"}
    assert set(user_set(file, ["kind"], ("job", "kind", None)).lists) == {"p"}
