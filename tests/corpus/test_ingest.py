import pytest

from todolite.corpus.ingest import ingest
from todolite.corpus.readers import Todo
from todolite.errors import TodoliteError


def test_repeats_are_counted_across_files():
    first = [Todo(1, "Milk", "Shop", 2), Todo(2, "call bob")]
    second = [Todo(1, " milk", "SHOP", 3), Todo(2, "milk")]
    todos, rejected = ingest([("a.csv", first), ("b.csv", second)], max_words=5)
    assert todos.to_pylist() == [
        {"description": "call bob", "list": "inbox", "count": 1, "source": "a.csv"},
        {"description": "milk", "list": "inbox", "count": 1, "source": "b.csv"},
        {"description": "milk", "list": "shop", "count": 5, "source": "a.csv"},
    ]
    assert rejected.num_rows == 0
    assert rejected.column_names == ["file", "row", "reason", "description"]


@pytest.mark.parametrize(
    ("todo", "reason"),
    [
        (Todo(7, " ", "home"), "empty"),
        (Todo(7, "12:30 \ud83d"), "no_letters"),
        (Todo(7, "- HTTPS://example.org/a"), "url_only"),
        (Todo(7, "one two three"), "too_long"),
        (Todo(7, "x" * 501), "too_long"),
        (Todo(7, "milk", "x" * 501), "list_too_long"),
    ],
)
def test_unusable_rows_are_set_aside(todo, reason):
    todos, rejected = ingest([("a.csv", [Todo(1, "read www.example.org"), todo])], max_words=2)
    assert todos.num_rows == 1
    assert [(r["file"], r["row"], r["reason"]) for r in rejected.to_pylist()] == [("a.csv", 7, reason)]


def test_a_file_with_nothing_usable_stops_the_run():
    sources = [("a.csv", [Todo(1, "milk")]), ("b.csv", [Todo(1, "1"), Todo(2, "2"), Todo(3, "")])]
    with pytest.raises(TodoliteError, match=r"b\.csv has no usable to-do \(2 no_letters, 1 empty\)"):
        ingest(sources, max_words=5)
