import csv
import json

import openpyxl
import pytest

from todolite.readers.registry import read_todos
from todolite.readers.todo import Todo

TODOIST = [
    ["TYPE", "CONTENT", "DESCRIPTION", "IS_COLLAPSED", "INDENT", "AUTHOR", "DATE"],
    ["meta", "view_style=list", "", "", "", "", ""],
    ["section", "Kitchen", "", "", "", "", ""],
    ["task", "Order the [oak shelf](https://example.org/a_(b)) @errand", "long", "", "1", "Ann (7)", "fri"],
    ["note", "they close at five", "", "", "", "Ann (7)", ""],
    [""] * 7,
    ["task", "* **Ask** jo@example.org, meet @ 5", "", "", "2", "Ann (7)", "no date at all"],
]
TICKTICK = [
    ["Date: 2025-01-02+0000"],
    ["Version: 7.2"],
    ["Status: \n0 Normal\n-1 Abandoned\n2 Completed"],
    ["Folder Name", "List Name", "Title", "Kind", "Content", "Is Check list", "Status", "taskId"],
    ["Life", "Trip", "Pack\nthe bag #soon", "CHECKLIST", "\u25abSocks\r\u25aaMap", "Y", "0", "a1"],
    ["", "Trip", "Ideas", "NOTE", "a note", "N", "0", "2"],
    ["", "007", "NA", "TEXT", "\u25aa only a note", "N", "2", "3"],
    ["", "Trip", "Hire a car", "TEXT", "", "N", "-1", "4"],
]
OUTLOOK = [
    ["Subject", "Date Completed", "% Complete", "Categories", "Contacts", "Notes", "Status"],
    ["Send the report", "1/1/4501", "0.500", "Red;Blue", "Ann", "two\nlines", "In Progress"],
    ["Sign it", "", "1.000", "Red, Blue", "", "", ""],
    ["File it", "3/4/2024", "", "", "", "", ""],
]
GERMAN_OUTLOOK = [["Betreff", "% erledigt", "Status"], ["Tür ölen", "0,000", "Erledigt"]]

EXPORTS = {
    "todoist": (
        TODOIST,
        [("Order the oak shelf", "Home", "", False), ("Ask jo@example.org, meet @ 5", "Home", "", False)],
    ),
    "ticktick": (
        TICKTICK,
        [
            ("Pack the bag", "Trip", "a1", False),
            ("Socks", "Trip", "", False),
            ("Map", "Trip", "", True),
            ("NA", "007", "3", True),
            ("Hire a car", "Trip", "4", True),
        ],
    ),
    "outlook": (
        OUTLOOK,
        [
            ("Send the report", "Home", "", False),
            ("Sign it", "Home", "", True),
            ("File it", "Home", "", True),
        ],
    ),
    "german": (GERMAN_OUTLOOK, [("Tür ölen", "Home", "", True)]),
}


def basics(todos):
    return [Todo(*todo[: Todo._fields.index("created")]) for todo in todos]


def save(path, rows, delimiter=",", encoding="utf-8-sig"):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


@pytest.mark.parametrize("app", EXPORTS)
@pytest.mark.parametrize(
    ("suffix", "delimiter", "encoding"),
    [
        (".csv", ",", "utf-8-sig"),
        (".CSV", ";", "utf-8"),
        (".tsv", "\t", "utf-8"),
        (".txt", "\t", "utf-16"),
        (".xlsx", None, None),
    ],
)
def test_an_export_is_recognised_however_it_is_saved(tmp_path, app, suffix, delimiter, encoding):
    rows, expected = EXPORTS[app]
    todos = list(read_todos(save(tmp_path / f"Home [2203]{suffix}", rows, delimiter, encoding)))
    assert [(todo.description, todo.list_name, todo.id, todo.done) for todo in todos] == expected
    assert {todo.user for todo in todos} == {""}


def test_named_columns_win_over_an_app_s_own(tmp_path):
    todos = read_todos(save(tmp_path / "Work.csv", OUTLOOK), list_column="categories", user_column="contacts")
    assert [(todo.list_name, todo.user) for todo in todos] == [("Red", "Ann"), ("Red", ""), ("Work", "")]


TASKWARRIOR = [
    {
        "id": 1,
        "uuid": "u1",
        "description": "Mow",
        "project": "home.garden",
        "status": "waiting",
        "title": "x",
    },
    {
        "id": 0,
        "uuid": "u2",
        "description": "Vote",
        "status": "completed",
        "annotations": [{"description": "n"}],
    },
    {"id": 0, "uuid": "u3", "description": "Gone", "status": "deleted"},
    {"id": 2, "uuid": "u4", "description": "Rent", "status": "recurring"},
    {"id": 3, "uuid": "u5", "description": "Rent", "status": "pending", "parent": "u4", "tags": ["bill"]},
]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize(
    ("start", "between", "end"), [("[\n", ",\n", "\n]"), ("", "\n", "\n"), ("", ",\n", "")]
)
def test_taskwarrior(tmp_path, name, start, between, end):
    objects = (json.dumps(task | {"entry": "20240102T030405Z"}) for task in TASKWARRIOR)
    (tmp_path / name).write_text(start + between.join(objects) + end)
    assert basics(read_todos(tmp_path / name)) == [
        Todo(1, "Mow", "home.garden", id="u1"),
        Todo(2, "Vote", id="u2", done=True),
        Todo(5, "Rent", id="u5"),
    ]


@pytest.mark.parametrize(
    ("column", "yes", "no"),
    [
        ("Done", ["TRUE", "x", "1", "Yes.", "✔️"], ["", "false", "0", "no", "50%", "5.00E-01"]),
        ("completed_at", ["2024-03-01T10:00Z", "1.3.2024", "Mar 10, 2024"], ["null", "0/0/00", "0001-01-01"]),
        ("Status", ["Done", "COMPLETED", "archived"], ["open", "not done", "incomplete", "1"]),
    ],
)
def test_a_plain_table_says_what_is_done(tmp_path, column, yes, no):
    path = save(tmp_path / "a.csv", [["title", column], *(["milk", cell] for cell in yes + no)])
    assert [todo.done for todo in read_todos(path)] == [True] * len(yes) + [False] * len(no)


def test_a_plain_table_keeps_ids_and_text_but_not_deleted_rows(tmp_path):
    rows = [["ID", "title", "status"], ["007", "Ask @sam #now", ""], ["8", "gone", "Deleted"]]
    assert basics(read_todos(save(tmp_path / "a.csv", rows))) == [Todo(2, "Ask @sam #now", id="007")]
