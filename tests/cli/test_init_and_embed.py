import numpy as np
import pyarrow.parquet as pq

from todolite import Encoder
from todolite.engine.params_file import load_params


def test_init_takes_several_corpus_files_and_never_overwrites(folder):
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text("milk\n")
    assert "starter corpus is mixed in" in folder.run("todolite", "init", "new", "--corpus", "a.txt", "b.txt")
    ingest = load_params(folder / "new/params.yaml").ingest
    assert (ingest.files, ingest.datasets) == ([str(folder / "a.txt"), str(folder / "b.txt")], ["starter"])
    assert "already exists" in folder.run("todolite", "init", "new", ok=False)


def test_init_checks_the_corpus_before_it_writes_anything(folder):
    (folder / "empty.csv").touch()
    assert "empty.csv" in folder.run("todolite", "init", "new", "--corpus", "empty.csv", ok=False)
    assert not (folder / "new").exists()


def test_init_refuses_a_user_column_that_the_corpus_lacks(folder):
    (folder / "mine.csv").write_text("title,list\nmilk,shop\n")
    output = folder.run("todolite", "init", "new", "--corpus", "mine.csv", "--user-column", "whose", ok=False)
    assert "mine.csv" in output and "whose" in output
    assert not (folder / "new").exists()


def test_embed_writes_one_row_per_to_do_in_order(folder, smoke):
    model = smoke / "models/encoder"
    (folder / "todos.csv").write_text("Task;List\nMilk;Costco\n007;\nMilk;Costco\n")
    folder.run("todolite", "embed", "todos.csv", "-o", "out.parquet", "--model", str(model))
    table = pq.read_table(folder / "out.parquet").to_pydict()
    assert (table["description"], table["list"]) == (["Milk", "007", "Milk"], ["Costco", "inbox", "Costco"])
    expected = Encoder.load(model).encode(table["description"], table["list"])
    np.testing.assert_allclose(table["embedding"], expected, atol=1e-6)

    (folder / "todos.csv").write_text('Task;List\nMilk;Costco\n"open;quote\n')
    folder.run("todolite", "embed", "todos.csv", "-o", "out.parquet", "--model", str(model), ok=False)
    assert pq.read_table(folder / "out.parquet").to_pydict() == table
