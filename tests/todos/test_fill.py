import json
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from todolite import Encoder, TodoliteError, Todos
from todolite.cli import app

FOLDER = Path(__file__).parents[1] / "released/8b5a766/project/models/fast"
KINDS = {"server outage": "High", "fix typo": "low", "quarterly audit": "P1"}


@pytest.fixture(scope="module")
def model():
    return Encoder.load(FOLDER)


@pytest.fixture
def frame():
    """Thirty tasks with a priority, and then three without."""
    titles = [f"{kind} {number}" for number in range(11) for kind in KINDS]
    return pd.DataFrame({"title": titles, "priority": [*KINDS.values()] * 10 + [None] * 3})


def command(*arguments):
    return CliRunner().invoke(
        app, ["fill", *map(str, arguments), "--model", str(FOLDER)], catch_exceptions=False
    )


def test_each_blank_gets_a_value_as_it_was_written(frame, model):
    frame.loc[0, "priority"] = " high"
    found = Todos(frame, model=model).fill(frame.priority)
    assert found.select(["row", "value"]).to_pydict() == {"row": [31, 32, 33], "value": [*KINDS.values()]}
    assert all(0.5 < each < 1 for each in found["confidence"].to_pylist())
    assert Todos(frame, value_column="priority", model=model).fill() == found
    assert Todos(frame, model=model).fill(frame.priority, min_confidence=1)["value"].null_count == 3


@pytest.mark.parametrize("name", ["priority", "Category", "user", "tags"])
def test_the_command_fills_a_column_whatever_its_name(frame, tmp_path, name):
    frame.rename(columns={"priority": name}).to_csv(file := tmp_path / "tasks.csv", index=False)
    assert [row["value"] for row in json.loads(command(file, name, "--json").stdout)] == [*KINDS.values()]


def test_the_open_to_dos_are_filled_from_the_done_ones(frame, tmp_path):
    frame.assign(done=frame.index < 31).to_csv(file := tmp_path / "tasks.csv", index=False)
    assert [row["value"] for row in json.loads(command(file, "priority", "--open", "--json").stdout)] == [
        "low",
        "P1",
    ]


def test_a_missing_or_empty_column_is_an_error(frame, tmp_path):
    frame.assign(priority=None).to_csv(file := tmp_path / "tasks.csv", index=False)
    with pytest.raises(TodoliteError, match=r"tasks\.csv.*'team'"):
        command(file, "team")
    with pytest.raises(TodoliteError, match="No to-do has a value"):
        command(file, "priority")


def test_the_values_are_as_many_as_the_to_dos(model):
    with pytest.raises(ValueError, match="2 to-dos, and 1 values"):
        Todos(["a", "b"], model=model).fill(["x"])
    assert len(Todos(["a"], model=model).fill([0])) == len(Todos([], model=model).fill([])) == 0


def test_the_list_is_evidence(model):
    random = Random(0)
    lists = [random.choice(["web", "app"]) for _ in range(60)]
    people = [{"web": "ann", "app": "bo"}[name] for name in lists]
    todos = Todos([f"task {random.random()}" for _ in lists], lists, model=model)
    assert todos.fill([*people[:50], *[None] * 10])["value"].to_pylist() == people[50:]


@pytest.mark.parametrize(("numeric", "expected"), [(False, "3"), (True, 3)])
def test_no_user_gets_anothers_value(model, numeric, expected):
    todos = Todos(["milk"] * 3, users=["ann", "bo", "ann"], model=model)
    assert todos.fill([3, None, None], numeric)["value"].to_pylist() == [None, expected]


@pytest.mark.parametrize("shift", [0, -5])
def test_the_range_holds_most_later_numbers(model, shift):
    random, sizes = np.random.default_rng(0), dict(zip(KINDS, (1, 8, 40), strict=True))
    kinds = random.choice(list(sizes), 700)
    truth = np.array([sizes[kind] for kind in kinds]) * random.lognormal(0, 0.4, 700) + shift
    created = [datetime(2024, 1, 1) + timedelta(hours=at) for at in range(700)]
    todos = Todos([f"{kind} {at}" for at, kind in enumerate(kinds)], created=created, model=model)
    found, later = todos.fill([*truth[:500], *[None] * 200], numeric=True).to_pandas(), truth[500:]
    assert ((found.low <= later) & (later <= found.high)).mean() == pytest.approx(0.8, abs=0.1)
    medians = (found.value - shift).groupby(kinds[500:]).median()
    assert medians.to_dict() == pytest.approx(sizes, rel=0.3)


@pytest.mark.parametrize(
    "values", [["1.5", "2"], ["1,5", "2"], ["1.5 Hours", "2 hour"], ["$1.5", "$2"], [1.5, 2]]
)
def test_numbers_are_read_as_people_write_them(model, values):
    [row] = Todos(["a", "b", "c"], model=model).fill([*values, None], numeric=True).to_pylist()
    assert (row["low"], row["high"]) == (1.5, 2)


@pytest.mark.parametrize("odd", ["soon", "1,200", "30 min", "0:30", "inf"])
def test_what_is_no_number_like_the_others_is_named(model, odd):
    with pytest.raises(TodoliteError, match=f"row 3 has the value '{odd}'"):
        Todos(list("abcd"), model=model).fill(["1", "2", odd, None], numeric=True)
