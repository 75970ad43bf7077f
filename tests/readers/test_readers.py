import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from todolite.core.errors import TodoliteError
from todolite.corpus.ingest import ingest
from todolite.readers.files import MAX_LINE, TEXT_LIMIT
from todolite.readers.registry import corpus_files, read_todos
from todolite.readers.tables.formats import read_columns
from todolite.readers.todo import Todo
from todolite.store import Store

CLEAN = 'title,list\n"Milk, eggs",Shop\nBook the café for Zoë\u2019s party,007\nNA,null\n'
PAIRS = [("Milk, eggs", "Shop"), ("Book the café for Zoë\u2019s party", "007"), ("NA", "null")]


def basics(todos):
    return [Todo(*todo[: Todo._fields.index("created")]) for todo in todos]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def pairs(path, **columns):
    return [(todo.description, todo.list_name) for todo in read_todos(path, **columns)]


def joined(delimiter):
    return "".join(delimiter.join(row) + "\n" for row in [("title", "list"), *PAIRS])


SAVED = {
    "clean.csv": CLEAN,
    "UPPER.CSV": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.csv": CLEAN.encode("utf-16"),
    "cp1252.csv": CLEAN.encode("cp1252"),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "blank-rows.csv": CLEAN.replace("\n", "\n\n,\n"),
    "header-case.csv": CLEAN.replace("title,list", " Task Name ,ListTitle"),
    "title.csv": "To do\n" + CLEAN,
    "titles.csv": "Tasks,\nExported,Monday\n,\n" + CLEAN,
    "totals.csv": "n,title,list,hours\n" + "".join(f'1,"{a}",{b},2\n' for a, b in PAIRS) + "Total,,,6\n",
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "array.json": json.dumps([{"Title": title, "list": name} for title, name in PAIRS], indent=1),
    "wrapped.json": json.dumps({"tasks": [{"title": title, "list": name} for title, name in PAIRS]}),
    "semicolons.csv": joined(";"),
    "sep.csv": "sep=;\n" + joined(";"),
    "tabs.tsv": joined("\t"),
    "lines.ndjson": "".join(f'{{"Title": "{title}", "list": "{name}"}}\n\n' for title, name in PAIRS),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_read_alike(write, name):
    assert pairs(write(name, SAVED[name])) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "Café ☕",
        "£5",
        "купить хлеб",
        "买牛奶",
        "a→b ✓✓✓ §§ ½",
        "fix the tap ✅ done",
        "email Sam re: Q3 milk\u200b pay rent",
    ],
)
def test_short_utf8_is_never_taken_for_another_encoding(write, text):
    assert pairs(write("a.txt", text)) == [(text, "")]


@pytest.mark.parametrize(
    ("encoding", "todos"),
    [
        ("cp1250", ["wyrzucić śmieci", "zadzwonić do księgowej", "naprawić łóżko"]),
        ("cp1251", ["купить хлеб", "позвонить маме"]),
        ("cp1253", ["αγοράζω ψωμί", "πληρώνω λογαριασμό"]),
        ("cp1254", ["çamaşırları yıka", "faturayı öde", "doğum günü hediyesi al"]),  # noqa: RUF001
        ("cp932", ["牛乳を買う", "歯医者に電話する"]),
    ],
)
@pytest.mark.parametrize("suffix", [".csv", ".md", ".jsonl"])
def test_a_windows_code_page_is_read_and_named_once(write, caplog, encoding, todos, suffix):
    line = {".csv": "{}\n", ".md": "- [ ] {}\n", ".jsonl": '{{"title": "{}"}}\n'}[suffix]
    text = "title\n" * (suffix == ".csv") + "".join(map(line.format, todos))
    [path] = corpus_files(write(f"a{suffix}", text.encode(encoding)).parent)
    assert [text for text, _ in pairs(path)] == todos
    assert caplog.text.count(f"is read as {encoding}") == 1


def test_cp1252_punctuation(write):
    assert pairs(write("a.txt", "pay £5 “now”…".encode("cp1252"))) == [("pay £5 “now”…", "")]


def test_rows_carry_their_line_and_count(write):
    path = write("a.csv", 'title,list,count\n"two\nlines",a,3\n\n,b,\nshort\n')
    assert basics(read_todos(path)) == [Todo(2, "two\nlines", "a", 3), Todo(5, "", "b"), Todo(6, "short")]


def test_a_total_row_is_not_a_todo(write):
    path = write("a.csv", "title,count\nmilk,2\ntotal,1\nTotal,3\n")
    assert pairs(path) == [("milk", ""), ("total", "")]


def test_a_quoted_tsv_cell_may_hold_a_tab(write):
    assert pairs(write("a.tsv", 'title\tlist\n"a\tb"\tc\n')) == [("a\tb", "c")]


def test_plain_lines(write):
    path = write("a.txt", 'title\n\n"milk, eggs\n')
    assert basics(read_todos(path)) == [Todo(1, "title"), Todo(3, '"milk, eggs')]


def test_parquet(tmp_path):
    path = tmp_path / "a.parquet"
    pq.write_table(
        pa.table({"Task": ["a", None, "b"], "List": ["x", None, None], "count": [2.0, None, 1]}), path
    )
    assert basics(read_todos(path)) == [Todo(1, "a", "x", 2), Todo(3, "b")]


def test_json_keys_may_vary_by_line(write):
    path = write("a.jsonl", '{"title": 1.50, "tags": []}\n{"Title": "b", "list": "x"}\n{"list": "y"}\n')
    assert pairs(path) == [("1.50", ""), ("b", "x"), ("", "y")]


def test_a_single_column_keeps_its_cells_whole(write):
    path = write("a.csv", 'task\nname, address\n"milk, eggs"\na; b\n"Dune" again\n')
    assert [text for text, _ in pairs(path)] == ["name, address", "milk, eggs", "a; b", '"Dune" again']


def test_tsv_keeps_stray_quotes_and_undoes_spreadsheet_quoting(write):
    path = write("a.tsv", 'title\tlist\n"open\ta\npipe 5"\tb\n"Dune" again\tc\n"say ""hi""\nnow"\td\n')
    assert [text for text, _ in pairs(path)] == ['"open', 'pipe 5"', '"Dune" again', 'say "hi"\nnow']


def test_a_title_is_preferred_unless_a_column_is_named(write):
    path = write("a.csv", "description,title,where\nlong note,milk,shop\n")
    assert pairs(path) == [("milk", "")]
    assert pairs(path, description_column="Description", list_column="where") == [("long note", "shop")]


@settings(
    derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
@given(
    rows=st.lists(st.tuples(*[st.from_regex(r'[a"][ab ,;|"\n]{0,8}', fullmatch=True)] * 2), min_size=1),
    delimiter=st.sampled_from(",;\t"),
)
def test_whatever_a_spreadsheet_writes_is_read_back(write, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("title", "list"), *rows])
    assert pairs(write("a.csv", text.getvalue())) == rows


BROKEN = {
    "empty.csv": ("", "is empty"),
    "commas.csv": (",,\n,,\n", "is empty"),
    "blank.txt": (" \n\n", "is empty"),
    "empty.parquet": ("", "is empty"),
    "header.csv": ("title,list\n", "header but no rows"),
    "book.docx": ("x", "not a supported file type"),
    "junk.txt": (bytes(range(256)) * 4, "binary"),
    "line.txt": ("milk\n" + "a" * (MAX_LINE + 1), "line 2: over 10,000,000 characters"),
    "cell.csv": ('title,list\n"' + ("a" * 999 + "\n") * 10_001, "line 2: a quote is not closed"),
    "broken.jsonl": ('{"title": "a"}\n{"title": \n', "line 2: not valid JSON"),
    "array.jsonl": ('[{"title": "a"}]\n', "line 1: not a JSON object"),
    "nested.jsonl": ('{"title": {"text": "a"}}\n', "row 1: 'title' holds nested"),
    "quote.csv": ('title,list\n"milk,a\neggs,b\n', "line 2: a quote is not closed"),
    "quotes.csv": ('title,list\n"milk,a\n"eggs",b\n', "line 2: a quote is not closed"),
    "wide.csv": ("title,list\nmilk, eggs,shop\n", "line 2: 3 cells"),
    "unknown.csv": ("what;state\nmilk;todo\neggs;done\n", "'what', 'state'.*ingest.description_column"),
    "twice.csv": ("title,Title\na,b\n", "more than one column"),
    "commas.txt": ("title,list\na,b\n", "Rename it to .csv"),
    "ticktick.csv": ("List Name,Content,Is Check list\nTrip,a note,N\n", "no column 'Title'.*TickTick"),
    "table.txt": ("title\tlist\na\tb\n", "Rename it to .tsv"),
    "corrupt.parquet": ("PAR1 and nothing more", "not a readable Parquet file"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_named_with_the_cause(write, name):
    content, cause = BROKEN[name]
    with pytest.raises(TodoliteError, match=f"{name}.*{cause}"):
        pairs(write(name, content))


@pytest.mark.parametrize("setting", ["description_column", "list_column"])
def test_a_named_column_must_exist(write, setting):
    with pytest.raises(TodoliteError, match=f"no column 'nope'.*'title', 'list'.*--.*ingest.{setting}"):
        pairs(write("a.csv", CLEAN), **{setting: "nope"})


def test_an_oversized_text_file_is_refused(write):
    path = write("a.csv", CLEAN)
    with path.open("ab") as file:
        file.truncate(TEXT_LIMIT.size + 1)
    with pytest.raises(TodoliteError, match="2 GB"):
        pairs(path)


def test_the_encoding_is_told_by_text_far_into_a_file(write):
    path = write("a.csv", f"title,note\nmilk,{'x' * 2**21}\ncafé,\n".encode("cp1252"))
    assert pairs(path) == [("milk", ""), ("café", "")]


def test_two_encodings_in_one_file_are_refused(write):
    path = write("a.csv", f"title,note\ncafé,{'x' * 2**22}\n".encode() + "café,\n".encode("cp1252"))
    with pytest.raises(TodoliteError, match="changes its encoding"):
        pairs(path)


def test_corpus_files(write, tmp_path):
    with pytest.raises(TodoliteError, match="does not exist"):
        corpus_files(tmp_path / "nowhere")
    with pytest.raises(TodoliteError, match="holds no corpus file"):
        corpus_files(tmp_path)
    wanted = [write(name, "x") for name in ("a/z.TXT", "b.csv")]
    for name in (".c.csv", ".cache/d.csv", "notes.md"):
        write(name, "x")
    assert corpus_files(tmp_path) == wanted
    assert corpus_files(wanted[1]) == wanted[1:]


def test_read_columns(write):
    path = write("a.csv", " TEXT ;Label\nmilk;buy\n")
    assert read_columns(path, ["text", "label"]) == [{"text": "milk", "label": "buy"}]
    with pytest.raises(TodoliteError, match=r"no column 'intent'.*'TEXT', 'Label'"):
        read_columns(path, ["text", "intent"])


@pytest.mark.parametrize("count", ["0", "2 kg", "1.000"])
def test_a_bad_count_stops_only_ingest(write, count):
    path = write("a.csv", f"title,count,user\napples,{count},ann\npears,2,ann\nTotal,2,ann\n")
    assert pairs(path) == [("apples", ""), ("pears", "")]
    with pytest.raises(TodoliteError, match=f"a.csv, row 2: count is '{count}'"):
        ingest(Store(), [("a.csv", read_todos(path))], max_words=5)


@pytest.mark.parametrize(
    ("header", "columns", "warning"),
    [
        ("name,description", {}, "from 'name', not 'description'. To choose, name the column with --desc"),
        ("name,description", {"description_column": "name"}, ""),
        ("name,description", {"user_column": "name"}, ""),
        ("title,description", {}, ""),
        ("title,Assignee", {}, "'Assignee' is not read as the user"),
        ("title,Assignee", {"user_column": "assignee"}, ""),
        ("title,owner,user", {}, ""),
        ("type,content,responsible", {}, ""),
    ],
)
def test_a_doubtful_column_is_reported_once(write, caplog, header, columns, warning):
    (path,) = corpus_files(write("a.csv", f"{header}\nAnna,buy milk\nBob,buy eggs\n").parent)
    pairs(path, **columns)
    assert len(caplog.messages) == bool(warning)
    assert warning in caplog.text


def test_an_emoji_beside_a_status_does_not_change_it(write):
    path = write("a.csv", "title,status\na,✅ Done\nb,Done! 🎉\nc,✅\nd,❌ Not done\ne,🔥\n")
    assert [todo.done for todo in read_todos(path)] == [True, True, True, False, False]


def test_a_first_line_with_a_comma_can_be_a_todo(write):
    assert pairs(write("a.txt", "name, address\n")) == [("name, address", "")]
