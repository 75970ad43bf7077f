import numpy as np
import pytest

from todolite.core.facets.vocabulary import facet_values
from todolite.starter.users.invented import read_users
from todolite.starter.users.test import TEST_USERS
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.todos import neighbours
from todolite.todos.calibrated import unit
from todolite.todos.groups import CONTEXTS
from todolite.todos.suggest.kinds import known_things, needs_and_goals
from todolite.todos.suggest.opening import lacks_a_verb
from todolite.todos.topics import topic_names
from todolite.todos.word_index import CHANCE, ENDING, PREFIX, SAME, STEM, TYPO, WordIndex


@pytest.mark.parametrize(
    ("typed", "word", "expected"),
    [
        ("milk", "milk", SAME),
        ("creme", "crème", SAME),
        ("🎂", "order🎂", SAME),
        ("battery", "batteries", STEM),
        ("de", "dentist", PREFIX),
        ("mlik", "milk", TYPO),
        ("berry", "blueberries", ENDING),
        ("cakes", "pancake", ENDING),
        ("milch", "hafermilch", ENDING),
        ("0417", "inv1120417", ENDING),
        ("rice", "price", CHANCE),
        ("er", "butter", 0),
        ("bike", "bake", 0),
        ("1099", "1098", 0),
        ("101", "1010", 0),
    ],
)
def test_what_a_typed_word_stands_for(typed, word, expected):
    assert WordIndex().extended([word]).find(typed).item() == expected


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


def test_topics_are_named_by_their_own_words():
    texts = [f"fix {thing} {part}" for thing in ("boiler", "website") for part in "abcd"]
    vectors = np.repeat(np.eye(2), 4, 0) + np.random.default_rng(0).normal(size=(8, 2)) / 20
    assert [name.split(",")[0] for name in topic_names(texts, vectors)[0]] == ["boiler"] * 4 + ["website"] * 4


def test_every_action_belongs_to_one_context():
    assert sorted(" ".join(CONTEXTS.values()).split()) == sorted(facet_values()["action"])


@pytest.mark.parametrize("part", ["validation", "test"])
def test_every_invented_user_has_duplicates_and_answerable_queries(part):
    users = read_users(TEST_USERS if part == "test" else VALIDATION_USERS)
    assert len(users) == 10
    assert all(user.duplicates and all(query.relevant for query in user.queries) for user in users)


@pytest.mark.parametrize(
    ("text", "like"),
    [
        ("need to pay the march rent to bo", "pay rent"),
        ("buy oat milk, large", "buy milk"),
        ("fix startup crash when offline", "fix crash"),
    ],
)
def test_a_kind_of_task_is_known_by_its_verb_and_head_noun(text, like):
    assert needs_and_goals(text) == needs_and_goals(like) != ([], [])


@pytest.mark.parametrize(
    "text", ["buy milk thingummy", "zorblax", "call xy", "don't buy milk", "!", "please"]
)
def test_an_unknown_kind_of_task_gets_no_answer(text):
    assert needs_and_goals(text) == ([], [])


@pytest.mark.parametrize(
    ("text", "lacks"),
    [(text, True) for text in ("bananas", "paper towels", "water bill", "phone charger")]
    + [
        (text, False)
        for text in ("sear tuna", "bought eggs", "comprar pan", "rebase branch", "fixing tap", "out of tea")
    ],
)
def test_a_verb_is_added_only_where_there_is_surely_none(text, lacks):
    assert lacks_a_verb(text.split(), known_things()) == lacks
