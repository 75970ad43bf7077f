import json
from pathlib import Path
from unittest.mock import patch

import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.registry import corpus_files, read_todos
from todolite.readers.todo import Todo

GOOGLE = {
    "kind": "tasks#taskLists",
    "items": [
        {"title": "Empty"},
        {
            "title": "Home",
            "items": [
                {"id": "a", "title": "Paint", "status": "completed", "due": "not a date", "notes": "n"},
                {"id": "b", "title": "Gone", "deleted": True},
                {"id": "c", "title": "", "status": "needsAction", "parent": "a"},
            ],
        },
    ],
}
TRELLO = {
    "name": "Move",
    "members": [{"username": "ann7", "fullName": "Ann"}],
    "lists": [
        {"id": "1", "name": "To-Do"},
        {"id": "2", "name": "Done 🎉"},
        {"id": "3", "name": "Attic", "closed": True},
    ],
    "cards": [
        {"id": "a", "name": "Book a van @ann7", "idList": "1", "email": "a@example.org", "desc": "n"},
        {"id": "b", "name": "Give notice", "idList": "2"},
        {"id": "c", "name": "Sort toys", "idList": "3"},
        {"id": "d", "name": "Sell desk", "idList": "1", "closed": True},
    ],
    "checklists": [
        {"idCard": "a", "checkItems": [{"id": "i", "name": "Get *two* quotes", "state": "complete"}]}
    ],
}
GRAPH_TASKS = {
    "@odata.context": "https://example.org/$metadata#users('ann%40example.org')/todo/lists('L1%3D')/tasks",
    "value": [
        {
            "id": "a",
            "title": "Bake #party",
            "importance": "low",
            "status": "deferred",
            "checklistItems": [{"id": "s", "displayName": "Flour", "isChecked": True}],
        }
    ],
}
GRAPH_LISTS = {
    "value": [
        {"id": "L1=", "displayName": "Cooking", "wellknownListName": "none"},
        {"id": "L2", "displayName": "Tasks", "wellknownListName": "defaultList"},
    ]
}
WUNDERLIST_2017 = {
    "user": 5,
    "exported": "today",
    "data": {
        "lists": [{"id": 1, "title": "Eingang", "list_type": "inbox"}, {"id": 2, "title": "Car"}],
        "tasks": [
            {"id": 10, "list_id": 2, "title": "Wash #weekly", "completed": True},
            {"id": 11, "list_id": 1, "title": "Fix #12"},
        ],
        "subtasks": [{"id": 20, "task_id": 10, "title": "Wax"}, {"id": 21, "task_id": 99, "title": "Stray"}],
        "notes": [{"task_id": 10, "content": "n"}],
    },
}
WUNDERLIST_2020 = [
    {"title": "Empty", "folder": None, "tasks": []},
    {
        "title": "Car",
        "tasks": [
            {
                "title": "Wash",
                "createdBy": {"email": "ann@example.org"},
                "subtasks": [{"title": "Wax", "completed": True}],
            }
        ],
    },
]

EXPORTS = {
    "google": (GOOGLE, [("Paint", "Home", "a", True), ("", "Home", "c", False)]),
    "trello": (
        TRELLO,
        [
            ("Book a van", "Move", "a", False),
            ("Get two quotes", "Move", "i", True),
            ("Give notice", "Move", "b", True),
            ("Sort toys", "Attic", "c", True),
            ("Sell desk", "Move", "d", True),
        ],
    ),
    "graph": (GRAPH_TASKS, [("Bake", "Tasks", "a", False), ("Flour", "Tasks", "s", True)]),
    "wunderlist 2017": (
        WUNDERLIST_2017,
        [
            ("Wash", "Car", "10", True),
            ("Wax", "Car", "20", False),
            ("Fix #12", "inbox", "11", False),
            ("Stray", "", "21", False),
        ],
    ),
    "wunderlist 2020": (WUNDERLIST_2020, [("Wash", "Car", "", False), ("Wax", "Car", "", True)]),
}


def basics(todos):
    return [Todo(*todo[: Todo._fields.index("created")]) for todo in todos]


def save(path, document):
    path.write_text(document if isinstance(document, str) else json.dumps(document), encoding="utf-8-sig")
    return path


@pytest.mark.parametrize("app", EXPORTS)
def test_an_export_is_recognised_by_its_content(tmp_path, app):
    document, expected = EXPORTS[app]
    assert basics(read_todos(save(tmp_path / "Tasks.json", document))) == [
        Todo(row, text, name, id=todo_id, done=done)
        for row, (text, name, todo_id, done) in enumerate(expected, 1)
    ]


def test_a_folder_of_graph_responses_names_its_lists_and_what_it_skips(tmp_path, caplog):
    save(tmp_path / "1.json", GRAPH_TASKS)
    save(tmp_path / "L2.json", {"value": [{"title": "Vote", "status": "completed"}]})
    skipped = {
        "lists.json": GRAPH_LISTS,
        "none.json": {"value": []},
        "package.json": {"name": "tool", "description": "a tool"},
        "README.md": "# About\n\n- a bullet\n",
        "project.csv": "TYPE,CONTENT\nmeta,view_style=list\n",
        "backup.zip": "PK",
    }
    for name, content in skipped.items():
        save(tmp_path / name, content)
    todos = [todo for file in corpus_files(tmp_path) for todo in read_todos(file)]
    assert [(todo.description, todo.list_name) for todo in todos] == [
        ("Bake", "Cooking"),
        ("Flour", "Cooking"),
        ("Vote", "inbox"),
    ]
    assert [caplog.text.count(name) for name in skipped] == [1] * len(skipped)


def test_a_broken_file_in_a_folder_is_not_skipped(tmp_path):
    path = save(tmp_path / "a.json", '{"cards": [')
    assert corpus_files(tmp_path) == [path]


def test_a_column_that_cannot_apply_is_reported(tmp_path, caplog):
    assert next(read_todos(save(tmp_path / "a.json", GOOGLE), user_column="who")).user == ""
    assert "without the column 'who'" in caplog.text


def test_nested_data_in_a_column_nobody_named_is_only_a_warning(tmp_path, caplog):
    path = save(tmp_path / "a.json", [{"title": "milk", "user": {"name": "Ann"}}])
    assert basics(read_todos(path)) == [Todo(1, "milk")]
    assert "'user' is not read" in caplog.text


BROKEN = {
    "truncated": (json.dumps(GOOGLE)[:60], "line 1: not valid JSON"),
    "deep": ("[" * 100_000, "nested too deeply"),
    "null": ("null", "not the export of a supported app"),
    "empty array": ([], "is empty"),
    "strings": (["milk"], "record 1: not a JSON object"),
    "no title": ([{"what": "milk"}], "'what'.*--description-column"),
    "lists only": ({"kind": "tasks#taskLists", "items": [{"title": "Home"}]}, "holds no to-dos"),
    "null card": ({"lists": [], "cards": [None]}, r"cards\[0\] is not an object"),
    "text for array": ({"exported": "", "data": {"tasks": "none"}}, "data.tasks is not an array"),
    "object for text": ({"value": [{"title": {"a": 1}}]}, r"value\[0\].title is not text"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_wrong_shape_is_named(tmp_path, name):
    document, cause = BROKEN[name]
    with pytest.raises(TodoliteError, match=f"a.json.*{cause}"):
        list(read_todos(save(tmp_path / "a.json", document)))


@pytest.mark.parametrize("name", ["name", "title", "list"])
@pytest.mark.parametrize("key", ["tasks", "items"])
def test_lists_hold_their_todos(tmp_path, caplog, name, key):
    lists = [{name: "Shop", "id": 1, "user": "ann", key: [{"title": "milk", "done": True}, "eggs"]}]
    assert basics(read_todos(save(tmp_path / "a.json", lists))) == [
        Todo(1, "milk", "Shop", user="ann", done=True),
        Todo(2, "eggs", "Shop", user="ann"),
    ]
    assert not caplog.text


def test_todos_with_subtasks_are_not_lists(tmp_path, caplog):
    todos = [
        {"title": "move house", "list": "home", "tasks": []},
        {"title": "pack", "list": "home", "tasks": [{"title": "books"}]},
    ]
    path = save(tmp_path / "a.json", todos)
    assert basics(read_todos(path)) == [Todo(1, "move house", "home"), Todo(2, "pack", "home")]
    assert "inside 'tasks' are not read" in caplog.text


def test_a_graph_folder_is_searched_once(tmp_path):
    save(tmp_path / "lists.json", GRAPH_LISTS)
    pages = [save(tmp_path / f"{page}.json", GRAPH_TASKS) for page in range(5)]
    with patch.object(Path, "glob", autospec=True, side_effect=Path.glob) as glob:
        assert {next(read_todos(page)).list_name for page in pages} == {"Cooking"}
    assert glob.call_count == 1
