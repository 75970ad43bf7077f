"""A table's dates, parents, tags and column to predict."""

import json
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest

from todolite.core.errors import TodoliteError
from todolite.readers.dates import read_dates
from todolite.readers.registry import read_frame, read_todos
from todolite.readers.tags import read_tags

MOMENT = datetime(2024, 3, 14, 9, 30)


def read(tmp_path, text, name="todos.csv", **columns):
    (tmp_path / name).write_text(text)
    return list(read_todos(tmp_path / name, **columns))


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-14T09:30:00Z", "2024-03-14 10:30:00 +0100", "20240314T093000Z", "2024/03/14 9:30"),
        *("14.03.2024 09:30", "3/14/24 9:30 AM", "14/Mar/24 9:30 AM", "March 14, 2024 9:30 AM"),
        *("Thu Mar 14 2024 10:30:00 GMT+0100 (Central European Time)", "Thu, 14 Mar 2024 05:30:00 EDT"),
        *("14 de marzo de 2024 9:30", "14. März 2024 09:30", "2024-03-14T15:00:00+05:30", "20240314093000"),
        *(1710408600, "1710408600000", 1710408600e6, 45365.395833333, "45365,395833333"),
        *(MOMENT, np.datetime64("2024-03-14T09:30", "ns"), pd.Timestamp("2024-03-14 18:30", tz="Asia/Tokyo")),
    ],
)
def test_a_time_is_read_however_it_is_written(value, caplog):
    [moment] = read_dates([value], "created")
    assert (moment, type(moment), caplog.text) == (MOMENT, datetime, "")


def test_days_and_blanks(caplog):
    assert read_dates([date(2024, 3, 4), 20240304, "2024/3/4"], "created") == [datetime(2024, 3, 4)] * 3
    assert read_dates([None, "", pd.NaT, pd.NA, np.nan, np.datetime64("NaT")], "created") == [None] * 6
    assert not caplog.text


def test_unreadable_dates_are_counted(caplog):
    values = ["soon", "March 3", "10:30", "2024-02-30", 7, "0001-01-01T00:00:00Z", "9" * 400, "1e99", True]
    assert read_dates([*values, MOMENT], "created") == [None] * len(values) + [MOMENT]
    assert "'soon' cannot be read, and are not used (9 in all)" in caplog.text


@pytest.mark.parametrize(("last", "month"), [("25/12/2024", 2), ("12/25/2024", 1)])
def test_a_later_row_settles_which_number_is_the_day(tmp_path, caplog, last, month):
    todos = read(tmp_path, "title,Created At\n" + "milk,01/02/2024\n" * 3000 + f"tea,{last}\n")
    assert (todos[0].created.month, todos[-1].created, caplog.text) == (month, datetime(2024, 12, 25), "")


def test_a_column_that_nothing_settles_is_named_and_unused(tmp_path, caplog):
    todos = read(tmp_path, "title,added\nmilk,01/02/2024\ntea,05/05/2024\n")
    assert [todo.created for todo in todos] == [None, None]
    assert "column 'added': dates such as '01/02/2024' could be day-first or month-first" in caplog.text


def test_rows_that_disagree_settle_nothing():
    dates = read_dates(["13/01/2024", "01/13/2024", "01/02/2024"], "created")
    assert dates == [datetime(2024, 1, 13), datetime(2024, 1, 13), None]


def test_a_parent_is_found_by_its_id_among_its_owners_rows(tmp_path):
    rows = ["2,sand,ann,1.0", "1,paint the shed,ann,", "1,plan the trip,bo,0", "2,book,bo,1", "3,pack,bo,9"]
    todos = read(tmp_path, "\n".join(["id,title,user,parent_id", *rows]))
    assert [todo.parent for todo in todos] == ["paint the shed", "", "", "plan the trip", "9"]


@pytest.mark.parametrize(
    "cell",
    [
        "home, big job",
        "home;big job;home",
        "#home #big job",
        "['home', 'big job']",
        np.array(["home", "big job"]),
    ],
)
def test_tags_are_read_from_lists_and_separated_text(cell):
    assert read_tags(cell) == ("home", "big job")


@pytest.mark.parametrize("suffix", [".json", ".parquet", ".xlsx", "frame"])
def test_every_container_carries_the_details(tmp_path, caplog, suffix):
    tags = "diy, ann@example.org" if suffix == ".xlsx" else ["diy", "ann@example.org"]
    columns = {"id": [1, 2], "title": ["sand", "paint"], "parent": [2, None], "labels": [tags, None]}
    frame = pd.DataFrame(columns | {"created": [MOMENT, None], "urgent": [False, None]})
    path = tmp_path / f"todos{suffix}"
    if suffix == "frame":
        first, second = read_frame(frame, None, None, None, "urgent")
    else:
        save = {".json": frame.to_json, ".parquet": frame.to_parquet, ".xlsx": frame.to_excel}[suffix]
        save(path, **({"orient": "records", "date_format": "iso"} if suffix == ".json" else {"index": False}))
        first, second = read_todos(path, value_column="urgent")
    assert (first.created, first.parent, first.tags, first.value.lower()) == (
        MOMENT,
        "paint",
        ("diy",),
        "false",
    )
    assert (second.created, second.parent, second.tags, second.value) == (None, "", (), "")
    assert not caplog.text


def test_a_lists_own_date_is_not_its_todos(tmp_path):
    lists = [{"name": "Shop", "created": "2024-01-01", "items": [{"title": "milk"}]}]
    assert read(tmp_path, json.dumps(lists), "lists.json")[0].created is None


@pytest.mark.parametrize("name", ["category", "user", "labels", "parent", "id", "title"])
def test_the_column_to_predict_is_read_as_nothing_else(tmp_path, name):
    [todo] = read(tmp_path, f"text,{name}\nmilk,answer\n", value_column=name.upper())
    assert todo.value == "answer"
    assert "answer" not in repr(todo._replace(value=""))


def test_a_missing_column_to_predict_lists_the_columns(tmp_path):
    with pytest.raises(TodoliteError, match=r"no column 'size' \(columns found: 'title', 'hours'\)"):
        read(tmp_path, "title,hours\nmilk,1\n", value_column="size")
