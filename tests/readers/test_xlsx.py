import zipfile

import openpyxl
import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.registry import read_todos
from todolite.readers.tables import xlsx
from todolite.readers.tables.formats import read_columns
from todolite.readers.todo import Todo


@pytest.fixture
def workbook(tmp_path):
    def workbook(merge=None, **sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return workbook


def test_cells_read_as_typed_and_a_lone_sheet_is_no_list(workbook):
    rows = [[], ["My jobs"], [], ["id", "Task", "done"], [7, "007", True], [], [8.0, 1.5, False]]
    assert list(read_todos(workbook(Export=rows))) == [
        Todo(5, "007", id="7", done=True),
        Todo(7, "1.5", id="8"),
    ]


def test_several_sheets_are_lists_unless_unnamed_or_they_have_a_list_column(workbook, caplog):
    path = workbook(
        Home=[["task"], ["mop"]],
        Sheet2=[["task"], ["vote"]],
        All=[["task", "list"], ["pay", "bills"], ["nap", None]],
        About=[["made on Monday"]],
        Later=[["task"]],
    )
    assert [todo[1:3] for todo in read_todos(path)] == [
        ("mop", "Home"),
        ("vote", ""),
        ("pay", "bills"),
        ("nap", ""),
    ]
    assert "'About' is skipped" in caplog.text
    assert "'Later' is skipped" in caplog.text
    with pytest.raises(TodoliteError, match="each of 4 sheets"):
        read_columns(path, ["task"])


def test_a_list_merged_down_its_column_covers_its_rows(workbook):
    rows = [[], [None, "list", "task"], [None, "Shop", "milk"], [None, None, "eggs"], [None, None, "nap"]]
    assert [todo.list_name for todo in read_todos(workbook("B3:B4", Jobs=rows))] == ["Shop", "Shop", ""]


def test_a_workbook_with_no_header_shows_its_columns(workbook):
    with pytest.raises(TodoliteError, match=r"'what', 'when'.*--description-column"):
        list(read_todos(workbook(Jobs=[["what", "when"], ["milk", "now"]])))


def test_a_damaged_workbook(workbook):
    path = workbook(Jobs=[["task"], ["milk"]])
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(TodoliteError, match="not a readable workbook"):
        list(read_todos(path))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("letter.txt", "hello")
    with pytest.raises(TodoliteError, match="not a readable workbook"):
        list(read_todos(path))


def test_a_workbook_is_measured_before_it_is_parsed(workbook, monkeypatch):
    path = workbook(Jobs=[["task"], *[[]] * 999, {"XFD": "far off"}])
    with pytest.raises(TodoliteError, match="over the limit of 10,000,000"):
        list(read_todos(path))
    monkeypatch.setattr(xlsx, "UNPACKED_LIMIT", xlsx.UNPACKED_LIMIT._replace(size=path.stat().st_size))
    with pytest.raises(TodoliteError, match="limit for an unpacked workbook"):
        list(read_todos(path))
