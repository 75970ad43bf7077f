import csv
import datetime
import shlex
from pathlib import Path

import pyarrow as pa
import pytest
from typer.testing import CliRunner

from todolite.cli import app
from todolite.core.errors import TodoliteError
from todolite.engine.artifacts import write_table

TABLE = pa.table(
    {
        "text": ["buy milk", "Café run", "call mom", "[red]x\x1b[2J"],
        "verb": ["buy", None, "call", None],
        "rank": [1, 2, 10, -3],
        "confidence": pa.array([0.9, 0.5, None, 0.1], pa.float32()),
        "tags": [["VB", "NN"], ["NN"], [], None],
        "specified": [True, False, True, False],
        "embedding": pa.array([[-1, 2], [3, 4], [5, 6], [7, 8]], pa.list_(pa.float32(), 2)),
    }
)


@pytest.fixture(autouse=True)
def artifacts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    write_table(Path("data/completions.parquet"), TABLE, {"no_completion": 7})


def show(arguments, **environment):
    done = CliRunner().invoke(app, ["show", *shlex.split(arguments)], env=environment, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def exported(arguments):
    show(f"{arguments} --csv out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def saved(**columns):
    write_table(Path("other.parquet"), pa.table(columns))
    return "other.parquet"


@pytest.mark.parametrize(
    ("options", "ranks"),
    [
        ("--where verb=buy", [1]),
        ("--where 'verb == buy'", [1]),
        ("--where verb!=buy", [2, 10, -3]),
        ("--where verb=", [2, -3]),
        ("--where verb!=", [1, 10]),
        ("--where text~CAFÉ", [2]),
        ("--where text~.*", []),
        ("--where rank>2", [10]),
        ("--where rank<=2 --where rank>-1.5", [1, 2]),
        ("--where confidence>=0.9", [1]),
        ("--where confidence=0.1", [-3]),
        ("--where confidence=", [10]),
        ("--where specified=True", [1, 10]),
        ("--where tags=NN", [1, 2]),
        ("--where tags!=VB", [2, 10, -3]),
        ("--where tags=", [10, -3]),
        ("--where embedding<0", [1]),
        ("--where verb=none --where tags=NN --search x", []),
        ("--search MOM", [10]),
        ("--search vb", [1]),
        ("--search nn --where verb=", [2]),
        ("-n 2", [1, 2]),
    ],
)
def test_selection(options, ranks):
    assert exported(f"completions {options} --columns rank") == [["rank"], *([str(rank)] for rank in ranks)]


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ("completions --where vreb=buy", "Did you mean 'verb'"),
        ("completions --columns text,nope", "Choose from text, verb"),
        ("completions --columns ,", "Choose from text, verb"),
        ("completions --where verb", "COLUMN=VALUE"),
        ("completions --where rank>many", "Give a number"),
        ("completions --where rank>", "has no value"),
        ("completions --where text>3", "compares numbers"),
        ("completions --where specified=yes", "true or false"),
        ("completions --csv data/completions.parquet", "Name a .csv file"),
        ("completions --csv .", "Name a .csv file"),
        ("completions --csv data/completions.parquet/out.csv", "write it elsewhere"),
        ("scores --csv out.csv", "show probes"),
        ("frames", "Build it"),
    ],
)
def test_mistakes_come_with_their_fix(arguments, fix):
    with pytest.raises(TodoliteError, match=fix):
        show(arguments)


def test_without_an_artifact_it_lists_those_that_exist():
    Path("data/todos.parquet").write_text("half a file")
    rows = [line.split()[:2] for line in show("").splitlines() if "data/" in line]
    assert rows == [["todos", "damaged"], ["completions", "4"]]


def test_scores():
    Path("reports").mkdir()
    row = {"labels": "human", "dataset": "d", "task": "t", "metric": "f1", "encoder": "base", "score": 0.5}
    write_table(Path("reports/probes.parquet"), pa.Table.from_pylist([row]))
    assert ".500 ± .000" in show("scores")

    row = {"owners": "seen owners", "owner": None, "encoder": "todolite", "measure": "mean", "todos": 40}
    row |= {"score": 0.3, "low": 0.2, "high": 0.4, "gain": -0.1, "gain_low": -0.15, "gain_high": -0.05}
    write_table(Path("reports/list_scores.parquet"), pa.Table.from_pylist([row]))
    Path("reports/verdict.json").write_text('{"verdict": "It is worse."}')
    output = show("scores")
    assert "-.100 ± .050" in output and output.endswith("\nIt is worse.\n")


def test_the_screen_gets_20_rows_and_csv_gets_all():
    file = saved(n=range(100))
    assert "20 of 100 rows" in show(file)
    assert "30 of 100 rows" in show(f"{file} --sample 30")
    assert len(exported(file)) == len(exported(f"{file} --sample 500")) == 101


def test_a_sample_follows_its_seed_and_the_filter():
    options = f"{saved(n=range(100))} --where n>=50 --sample 5"
    sample = exported(options)
    assert sample == exported(options) != exported(f"{options} --seed 1")
    assert len({int(n) for (n,) in sample[1:]} & set(range(50, 100))) == 5


@pytest.mark.parametrize("options", ["", "--where n>=5 -n 30", "--search 1 --sample 9 --columns n"])
def test_batches_do_not_show(options, monkeypatch):
    options = f"{saved(n=range(50), text=[f'to-do {n % 12}' for n in range(50)])} {options}"
    whole = show(options), show(f"{options} --summary"), exported(options)
    monkeypatch.setattr("todolite.report.query.selection.BATCH_ROWS", 7)
    assert (show(options), show(f"{options} --summary"), exported(options)) == whole


def test_summary():
    lines = [" ".join(line.split()) for line in show("completions --summary").splitlines()]
    assert {
        "verb text 2 2 buy (1), call (1)",
        "rank int64 0 4 min -3, mean 2.500, max 10",
        "tags text[] 1 2 NN (2), VB (1)",
        "embedding float[2] 0 min -1.000, mean 4.250, max 8.000",
        "schema version: 1",
        "dropped by its stage: 7 no_completion",
    } <= set(lines)
    assert "min 10, mean 10.000" in show("completions --summary --where verb=call")
    assert "0 of 0 rows" in show("completions --summary --where verb=none")


def test_text_is_never_markup_or_a_control_code():
    output = show("completions") + show("completions --summary")
    assert "[red]x" in output and "\x1b" not in output


def test_wide_rows_stay_readable_in_80_columns():
    file = saved(**{f"column_{at}": ["internationalisation"] for at in range(8)})
    output = show(file, TTY_COMPATIBLE="1", COLUMNS="80", TERM="dumb")
    assert output.count("internationalisation") == 8
    assert max(map(len, output.splitlines())) <= 80


def test_csv_holds_no_formulas_and_keeps_numbers():
    formulas = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1"]
    harmless = ['a,"b"\n=c', "é = 日本"]
    texts = formulas + harmless
    file = saved(**{"=name": texts, "list": [[text, "x"] for text in texts], "n": [-1.5] * len(texts)})
    expected = [f"'{text}" for text in formulas] + harmless
    assert exported(file) == [["'=name", "list", "n"], *([text, f"{text} | x", "-1.5"] for text in expected)]
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_failed_export_leaves_the_old_file(monkeypatch):
    def full_disk(file):
        raise OSError(28, "No space left on device")

    Path("out.csv").write_text("old")
    monkeypatch.setattr(csv, "writer", full_disk)
    with pytest.raises(TodoliteError, match="No space"):
        show("completions --csv out.csv")
    assert Path("out.csv").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["data", "out.csv"]


def test_any_parquet_file_works():
    file = saved(
        kind=pa.array(["a", "b"]).dictionary_encode(),
        large=pa.array([["a"], None], pa.large_list(pa.large_string())),
        day=[datetime.date(2020, 1, 2), None],
        nested=[[[1, 2], [3]], []],
        record=[{"a": 1}, None],
        raw=[b"\xff", b"ok"],
        nothing=[None, None],
    )
    assert exported(f"{file} --where kind=a --where day~2020 --where nested=3 --search a")[1:] == [
        ["a", "a", "2020-01-02", "1 | 2 | 3", "{'a': 1}", "b'\\xff'", ""]
    ]
    assert "2 of 2 rows" in show(file) and "2 of 2 rows" in show(f"{file} --summary")
