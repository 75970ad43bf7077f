import pyarrow as pa
import pyarrow.compute as pc
import pytest

from todolite import TodoliteError, read_artifact
from todolite.engine.artifacts import write_table


@pytest.fixture
def project(tmp_path):
    (tmp_path / "data").mkdir()
    todos = pa.table({"description": ["milk", "007"], "list": ["costco", "films"], "count": [3, 1]})
    write_table(tmp_path / "data/todos.parquet", todos)
    return tmp_path


@pytest.mark.parametrize(
    "filters", [[("count", "<", 2)], [[("list", "in", ["films"])]], pc.field("count") == 1]
)
def test_columns_and_rows_can_be_chosen(project, filters):
    assert read_artifact("todos", project, ["description"], filters).to_dict("list") == {
        "description": ["007"]
    }


def test_an_artifact_is_found_by_its_name_or_path(project, monkeypatch):
    monkeypatch.chdir(project)
    assert read_artifact("todos").shape == (2, 3)
    assert read_artifact("todos").equals(read_artifact("data/todos.parquet", str(project)))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "todo"}, "one of todos"),
        ({"name": "frames"}, "does not exist. Build it"),
        ({"name": "todos", "columns": ["title"]}, "among description, list, count"),
        ({"name": "todos", "filters": [("title", "==", "x")]}, "among description, list, count"),
    ],
)
def test_mistakes_are_named(project, arguments, message):
    with pytest.raises(TodoliteError, match=message):
        read_artifact(project=project, **arguments)
