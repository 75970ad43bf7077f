"""Data frames and other columns as input."""

from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from todolite import TodoliteError, Todos
from todolite.todos.arrays import array
from todolite.todos.rows import given_rows

COLUMNS = {
    "series": lambda values: pd.Series(values, index=[9, "columns", 9]),
    "objects": lambda values: pd.Series([pd.NA if each is None else each for each in values], dtype=object),
    "categorical": partial(pd.Series, dtype="category"),
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "arrow-backed": lambda values: pd.Series(values).convert_dtypes(dtype_backend="pyarrow"),
    "index": pd.Index,
    "numpy": lambda values: pd.Series(values).to_numpy(),
    "arrow": pa.array,
    "chunked": lambda values: pa.chunked_array([values[:1], values[1:]]),
    "dictionary": lambda values: pa.array(values).dictionary_encode(),
    "nat": lambda values: [pd.NaT if each is None else each for each in values],
}
FRAME = pd.DataFrame(
    {"Task Name": ["milk", "Milk", "rent"], "project": ["shop", "shop", None], "id": [7, None, 9]},
    index=[5, 3, 1],
).assign(done=[False, True, False], who=["ann@example.com", "bo", "bo"])


@pytest.fixture(scope="module")
def model(smoke):
    return smoke / "models/fast"


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_any_column_reads_as_a_list_does(make):
    columns = ["milk", "rent", None], ["shop", None, "bills"], [7, None, 9], ["ann", "bo", None]
    rows = given_rows(*map(make, columns))
    assert [row[:4] for row in rows] == [
        ("milk", "shop", "7", "ann"),
        ("rent", "inbox", "", "bo"),
        ("", "bills", "9", ""),
    ]


@pytest.mark.parametrize("named", [{}, {"description_column": "project", "user_column": "who"}])
def test_a_frame_reads_as_its_file_does(model, tmp_path, named):
    FRAME.to_parquet(tmp_path / "a.parquet", index=False)
    found = Todos(FRAME, model=model, **named).group()
    assert found == Todos.read(tmp_path / "a.parquet", model=model, **named).group()
    assert sorted(found["id"].to_pylist()) == ["", "7", "9"]


def test_a_filtered_frame_may_be_empty(model):
    assert len(Todos(FRAME[:0], model=model)) == 0


def test_a_table_is_never_misread():
    for table in (pa.table(FRAME), FRAME.to_dict("list"), {"milk": "shop"}, np.array([["milk", "shop"]])):
        with pytest.raises(TypeError, match="one pandas DataFrame"):
            Todos(table)
    for other in ("lists", "ids", "users"):
        with pytest.raises(TypeError, match="holds its own"):
            Todos(FRAME, **{other: FRAME["who"]})
    with pytest.raises(TypeError, match="only in a pandas DataFrame"):
        Todos(["milk"], list_column="project")
    with pytest.raises(TodoliteError, match="no recognisable description column"):
        Todos(FRAME[["who"]])


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["", None, '"\\\n\0🥛', "é"], pa.string()),
        ([None, 1, 5e-324, *np.random.default_rng(0).random(1000).tolist()], pa.float64()),
        ([["a"], [], None], pa.list_(pa.string())),
        ([True, None, False], pa.bool_()),
        ([2**62 + 1, None], pa.int64()),
        ([], pa.string()),
    ],
)
def test_a_result_holds_its_values_exactly(values, kind):
    assert array(values, kind) == pa.array(values, kind)
