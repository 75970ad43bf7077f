"""Every app's dates, parents and tags, and the field to predict."""

import json
from datetime import datetime

import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.registry import corpus_files, read_todos

DAY, ISO, PAGE = datetime(2024, 3, 14), "2024-03-14T00:00:00Z", "9f" * 16
TRELLO_ID = f"{1710374400:x}{'0' * 16}"

# In each, Paint was written on DAY and has the tag diy, and Sand is its step. Then Paint's value in a field.
FILES = {
    "asana.csv": (
        "Task ID,Created At,Name,Section/Column,Assignee,Tags,Parent task\n"
        "1,2024-03-14,Paint,,ann@example.org,diy,\n2,,Sand,,,,Paint\n",
        ("assignee", "ann@example.org"),
    ),
    "jira.csv": (
        "Summary,Issue key,Issue id,Parent id,Created,Labels,Labels,Priority\n"
        "Sand,H-2,92,91,,,,\nPaint,H-1,91,,14/Mar/24 12:00 AM,,diy,High\n",
        ("priority", "High"),
    ),
    "jira-es.csv": (
        "Resumen,Clave de incidencia,ID de la incidencia,Principal,Creada,Etiquetas\n"
        "Paint,H-1,91,,14/mar/24 12:00 AM,diy\nSand,H-2,92,91,,\n",
        ("Etiquetas", "diy"),
    ),
    "linear.csv": (
        "ID,Team,Title,Estimate,Labels,Created,Canceled,Parent issue\n"
        f"B-1,,Paint,3,diy,{ISO},,\nB-2,,Sand,,,,,B-1\n",
        ("estimate", "3"),
    ),
    "planner.csv": (
        "Task Name,Bucket Name,Priority,Created Date,Checklist Items,Labels\n"
        "Paint,Shed,Low,03/14/2024,Sand,diy\n",
        ("priority", "Low"),
    ),
    "ticktick.csv": (
        "List Name,Title,Tags,Is Check list,Created Time,taskId,parentId\n"
        "Shed,Paint #diy,,N,2024-03-14T00:00:00+0000,1,\n,Sand,,N,,2,1\n",
        ("list name", "Shed"),
    ),
    "todoist.csv": (
        "TYPE,CONTENT,INDENT,CREATED\ntask,Paint @diy,1,2024-03-14\nnote,Blue,,\n,,,\ntask,Sand,2,\n",
        ("labels", "diy"),
    ),
    "omnifocus.csv": (
        "Task ID,Type,Name,Context,Duration,Added\n1,Project,Shed,,,\n1.1,Action,Paint,diy,10m,2024-03-14\n"
        "1.1.1,Action,Sand,,,\n",
        ("duration", "10m"),
    ),
    f"Jobs {PAGE}.csv": (
        'Name,Status,Tags,Created time,Parent item\nPaint,,diy,"March 14, 2024 12:00 AM",\n'
        f"Sand,,,,Paint (Paint%20{PAGE}.md)\n",
        ("tags", "diy"),
    ),
    "asana.json": (
        {
            "data": [
                {
                    "gid": "1",
                    "name": "Paint",
                    "created_at": ISO,
                    "tags": [{"name": "diy"}],
                    "assignee": {"name": "Ann"},
                    "subtasks": [{"name": "Sand"}],
                }
            ]
        },
        ("assignee", "Ann"),
    ),
    "graph.json": (
        {
            "value": [
                {
                    "title": "Paint",
                    "createdDateTime": "2024-03-14T00:00:00.0000000Z",
                    "importance": "high",
                    "categories": ["diy"],
                    "checklistItems": [{"displayName": "Sand"}],
                }
            ]
        },
        ("priority", "high"),
    ),
    "things.json": (
        [
            {
                "type": "to-do",
                "uuid": "a",
                "title": "Paint",
                "created": ISO,
                "tags": ["diy"],
                "checklist": [{"title": "Sand"}],
            }
        ],
        ("tags", "diy"),
    ),
    "todoist.json": (
        [
            {"id": "2", "content": "Sand", "project_id": "", "checked": False, "parent_id": "1"},
            {"id": "1", "content": "Paint", "added_at": ISO, "labels": ["diy"], "priority": 4},
        ],
        ("priority", "4"),
    ),
    "trello.json": (
        {
            "lists": [],
            "members": [{"id": "m", "fullName": "Ann"}],
            "cards": [
                {
                    "id": TRELLO_ID,
                    "idList": "",
                    "name": "Paint",
                    "labels": [{"name": "diy"}],
                    "idMembers": ["m"],
                }
            ],
            "checklists": [{"idCard": TRELLO_ID, "checkItems": [{"name": "Sand"}]}],
        },
        ("assignee", "Ann"),
    ),
    "wekan.json": (
        {
            "lists": [],
            "labels": [{"_id": "l", "name": "diy"}],
            "cards": [
                {"_id": "a", "listId": "", "title": "Paint", "createdAt": ISO, "labelIds": ["l"]},
                {"_id": "b", "title": "Sand", "parentId": "a"},
            ],
        },
        ("labels", "diy"),
    ),
    "vikunja.json": (
        [
            {
                "title": "Shed",
                "hex_color": "",
                "tasks": [
                    {"title": "Paint", "created": ISO, "labels": [{"title": "diy"}], "priority": 2},
                    {"title": "Sand", "priority": 0, "related_tasks": {"parenttask": [{"title": "Paint"}]}},
                ],
            }
        ],
        ("priority", "2"),
    ),
    "wunderlist.json": (
        [
            {
                "title": "Shed",
                "folder": None,
                "tasks": [
                    {
                        "title": "Paint #diy",
                        "createdAt": ISO,
                        "starred": False,
                        "subtasks": [{"title": "Sand"}],
                    }
                ],
            }
        ],
        ("starred", "False"),
    ),
    "calendar.ics": (
        "BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Sand\nPRIORITY:0\nRELATED-TO;RELTYPE=SIBLING:x\nRELATED-TO:1@pc\n"
        "END:VTODO\nBEGIN:VTODO\nUID:1@pc\nSUMMARY:Paint\nCREATED:20240314T000000Z\nPRIORITY:1\n"
        "CATEGORIES:ann@example.org\nCATEGORIES:diy\nEND:VTODO\nEND:VCALENDAR\n",
        ("priority", "1"),
    ),
    "obsidian.md": (
        "- [ ] Paint #diy ⏫ \u2795 2024-03-14\n  - First:\n    - [ ] Sand\n",
        ("priority", "high"),
    ),
    "2024_03_14.md": ("- TODO Paint #[[diy]]\n  who:: [[Ann]]\n\t- DONE Sand\n", ("who", "Ann")),
    "headings.org": (
        "* Shed\n** TODO Paint :diy:\n:PROPERTIES:\n:CREATED: [2024-03-14 Thu]\n:Effort: 2\n"
        ":END:\n*** TODO Sand\n",
        ("estimate", "2"),
    ),
    "boxes.org": ("* TODO [#A] Paint :diy:\n[2024-03-14 Thu 00:00]\n- [ ] Sand\n", ("priority", "A")),
    "jobs.todo": ("Shed:\n  ☐ Paint @diy @est(2h) @created(24-03-14 00:00)\n    ☐ Sand\n", ("est", "2h")),
    "todo.txt": ("Sand p:1\n(A) 2024-03-14 Paint @diy id:1\n", ("priority", "A")),
}


def read(folder, name, content, **columns):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return {todo.description: todo for todo in read_todos(folder / name, **columns)}


@pytest.mark.parametrize("name", FILES)
def test_dates_parents_and_tags(tmp_path, name):
    todos = read(tmp_path, name, FILES[name][0])
    assert (todos["Paint"].created, todos["Paint"].tags, todos["Paint"].parent) == (DAY, ("diy",), "")
    assert (todos["Sand"].parent, todos["Sand"].tags) == ("Paint", ())


@pytest.mark.parametrize("name", FILES)
def test_the_field_to_predict(tmp_path, name):
    content, (column, value) = FILES[name]
    todos = read(tmp_path, name, content, value_column=column)
    assert (todos["Paint"].value, todos["Sand"].value) == (value, "")
    assert value not in (todos["Paint"].list_name, *todos["Paint"].tags)
    with pytest.raises(TodoliteError, match=r"no column 'colour' \(columns found: '"):
        read(tmp_path, name, content, value_column="colour")


def test_formats_with_some_of_the_details(tmp_path):
    tasks = [{"id": "b", "title": "Sand", "parent": "a"}, {"id": "a", "title": "Paint", "created": ISO}]
    google = read(tmp_path, "a.json", {"kind": "tasks#tasks", "items": tasks})
    assert (google["Paint"].created, google["Sand"].parent) == (DAY, "Paint")

    note = {"createdTimestampUsec": 1710374400 * 10**6, "labels": [{"name": "diy"}]}
    task = {
        "uuid": "u",
        "entry": "20240314T000000Z",
        "description": "Paint",
        "tags": ["diy"],
        "parent": "rule",
    }
    card = f"Card ID,Card Name,List Name,Board Name,Labels\n{TRELLO_ID},Paint,,,diy (sky_dark)\n"
    files = {"b.json": note | {"listContent": [{"text": "Paint"}]}, "c.json": [task], "d.csv": card}
    for name, content in files.items():
        paint = read(tmp_path, name, content)["Paint"]
        assert (paint.created, paint.tags, paint.parent) == (DAY, ("diy",), "")


def test_steps_under_plain_bullets_keep_apart(tmp_path):
    (tmp_path / "a.md").write_text("- Hall\n  - [ ] Sweep\n- Loft\n  - [ ] Sweep\n\nLater\n\n- [ ] Sweep\n")
    assert [todo.parent for todo in read_todos(tmp_path / "a.md")] == ["Hall", "Loft", ""]


def test_a_folder_names_its_files_that_lack_the_field(tmp_path, caplog):
    read(tmp_path, "a.md", "- [ ] Paint [who:: Ann]\n")
    read(tmp_path, "b.md", "- [ ] Sand\n")
    assert corpus_files(tmp_path, value_column="who") == [tmp_path / "a.md"]
    assert "b.md has no column 'who'" in caplog.text


def test_a_todo_names_the_column_of_its_list(tmp_path):
    own = "title,Category,Project\nPaint,diy ann@example.org,Shed\n"
    assert read(tmp_path, "a.csv", own)["Paint"][-2:] == ("Project", (("Category", "diy"),))
    jira = "Summary,Issue key,Project key,Project name\nPaint,H-1,H,Shed\n"
    assert read(tmp_path, "b.csv", jira)["Paint"][-2:] == ("Project name", (("Project key", "H"),))
