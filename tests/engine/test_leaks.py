"""Where users' text does not go or stay, on the toy pipeline."""

import pyarrow.parquet as pq
import pytest


def holding(word, folder):
    def content(file):
        is_table = file.suffix == ".parquet" and file.read_bytes().startswith(b"PAR1")
        return str(pq.read_table(file).to_pylist()).encode() if is_table else file.read_bytes()

    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).parts[0] for file in files if word.encode() in content(file)}


def test_what_is_made_from_the_users_files_stays_out_of_the_stage_cache(first_toy, toy):
    assert holding("feed", first_toy.folder.with_name("shared"))
    (toy / "notes.txt").write_text("plugh")
    toy.set(ngrams={"text_files": ["notes.txt"]})
    toy.snakemake()
    assert "plugh" in toy.tally()["words"]
    assert not holding("plugh", toy.folder.with_name("shared"))


@pytest.mark.parametrize(
    "tool", [("snakemake", "--cores", "all"), ("dvc", "repro")], ids=lambda tool: tool[0]
)
def test_turning_the_privacy_filter_on_removes_older_text(toy, tool):
    toy.run("todolite", "run", "study")
    for name in ("work/drafts/study-study/left", "work/checkpoints/study/left", "logs/study.log"):
        (toy / name).parent.mkdir(parents=True, exist_ok=True)
        (toy / name).write_text("buy xyzzy")
    assert holding("xyzzy", toy.folder) >= {"work", "reports", "data", "logs", ".dvc"}

    toy.set(ingest={"min_count": 2})
    assert toy.run(*tool).count("run `dvc gc --workspace`") == 1
    toy.run("dvc", "gc", "--workspace", "--force")
    assert holding("xyzzy", toy.folder) == {"my [1].txt"}
    assert (toy / "work/words/0.parquet").exists(), "it reads no corpus"

    assert "dvc gc" not in toy.run("todolite", "run", "ingest", "--force")
    assert holding("axolotl", toy / "work") == {"cache"}


def test_an_ingest_that_is_told_to_stop_leaves_no_draft(toy):
    toy.env["DURING_INGEST"] = "kill $PPID"
    toy.run("todolite", "run", "ingest", "--force", ok=False)
    assert not holding("xyzzy", toy / "work/drafts")
