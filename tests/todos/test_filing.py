from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import numpy as np
import pytest
from sklearn.feature_extraction.text import HashingVectorizer

from todolite import Encoder, Todos
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.test import TEST_USERS
from todolite.todos.filing import choice, history, ranker
from todolite.todos.filing.ridge import Ridge
from todolite.todos.filing.timeline import lags, timeline
from todolite.todos.rows import Row
from todolite.todos.trained_on import TrainedOn

START = datetime(2024, 3, 1)
CHORES = ["sweep up", "ring back", "sort papers", "check prices", "send a note", "tidy up", "make a plan"]


class Words(Encoder):
    """A word means only itself, so that each test decides what the texts give away."""

    def encode(self, descriptions, lists=None):
        words = HashingVectorizer(n_features=self.dimension, token_pattern="[a-z]{4,}")
        return words.transform(descriptions).toarray().astype("f")


@pytest.fixture(scope="module")
def model():
    return Words.load(Path(__file__).parents[1] / "released/8b5a766/project/models/fast")


def hours(count):
    return [START + timedelta(hours=at) for at in range(count)]


def filed(todos, *texts):
    found = todos.suggest(*texts, lists_only=True, min_confidence=0).to_pydict()
    return list(zip(found["suggested_list"], found["confidence"], strict=True))


def in_runs(count, run, seed=0):
    """To-dos whose words say nothing of their list, which changes after every `run` of them."""
    random = Random(seed)
    lists = [name for _ in range(count) for name in [random.choice(["oak", "elm", "ash", "yew"])] * run]
    return [f"{random.choice(CHORES)} {random.randrange(10**6)}" for _ in range(count)], lists[:count]


def test_the_list_in_hand_wins_where_the_words_say_nothing(model):
    texts, lists = in_runs(115, 10)
    [(name, confidence)] = filed(Todos(texts, lists, created=hours(115), model=model), "tidy up")
    assert name == lists[-1] and confidence > 0.6


def test_many_undated_to_dos_are_less_sure_together_only_if_they_fit_worse_than_the_examples(model):
    def chores(count):
        random = Random(count)
        lists = random.choices(["garden", "kitchen", "office"], k=count)
        return [f"{random.choice(CHORES)} {name} {random.randrange(10**6)}" for name in lists], lists

    todos, alike = Todos(*chores(200), model=model), chores(99)[0]
    [(name, alone)] = filed(todos, alike[0])
    among_alike, among_strays = (filed(todos, alike[0], *others)[0] for others in (alike, in_runs(99, 1)[0]))
    assert among_alike[0] == among_strays[0] == name
    assert 0.5 < among_strays[1] < among_alike[1] == pytest.approx(alone, abs=0.01)


def test_an_added_to_do_with_no_date_is_the_newest(model):
    texts, lists = in_runs(120, 10)
    todos = Todos(texts, lists, created=hours(120), model=model)
    for name in ("oak", "fir"):
        for text in CHORES[:3]:
            todos.add([f"{text} again"], [name])
        assert filed(todos, "tidy up")[0][0] == name
    todos.add(CHORES, ["elm"] * len(CHORES), created=[START] * len(CHORES))
    assert filed(todos, "water it")[0][0] == "fir", "an old date makes a to-do old"


@pytest.mark.parametrize("dates", ["none", "one", "days", "some"])
def test_the_order_of_the_rows_changes_no_answer(model, dates):
    random, todos = Random(0), todos_of(read_users(TEST_USERS)[:1])
    days = {"none": [None], "one": [START], "days": hours(200)[::24], "some": [None, *hours(9)]}[dates]
    rows = [(*todo, random.choice(days)) for todo in todos]

    def answers(rows):
        texts, lists, created = zip(*rows, strict=True)
        return filed(Todos(texts, lists, created=created, model=model), "milk", "pay the rent")

    assert answers(sorted(rows, key=lambda row: row[1])) == answers(random.sample(rows, len(rows)))


def test_many_new_to_dos_at_once_do_not_all_follow_the_last(model):
    texts, lists = in_runs(320, 8)
    todos = Todos(texts, lists, created=hours(320), model=model)
    assert filed(todos, "tidy up")[0][1] > 0.6
    assert np.mean([sure for _, sure in filed(todos, *in_runs(100, 1, seed=1)[0])]) < 0.45


def test_an_unfiled_to_do_joins_those_that_were_written_around_it(model):
    texts, lists = in_runs(200, 10)
    lost = range(25, 200, 20)
    shown = ["inbox" if at in lost else name for at, name in enumerate(lists)]
    found = filed(Todos(texts, shown, created=hours(200), model=model))
    assert [name for name, _ in found] == [lists[at] for at in lost]


@pytest.mark.parametrize("kind", ["parents", "tags"])
def test_an_unfiled_to_do_joins_those_with_its_parent_or_tag(model, kind):
    texts, lists = in_runs(80, 1)
    keys = [f"key {ord(name[0])}" for name in lists]
    details = {kind: keys if kind == "parents" else [[key] for key in keys]}
    todos = Todos(texts, [*lists[:70], *[None] * 10], model=model, **details)
    assert [name for name, _ in filed(todos)] == lists[70:]
    assert filed(todos, "tidy up")[0][1] < 0.5, "a typed one has neither to go by"


@pytest.mark.parametrize("form", ["{}: {}", "[{}] {}", "{} - {}", "{}-7 {}"])
def test_a_prefix_outweighs_a_like_to_do_on_another_list(model, form):
    jobs = {"north": ["kickoff", "budget", "test plan"], "south": ["kickoff", "call the printer", "sketches"]}
    known = [(form.format(name[0] * 3, job), name) for name in jobs for job in jobs[name]]
    todos = Todos(*zip(*known, strict=True), model=model)
    assert filed(todos, form.format("nnn", "call the caterer"))[0][0] == "north"


@pytest.mark.parametrize("new_lists", [False, True])
def test_the_confidence_is_the_share_that_is_right(model, new_lists):
    texts, lists = in_runs(420, 5)
    lists = [f"job {at // 5}" for at in range(420)] if new_lists else lists
    todos, answers = Todos(texts[:270], lists[:270], created=hours(270), model=model), []
    for text, name in zip(texts[270:], lists[270:], strict=True):
        [(suggested, confidence)] = filed(todos, text)
        answers += [(confidence, suggested == name)] * (confidence >= 0.5)
        todos.add([text], [name])
    claimed, right = np.mean(answers, 0)
    assert len(answers) > 50 and claimed == pytest.approx(right, abs=0.08)


def test_text_with_no_spaces_is_filed_by_its_characters(model):
    todos = Todos(["买牛奶", "买鸡蛋", "写报告", "写邮件"], ["购物", "购物", "工作", "工作"], model=model)
    assert [name for name, _ in filed(todos, "买苹果", "写周报")] == ["购物", "工作"]


def test_to_dos_before_the_window_still_count(model, monkeypatch):
    monkeypatch.setattr(ranker, "WINDOW", 16)
    monkeypatch.setattr(ranker, "SAMPLED", 0)
    old = ["repot the fern", "mist the fern", "feed the fern"]
    texts = [*old, *(f"{verb} {at}" for at in range(20) for verb in ("pay bill", "read book"))]
    todos = Todos(texts, ["plants"] * 3 + ["money", "leisure"] * 20, created=hours(43), model=model)
    assert filed(todos, "move the fern")[0][0] == "plants"


def test_to_dos_that_the_encoder_has_learnt_are_no_trials():
    old, new = ([f"{age} {number}" for number in range(40)] for age in ("old", "new"))

    def tried(texts):
        model = history.Model(lambda own: np.ones((len(own), 2)), np.zeros(2), TrainedOn.of(old))
        own = history.History(examples := list(map(history.Example, texts)), model, len(texts))
        own.extend(examples, np.zeros((len(texts), 2)))
        return {each.text for trials in own.trials(0) for each in trials.examples}

    assert tried(old + new) <= set(new) and len(tried(old + new)) > 30
    assert tried(new) == set(new[1:]), "a match by chance loses no trial"


def test_a_lag_counts_the_to_dos_in_between():
    day = [Row("a", "b", created=START)] * 40
    times = timeline([*day, Row("a", "b")], new=1)
    assert lags(times[-2:], times[:40]).tolist() == [-1, 0]
    assert set(lags(timeline(day, new=25)[40:], times[:40]).tolist()) == {15}


def test_the_ridge_answers_as_a_fit_on_each_first_part_does():
    random = np.random.default_rng(0)
    points, queries = random.normal(size=(30, 5)), random.normal(size=(3, 5))
    kernel, ridge, seen = points @ points.T + np.eye(30), Ridge(30), np.array([1, 12, 30])
    for start, end in ((0, 10), (10, 11), (11, 30)):
        ridge.extend(kernel[start:end, :end])
    for query, count, shares in zip(queries, seen, ridge.shares(queries @ points.T, seen), strict=True):
        expected = np.linalg.solve(kernel[:count, :count], points[:count] @ query)
        np.testing.assert_allclose(shares, np.pad(expected, (0, 30 - count)), atol=1e-4)


def test_the_weights_of_a_choice_are_recovered_from_its_outcomes():
    random, truth = np.random.default_rng(0), np.array([2.0, -1.0, 0.5])
    features, exists = random.normal(size=(4000, 3, 3)), np.ones((4000, 3), bool)
    chosen = (choice.chances(features, exists, truth).cumsum(1) < random.random((4000, 1))).sum(1)
    trial = choice.Choices(np.tile(np.arange(3), (4000, 1)), features, exists), chosen
    found = choice.adapted([trial], choice.Belief(np.zeros(3), np.eye(3) / 100))
    assert found.weights == pytest.approx(truth, abs=0.15)
    assert choice.adapted([], choice.USUAL).weights == pytest.approx(choice.USUAL.weights)
