"""What lies just beside a known format: it is read, or a warning says that it is not."""

import json
import zipfile

import pytest
from openpyxl import Workbook

from todolite.core.errors import TodoliteError
from todolite.readers.registry import corpus_files, read_todos

PAGE = "7c" * 16
TASKS = json.dumps(
    {"kind": "tasks#tasks", "title": "Boat", "items": [{"title": "Bail", "task_recurrence_id": "r"}]}
)

# A file's content, its to-dos, and part of its only warning.
FILES = {
    "filled.org": (
        "* Boat\n- [ ] Sand the\n  hull\n  - [X] Port side\nA note.\n",
        ["Sand the hull / Boat", "✓ Port side / Boat"],
    ),
    "keywords.org": (
        "* Boat\n** IDEA Row\n** REVIEW The lease\nSoon.\n** [#A] Pay\nNow.\n** Tides\nA note.\n",
        ["Row / Boat"],
        "a heading with no keyword is skipped (2 in all)",
    ),
    "emoji.md": ("- [👍🏽] Row\n- [🧑\u200d🔧] Tar\n", ["Row / emoji", "Tar / emoji"]),
    "cells.md": ("- [ ] Row\n\n| Mon | - [ ] Tar |\n", ["Row / cells"], "is skipped (1 in all)"),
    "a.taskpaper": ("Boat:\n\t- Row\n\t- Due @search(not @done)\n", ["Row / Boat"], "a saved search"),
    f"Jobs {PAGE}.csv": (
        f"Name,Status,Project\nRow,Done,Big race (../Plans {PAGE}/Big race {PAGE}.md)\n",
        ["✓ Row / Big race"],
    ),
    f"Films {PAGE}.csv": ("Name,Year\nJaws,1975\n", ["Jaws / Films"], "has no status or done column"),
    f"Log {PAGE}.csv": ("Name,Done\nFriday,Yes\n", ["✓ Friday / Log"], "has days for titles"),
    f"Books {PAGE}.csv": (
        "Name,Status\nKim,Finished\nEmma,Lent\n",
        ["✓ Kim / Books", "Emma / Books"],
        "has no status such as",
    ),
    "Jobs 48213.csv": ("\ufeffName,Status\nRow,Done\n", ["✓ Row / Jobs"]),
    "Jobs 20240.csv": ("\ufeffName,Status\r\nRow,Done\r\n", ["✓ Row / "]),
    "desk.csv": ("Ticket,Subject,Product,Category\n1,Row,Boat,Bug\n", ["Row / Bug"], "not 'Product'"),
    "page.json": ('{"tasks": [{"title": "Row"}], "links": {"next": "/2"}}', ["Row / "], "more pages"),
    "by-tag.csv": (
        "Task ID,Type,Name,Project,Context\n1,Context,Pier,,\n1.1,Action,Row,Boat,Pier\n2,,Shed,,\n",
        ["Row / Boat"],
    ),
    "planner-nl.csv": ("Taaknaam,Naam van bucket,Voortgang\nRow,Boat,Voltooid\n", ["✓ Row / Boat"]),
    "planner-sv.csv": (
        "Uppgiftsnamn,Bucketnamn,Förlopp,Checklisteobjekt\nRow,Boat,Slutförd,Bail\n",
        ["✓ Row / Boat", "Bail / Boat"],
    ),
    "2031_05_06.md": ("- ## Boat\n\t- TODO Row\n- TODO Shop\n", ["Row / Boat", "Shop / "]),
    "2031_05_06.org": ("* LATER Row\n", ["Row / "]),
    "noted.txt": (
        "Boat:\n- Row\nx Tar @cancelled\nMind the tide\n",
        ["Row / Boat", "✓ Tar / Boat"],
        "is skipped (1 in all)",
    ),
    "jira.csv": ("Summary,Issue key,Status\nRow,B-1,Shipped\n", ["Row / "], "'Shipped'"),
    "trello.csv": (
        "Card ID,Card Name,List Name,Board Name,Archived,Due Complete\na,Row,Oars,Boat,false,true\n",
        ["✓ Row / Oars"],
    ),
    "flag.csv": ("title,status,was_finished\nRow,,1\n", ["Row / "], "'was_finished' is not read"),
    "deck.json": (
        '[{"title": "Boat", "stacks": [{"cards": [{"title": "Row"}, {"title": "Tar"}]}]}]',
        ["Boat / "],
        "inside 'cards' are not read (2 in all)",
    ),
    "numbers.json": ('[{"title": "Row", "project": 12}]', ["Row / 12"], "look like ids"),
    "letters.json": (
        '[{"title": "Row", "project": "KQDwVbnRZtEeLxPHamSyUc"}]',
        ["Row / KQDwVbnRZtEeLxPHamSyUc"],
        "look like ids",
    ),
}


def shown(path):
    todos = (todo for file in corpus_files(path) for todo in read_todos(file))
    return [f"{'✓ ' * todo.done}{todo.description} / {todo.list_name}" for todo in todos]


@pytest.mark.parametrize("name", FILES)
def test_it_is_read_or_named(tmp_path, caplog, name):
    content, todos, *warnings = FILES[name]
    (tmp_path / name).write_text(content, "utf-8")
    assert shown(tmp_path / name) == todos
    assert len(caplog.messages) == len(warnings)
    assert all(warning in caplog.text for warning in warnings)


def test_headers_in_an_unknown_language_are_named(tmp_path, caplog):
    (tmp_path / "a.csv").write_text("Tehtävän nimi,Edistyminen,Määräpäivä\nRow,Valmis,\n", "utf-8")
    assert [todo.description for todo in read_todos(tmp_path / "a.csv", "Tehtävän nimi")] == ["Row"]
    assert "no to-do is read as done, as columns such as 'Määräpäivä'" in caplog.text


def test_another_odata_service_is_not_taken_for_graph(tmp_path):
    (tmp_path / "a.json").write_text('{"value": [{"Title": "Row", "Done": true}]}')
    with pytest.raises(TodoliteError, match="not the export of a supported app"):
        shown(tmp_path / "a.json")


def test_takeouts_other_products_are_named_and_not_read(tmp_path, caplog):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("Takeout/Aufgaben/Tasks.json", TASKS)
        archive.writestr("Takeout/My Activity/Search.json", '[{"title": "Searched for oars"}]')
        archive.writestr("Takeout/Saved/Places.csv", "Title,URL\nThe pier,\n")
    assert [(todo.description, todo.recurring) for todo in read_todos(tmp_path / "a.zip")] == [("Bail", True)]
    assert "Search.json" in caplog.text
    assert "Places.csv" in caplog.text


def test_an_array_of_other_data_does_not_stop_a_folder(tmp_path, caplog):
    (tmp_path / "tasks.json").write_text(TASKS)
    (tmp_path / "tags.json").write_text('["wet"]')
    assert shown(tmp_path) == ["Bail / Boat"]
    assert "tags.json" in caplog.text


def test_plain_text_among_exports_is_named(tmp_path, caplog):
    (tmp_path / "tasks.json").write_text(TASKS)
    (tmp_path / "tides.txt").write_text("High at six")
    (tmp_path / "todo.txt").write_text("Row +Boat")
    assert shown(tmp_path) == ["Bail / Boat", "High at six / ", "Row / Boat"]
    assert "is read as a to-do: tides.txt." in caplog.text


@pytest.mark.parametrize(
    "dates", [("24-01-02", "24-01-25"), ("02-01-24", "25-01-24"), ("2024年1月2日", "25/sty/24")]
)
def test_the_year_is_found_wherever_it_stands(tmp_path, dates):
    (tmp_path / "a.csv").write_text("title,raised on\nRow,{}\nTar,{}\n".format(*dates), "utf-8")
    assert [f"{todo.created:%F}" for todo in read_todos(tmp_path / "a.csv")] == ["2024-01-02", "2024-01-25"]


@pytest.mark.parametrize(("name", "mark", "box"), [("a.md", "#", "- [ ]"), ("a.org", "*", "*** TODO")])
def test_headings_of_one_name_are_told_apart_by_those_above(tmp_path, name, mark, box):
    part = f"{mark} {{}}\n{mark * 2} {{}}\n{box} Sand\n"
    (tmp_path / name).write_text(
        part.format("Skiff", "Hull") + part.format("Yawl", "Hull") + part.format("Punt", "Pole")
    )
    assert [todo.parent for todo in read_todos(tmp_path / name)] == ["Skiff", "Yawl", ""]


def test_planners_second_copy_of_its_tasks_is_skipped(tmp_path, caplog):
    book = Workbook()
    for name, bucket in {"Consolidated Data": "Boat", "Tasks": "x9"}.items():
        sheet = book.create_sheet(name)
        sheet.append(["Task ID", "Task Name", "Bucket", "Status"])
        sheet.append(["k", "Row", bucket, "Completed"])
    book.save(tmp_path / "plan.xlsx")
    assert shown(tmp_path / "plan.xlsx") == ["✓ Row / Boat"]
    assert "sheet 'Tasks' is skipped" in caplog.text
