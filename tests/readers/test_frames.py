import numpy as np
import pandas as pd
import pytest

from todolite.core.errors import TodoliteError
from todolite.core.privacy import private_user
from todolite.readers.registry import read_frame, read_todos
from todolite.readers.todo import Todo


def read(frame, *columns):
    return list(read_frame(frame, *columns))


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: frame,
        lambda frame: frame.astype(object),
        lambda frame: frame.astype({"Task Name": "category", "project": "category", "id": "float32"}),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.set_axis(["b", "a", "a", "c"]),
        lambda frame: frame.set_index("id"),
        lambda frame: frame.set_index("id", drop=False),
        lambda frame: frame.set_index(["project", "Task Name"]),
    ],
)
def test_a_frame_reads_as_its_parquet_file(tmp_path, convert):
    frame = pd.DataFrame(
        {
            "id": [3.0, np.nan, np.nan, 5.0],
            "Task Name": ["Milk", None, "NA", "gone"],
            "project": ["ann@example.org's jobs", None, None, "Shop"],
            "user": ["ann@example.org", None, "bob", "bob"],
            "completed at": pd.to_datetime(["2024-03-01", None, None, None]),
            "deleted": [False, None, False, True],
        }
    )
    frame = convert(frame)
    frame.to_parquet(tmp_path / "a.parquet")
    assert read(frame) == list(read_todos(tmp_path / "a.parquet"))
    assert read(frame) == [
        Todo(
            1, "Milk", "jobs", id="3", user=private_user("ann@example.org"), done=True, list_column="project"
        ),
        Todo(3, "NA", user="bob", list_column="project"),
    ]


def test_a_column_of_mixed_objects():
    values = [pd.NA, np.nan, pd.NaT, None, np.float32(3), np.int64(4), 1.5, "007"]
    todos = read(pd.DataFrame({"title": "milk", "id": pd.Series(values, dtype=object)}))
    assert [todo.id for todo in todos] == ["", "", "", "", "3", "4", "1.5", "007"]


@pytest.mark.parametrize("nested", [["a", "b"], ("a", "b"), {"a"}, {"a": 1}, np.array(["a", "b"])])
def test_nested_descriptions_are_refused(nested):
    with pytest.raises(TodoliteError, match="The DataFrame, row 2: 'title' holds nested"):
        read(pd.DataFrame({"title": ["milk", nested]}))


def test_column_names_need_not_be_text():
    frame = pd.DataFrame([["milk", "shop", "ann", "x"]], columns=[0, 1, 2, ("a", "b")])
    assert read(frame, 0, "1", 2) == [Todo(1, "milk", "shop", user="ann", list_column="1")]


def test_a_repeated_name_matters_only_if_it_is_read():
    frame = pd.DataFrame([["a", "b", "milk"]], columns=["note", "note", "title"])
    assert read(frame) == [Todo(1, "milk")]
    with pytest.raises(TodoliteError, match="more than one column named 'note'"):
        read(frame, "note")


def test_an_apps_frame_is_recognised_and_has_no_file_to_name_its_list():
    frame = pd.DataFrame({"TYPE": ["section", "task"], "CONTENT": ["Dairy", "milk @shop"]})
    assert read(frame) == [Todo(2, "milk", tags=("shop",))]


def test_no_rows_are_no_todos():
    assert read(pd.DataFrame(columns=["description", "list"])) == []


@pytest.mark.parametrize("frame", [pd.DataFrame({"what": ["milk"]}), pd.DataFrame()])
def test_a_frame_needs_a_description_column(frame):
    with pytest.raises(TodoliteError, match=r"The DataFrame has no .* the argument description_column"):
        read(frame)
