import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import zipfile

import pytest

from todolite.core.errors import TodoliteError
from todolite.readers import archives
from todolite.readers.registry import corpus_files, read_todos

PAGE = "9f" * 16
CSV = "title,list\nsalt,Deli\n"


def note(title, **fields):
    return json.dumps({"title": title, "isTrashed": False, "userEditedTimestampUsec": 1} | fields)


# A folder's files, its to-dos, and the files that a warning names.
FOLDERS = {
    "keep": (
        {
            "Keep/Deli.json": note("Deli", listContent=[{"text": "salt"}]),
            "Keep/Deli.html": "<p>salt</p>",
            "Keep/Labels.txt": "Food\n",
            "Keep/Binned.json": note("Binned", isTrashed=True, listContent=[{"text": "rye"}]),
            "Keep/Song.json": note("Song", textContent="la"),
        },
        [("salt", "Deli")],
        ["Deli.html", "Labels.txt", "Binned.json holds no to-dos: a deleted to-do", "Song.json"],
    ),
    "notion": (
        {
            f"Café {PAGE}.csv": "Name,Status\nMop,Done\n",
            f"Café {PAGE}_all.csv": "Name,Status\nMop,Done\nDust,\n",
            f"Runs {PAGE}.csv": "Day,Miles,Summary\nMonday,3,fine\n",
            f"Today {PAGE}.md": "- [ ] Vote\n",
        },
        [("Mop", "Café"), ("Dust", "Café"), ("Vote", "Today")],
        ["Runs"],
    ),
    "todoist": (
        {
            "projects.json": '{"results": [{"id": "5", "name": "Shed", "view_style": "list"}]}',
            "tasks.json": '[{"content": "Sweep", "project_id": "5", "is_completed": false}]',
        },
        [("Sweep", "Shed")],
        ["projects.json"],
    ),
    "backup": (
        {"Shed [12].csv": "TYPE,CONTENT\ntask,Sweep\n", "attachments/brooms.txt": "Birch is best.\n"},
        [("Sweep", "Shed")],
        ["brooms.txt"],
    ),
    "logseq": (
        {"pages/Boat___Hull.md": "- TODO Sand\n", "logseq/bak/pages/old.md": "- TODO Sand\n"},
        [("Sand", "Boat/Hull")],
        ["old.md"],
    ),
    "short ids": (
        {"Café 40217.csv": "Name,Status\nMop,Done\n", "Today 7e0b1.md": "- [ ] Vote\n"},
        [("Mop", "Café"), ("Vote", "Today")],
        [],
    ),
    "vikunja": (
        {
            "filters.json": '[{"title": "Overdue", "filters": {}, "is_favorite": false}]',
            "projects.json": '[{"id": 2, "title": "Loft", "hex_color": ""}]',
            "tasks.json": '[{"title": "Lag pipes", "project_id": 2, "done": false, "repeat_after": 0}]',
        },
        [("Lag pipes", "Loft")],
        ["filters.json", "projects.json"],
    ),
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def pairs(path, *columns):
    return [todo[1:3] for file in corpus_files(path, *columns) for todo in read_todos(file, *columns)]


@pytest.fixture(autouse=True)
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize("app", FOLDERS)
@pytest.mark.parametrize(
    "pack",
    [dict, lambda files: {"a.zip": zipped(files)}, lambda files: {"a.ZIP": zipped({"b.zip": zipped(files)})}],
)
def test_a_zip_reads_as_its_folder(tmp_path, temporary, caplog, app, pack):
    files, todos, skipped = FOLDERS[app]
    assert pairs(save(tmp_path, pack(files))) == todos
    assert [caplog.text.count(name) for name in skipped] == [1] * len(skipped)
    assert str(temporary) not in caplog.text
    assert not list(temporary.iterdir())


def test_a_todo_and_an_error_name_the_member(tmp_path):
    todos = read_todos(save(tmp_path, {"a.zip": zipped({"x\\b.csv": CSV, "y.json": "{"})}) / "a.zip")
    assert next(todos).member == "x/b.csv"
    with pytest.raises(TodoliteError, match=r"a\.zip/y\.json, line 1"):
        next(todos)


def test_nothing_is_written_outside_the_temporary_folder(tmp_path, temporary):
    files = {"../up.csv": CSV, str(tmp_path / "out.csv"): CSV, "__MACOSX/._up.csv": "\0"}
    assert len(pairs(save(tmp_path, {"a.zip": zipped(files)}) / "a.zip")) == 2
    assert [*tmp_path.iterdir(), *temporary.iterdir()] == [tmp_path / "a.zip"]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_process_that_is_told_to_stop_removes_what_it_unpacked(tmp_path, temporary, stop):
    script = (
        "import pathlib, signal, sys; from todolite.readers.registry import read_todos;"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"  # which the tests may ignore, as under nohup
        "todos = read_todos(pathlib.Path(sys.argv[1])); print(next(todos), flush=True); input()"
    )
    command = [sys.executable, "-c", script, save(tmp_path, {"a.zip": zipped({"b.csv": CSV})}) / "a.zip"]
    env, pipe = os.environ | {"TMPDIR": str(temporary)}, subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe) as process:
        process.stdout.readline()
        assert list(temporary.glob("*/b.csv"))
        process.send_signal(stop)
        assert process.wait(30) == -stop
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("unzipped", ["b.csv", "a/b.csv"])
def test_a_zip_beside_its_files_is_not_read_twice(tmp_path, caplog, unzipped):
    assert pairs(save(tmp_path, {"a.zip": zipped({"b.csv": CSV}), unzipped: CSV})) == [("salt", "Deli")]
    assert "a.zip is unzipped" in caplog.text


REFUSED = {
    "limit of 4 files": zipped(
        {"a.zip": zipped(dict.fromkeys("ab", "")), "b.zip": zipped(dict.fromkeys("c", ""))}
    ),
    "1 MB limit": zipped({"a.zip": zipped({"a.txt": "a" * 600_000}), "b.txt": "b" * 600_000}),
    "limit of 3 zips": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.csv": CSV})})})}),
    "two files of one name": zipped({"a.csv": CSV, "./a.csv": CSV}),
    "not a readable zip": zipped({"a.csv": CSV})[:-30],
    "holds no corpus file": zipped({"photo.jpg": ""}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_zip_is_refused_with_the_cause(tmp_path, temporary, monkeypatch, cause):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 4)
    monkeypatch.setattr(archives, "UNPACKED_LIMIT", archives.UNPACKED_LIMIT._replace(size=10**6))
    with pytest.raises(TodoliteError, match=f"export.zip.*{cause}"):
        pairs(save(tmp_path, {"export.zip": REFUSED[cause]}) / "export.zip")
    assert not list(temporary.iterdir())


def test_an_unknown_table_is_skipped_only_beside_todos_and_with_no_column_named(tmp_path):
    with pytest.raises(TodoliteError, match="--description-column"):
        pairs(save(tmp_path, {"a.csv": "what,when\nsalt,now\n"}))
    assert pairs(save(tmp_path, {"b.md": "- [ ] rye"})) == [("rye", "b")]
    assert pairs(tmp_path, "what") == [("salt", ""), ("rye", "b")]
