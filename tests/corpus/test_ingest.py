import pyarrow as pa
import pytest

from todolite.core.errors import TodoliteError
from todolite.corpus import selection
from todolite.corpus.ingest import ingest as ingest_into
from todolite.params import IngestParams
from todolite.readers.todo import Todo
from todolite.store import Store


def ingest(sources, **settings):
    store, params = Store(), IngestParams(**settings)
    ingest_into(store, sources, params.max_words, params.datasets)
    todos, _ = selection.select_todos(store, params, [])
    return pa.concat_tables(todos), pa.concat_tables(selection.rejected_rows(store, params))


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


def test_no_address_is_left_in_either_table():
    rows = [
        Todo(1, "Mail Ann <Ann@Example.org> today", "ann@example.org"),
        Todo(2, "ann\uff20example.org"),
        Todo(3, "a long note for ann@example.org about it"),
        Todo(4, "meet @5", "work (ann@example.org)"),
    ]
    todos, rejected = ingest([("in/ann@example.org/a.csv", rows)], max_words=3)
    assert [(row["description"], row["list"]) for row in todos.to_pylist()] == [
        ("mail ann today", "inbox"),
        ("meet @5", "work"),
    ]
    assert rejected["description"].to_pylist() == ["", "a long note for about it"]
    assert "example" not in str(todos.to_pylist() + rejected.to_pylist())


def test_the_privacy_filter_keeps_only_what_enough_users_wrote_often_enough():
    rows = [Todo(1, "milk", "shop", 2, user=name) for name in ("ann", "bo")]
    rows += [Todo(2, "milk", "secret list", user="ann"), Todo(3, "secret " * 30, user="bo")]
    rows += [Todo(4, "secret habit", repeats=99, user=name) for name in ("ann", "Ann", "")]
    rows += [Todo(5, "secret plan", user=name) for name in ("ann", "bo", "cy")]
    rows += [Todo(6, "tea", user="ann")]
    todos, rejected = ingest([("a.csv", rows), ("starter", [Todo(1, "tea")])], min_users=2, min_count=4)
    assert [tuple(row.values()) for row in todos.to_pylist()] == [
        ("milk", "shop", 4, "a.csv"),
        ("tea", "inbox", 1, "starter"),
    ]
    assert rejected.to_pylist() == [{"file": "a.csv", "row": 3, "reason": "too_long", "description": ""}]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"min_users": 2}, r"a\.csv names no users"), ({"min_count": 2}, "None of your to-dos")],
)
def test_a_privacy_filter_that_cannot_work_stops_the_run(settings, cause):
    with pytest.raises(TodoliteError, match=cause):
        ingest([("a.csv", [Todo(1, "milk")]), ("starter", [Todo(1, "tea")])], **settings)
