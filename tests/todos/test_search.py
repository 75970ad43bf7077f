"""What search and `duplicates_of` match by wording, which holds whatever the encoder sees."""

from pathlib import Path

import pytest

from todolite import Encoder, TodoliteError, Todos
from todolite.todos import search

MODEL = Path(__file__).parents[1] / "released/8b5a766/project/models/fast"


@pytest.fixture(scope="module")
def model():
    return Encoder.load(MODEL)


def matched(todos, query, column="description"):
    return [
        (row[column], row["match"]) for row in todos.search(query).to_pylist() if row["match"] != "meaning"
    ]


def test_steps_of_one_name_are_each_shown_with_their_parent(model):
    texts, parents = ["Hall", "Sand", "sand", "Porch", "Sand"], [None, "Hall", "Hall", None, "Porch"]
    todos = Todos(texts, parents=parents, model=model)
    found = todos.search("sand", top=2).to_pylist()
    assert {(row["parent"], row["repeats"]) for row in found} == {("Hall", 2), ("Porch", 1)}
    assert matched(todos, "sand porch", "row") == [(5, "list")]


def test_a_typed_step_repeats_only_its_siblings(model):
    todos = Todos(["Hall", "Sand", "Porch", "Sand"], parents=[None, "Hall", None, "Porch"], model=model)
    assert todos.duplicates_of("need to sand", parent="porch")["row"].to_pylist() == [4]
    assert not todos.duplicates_of("sand")


def test_a_typed_to_do_does_not_repeat_an_earlier_occurrence(model):
    todos = Todos(["rent", "rent"], ids=[1, 2], created=["2030-01-01", "2030-02-01"], model=model)
    todos.update([1], done=[True])
    assert todos.duplicates_of("rent")["id"].to_pylist() == ["2"]
    todos.update([2], done=[True])
    assert not todos.duplicates_of("rent")


def test_a_tag_is_a_word_and_comes_first_when_it_is_asked_for(model):
    texts = ["Phone case", "Ask about the deposit", "Chase the parcel"]
    todos = Todos(texts, tags=[None, ["Phone", "flat"], ["post"]], model=model)
    assert matched(todos, "@phone") == [(texts[1], "tag"), (texts[0], "words")]
    assert matched(todos, "deposit #flat") == [(texts[1], "words")]


def test_a_project_is_asked_for_as_todo_txt_writes_it(model):
    todos = Todos(["Buy gifts", "Frame the print"], ["Shops", "Gifts"], model=model)
    assert matched(todos, "+Gifts") == [("Frame the print", "tag"), ("Buy gifts", "words")]


@pytest.mark.parametrize("query", ["WEB-41", "web 41", "#41", "41"])
def test_an_id_finds_its_own_row(model, query):
    texts = ["Move the web server", "Renew the domain", "Renew the domain", "Page 4"]
    todos = Todos(texts, ids=["WEB-4", "WEB-40", "WEB-41", "WEB-410"], model=model)
    assert matched(todos, query, "id") == [("WEB-41", "id")]


def test_a_whole_word_comes_before_the_end_of_a_compound(model):
    todos = Todos(["Scones", "Cheesecakes", "Cake tin"], model=model)
    assert matched(todos, "cake") == [("Cake tin", "words"), ("Cheesecakes", "near")]


def test_a_query_is_measured_once_it_is_normalised(model):
    with pytest.raises(TodoliteError, match="1,800 characters"):
        Todos(["milk"], model=model).search("\ufdfa" * 100)


def test_scores_are_scaled_down_only_if_no_to_do_has_the_words(model, monkeypatch):
    todos = Todos(["Oil the gate", "Sow beans", "File the return"], ["Yard", "Yard", "Tax"], model=model)

    def scores(bar):
        monkeypatch.setattr(search, "BY_LUCK", bar)  # which a released calibration leaves to the code
        return [
            todos.search(query).select(["row", "score"]).to_pydict() for query in ("opera", "beans", "yard")
        ]

    (open_, *matched_before), (closed, *matched_after) = scores(-2), scores(2)
    assert closed["row"] == open_["row"]
    assert max(closed["score"]) < min(open_["score"]) / 100
    assert matched_after == matched_before
