import gc
import pickle
import shutil
import weakref
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from todolite import Encoder, TodoliteError, Todos
from todolite.cli import app
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.test import TEST_USERS
from todolite.todos import memory
from todolite.todos.filing import ranker

MODELS = Path(__file__).parents[1] / "released/8b5a766/project/models"
TEXTS = [
    "milk",
    "Buy milk",
    "mlik",
    "eggs",
    "pay rent",
    "call mom",
    "ring mum",
    "ATL: plan",
    "🎂",
    "牛乳",
    "",
]
LISTS = ["Costco", "costco", "Bills", "Calls", "today", None]
USERS = ["ann", "bo@example.com", None]


class Counting(Encoder):
    def encode(self, descriptions, lists=None):
        self.embedded += zip(descriptions, lists, strict=True)
        return super().encode(descriptions, lists)

    def take(self):
        embedded, self.embedded = self.embedded, []
        return embedded


@pytest.fixture(scope="module")
def model():
    model = Counting.load(MODELS / "encoder")
    model.embedded = []
    return model


@pytest.fixture
def todos(model):
    model.take()
    return Todos(["Milk", "eggs", "pay rent"], ["Costco", "Costco", "Bills"], ids=[1, 2, "c@x"], model=model)


def answers(todos, users=(None,)):
    tables = [todos.search("milk"), todos.duplicates(0.3), todos.suggest(), todos.group(), todos.predict()]
    for own in (todos.only(user=user) if user else todos for user in users):
        tables += [own.duplicates_of("buy milk", threshold=0.3), own.suggest("rent", lists_only=True)]
    return [table.to_pylist() for table in tables]


def day(number):
    return datetime(2024, 1, 1) + timedelta(number)


def roughly(value):
    return pytest.approx(value, abs=1e-4) if isinstance(value, float) else value


def assert_same(found, expected):
    for rows, wanted in zip(found, expected, strict=True):
        assert rows == [{name: roughly(value) for name, value in row.items()} for row in wanted]


ROW = st.tuples(*map(st.sampled_from, (TEXTS, LISTS, USERS)))
STEP = st.tuples(
    st.sampled_from(["add", "add", "update", "move", "remove"]),
    st.lists(ROW, max_size=4),
    st.randoms(use_true_random=False),
)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(STEP, min_size=3, max_size=6))
def test_changed_to_dos_answer_as_fresh_ones_do(model, steps):
    live, state, created = Todos([], model=model), {}, {}
    for number, (change, rows, random) in enumerate(steps):
        ids = random.sample(list(state), min(len(state), len(rows)))
        ids = [f"{number}.{at}" for at in range(len(rows))] if change == "add" else ids
        texts, names, users = ([row[at] for row in rows[: len(ids)]] for at in range(3))
        if change == "add":
            created |= dict.fromkeys(ids, day(random.randrange(10) * 10 + number))
            live.add(texts, names, ids=ids, users=users, created=map(created.get, ids))
        elif change == "update":
            live.update(ids, texts, names, users=users)
        elif change == "move":
            live.update(ids, lists=names)
            rows = [(state[id][0], name, state[id][2]) for id, name in zip(ids, names, strict=True)]
        else:
            live.remove(ids)
        state |= zip(ids, rows, strict=False)
        state = {id: row for id, row in state.items() if change != "remove" or id not in ids}
        texts, names, users = ([row[at] for row in state.values()] for at in range(3))
        fresh = Todos(
            texts, names, ids=list(state), users=users, created=map(created.get, state), model=model
        )
        asked = sorted(set(filter(None, users))) or [None]
        assert_same(answers(live, asked), answers(fresh, asked))


def test_a_large_owner_adapts_the_weights_seldom_and_files_as_a_fresh_one_does(model, monkeypatch):
    texts, names = zip(*todos_of(read_users(TEST_USERS))[:330], strict=True)
    days, fits, fit = list(map(day, range(330))), [], ranker.Chooser
    monkeypatch.setattr(ranker, "Chooser", lambda *given: fits.append(1) or fit(*given))

    def filed(todos):
        return [todos.suggest("milk", lists_only=True).to_pylist()]

    live = Todos(texts[:320], names[:320], ids=range(320), created=days[:320], model=model)
    for at in range(320, 330):
        live.add([texts[at]], [names[at]], ids=[at])
        found = filed(live)
    assert len(fits) <= 2
    assert_same(found, filed(Todos(texts, names, created=days, model=model)))
    live.remove([0])
    assert_same(filed(live), filed(Todos(texts[1:], names[1:], created=days[1:], model=model)))


@pytest.mark.parametrize("user", [0, 3])
def test_a_typed_to_do_has_the_duplicates_that_it_would_once_added(model, user):
    rows = list(dict.fromkeys(todos_of([read_users(TEST_USERS)[user]])))
    pairs = Todos(*zip(*rows, strict=True), ids=range(len(rows)), model=model).duplicates().to_pylist()
    assert pairs
    for at in {int(pair["other_id"]) for pair in pairs} | {0, 1, 2}:
        others = [other for other in range(len(rows)) if other != at]
        todos = Todos(*zip(*(rows[other] for other in others), strict=True), ids=others, model=model)
        found = {row["id"]: row["confidence"] for row in todos.duplicates_of(*rows[at]).to_pylist()}
        sides = [("id", "other_id"), ("other_id", "id")]
        expected = {pair[b]: pair["confidence"] for pair in pairs for a, b in sides if pair[a] == str(at)}
        assert found == pytest.approx(expected, abs=1e-4)


def test_each_copy_of_a_typed_to_do_is_found(todos):
    todos.add(["milk", "milk"], ["Costco", None], ids=[4, 5])
    found = todos.duplicates_of("MILK ", "costco")
    assert found["id"].to_pylist() == ["1", "4", "5"]
    assert found["confidence"].to_pylist()[:2] == [1, 1]
    assert len(todos.duplicates_of(" ")) == len(todos.duplicates_of("2 eggs")) == 0
    todos.update([4], users=["bo"])
    with pytest.raises(TodoliteError, match="2 users"):
        todos.duplicates_of("milk")


def test_only_what_is_new_is_embedded(todos, model):
    answers(todos)
    first = model.take()
    assert len(first) == len(set(first))
    todos.add(["tap"], ["Home"], ids=[4])
    todos.update([2], lists=["Bills"], done=[True])
    todos.remove(["c@x"])
    answers(todos.only())
    answers(todos)
    new = [("eggs", "bills"), ("home", "inbox"), ("tap", "home"), ("tap", "inbox")]
    assert sorted(model.take()) == sorted(new + 2 * [("milk", "milk")])  # and the query of each search
    assert todos.only(done=True).group()["id"].to_pylist() == ["2"]


def test_what_was_typed_is_forgotten_and_the_to_dos_are_not(todos, model, monkeypatch):
    monkeypatch.setattr(memory, "SPARE", 0)
    todos.suggest("tap", lists_only=True)
    model.take()
    typed = [f"tap {number}" for number in range(20)]
    for text in [*typed, "tap"]:
        todos.suggest(text, lists_only=True)
    assert model.take() == [(text, "inbox") for text in [*typed, "tap"]]


def test_edits_that_each_leave_several_vectors_are_forgotten_too(todos, model, monkeypatch):
    monkeypatch.setattr(memory, "SPARE", 0)
    todos.add(["soap"])
    for number in [*range(12), 0]:
        todos.update([1], [f"tap {number}"], [f"room {number}"])
        model.take()
        todos.search("tap")
        todos.suggest(lists_only=True)
    assert ("tap 0", "room 0") in model.take()


def test_a_user_is_found_by_the_number_that_was_given(todos):
    todos.add(["tap"], users=[7.0])
    assert len(todos.only(user=7.0)) == len(todos.only(user=7)) == 1


def test_lists_only_runs_no_decoder(todos, tmp_path):
    shutil.copytree(MODELS / "encoder", tmp_path / "model", ignore=shutil.ignore_patterns("decoders"))
    bare = Todos(["Milk", "eggs", "pay rent"], ["Costco", "Costco", "Bills"], model=tmp_path / "model")
    whole = todos.suggest("bananas")
    assert bare.suggest("bananas", lists_only=True) == whole.select(whole.column_names[:-3])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda todos: todos.add(["a", "b"], ids=[7, 1]), TodoliteError, "already has the id '1'"),
        (lambda todos: todos.add(["a", "b"], ids=[7, 7]), TodoliteError, "given 2 times"),
        (lambda todos: todos.add(["a", "b"], ["Costco"]), ValueError, "as many"),
        (lambda todos: todos.add("milk"), TypeError, "a column"),
        (lambda todos: todos.update([1, 9], ["a", "b"]), TodoliteError, "No to-do has the id '9'"),
        (lambda todos: todos.update([1, 2], ["a"]), ValueError, "as many"),
        (lambda todos: todos.update([1, 2], ["a", "b" * 10_001]), TodoliteError, "the limit"),
        (lambda todos: todos.update([1], done=["no"]), TypeError, "True or False"),
        (lambda todos: todos.update([1]), TypeError, "nothing to update"),
        (lambda todos: todos.remove([1, 9]), TodoliteError, "No to-do has"),
        (lambda todos: todos.remove([1, 1]), TodoliteError, "given 2 times"),
        (lambda todos: todos.remove(1), TypeError, "list of ids"),
        (lambda todos: todos.remove("12"), TypeError, "list of ids"),
    ],
)
def test_a_failed_call_changes_nothing(todos, call, error, message):
    before = todos.group()
    with pytest.raises(error, match=message):
        call(todos)
    assert todos.group() == before


def test_a_shared_or_missing_id_names_no_to_do(model):
    todos = Todos(["a", "b", "c"], ids=[1, 1, None], model=model)
    with pytest.raises(TodoliteError, match="2 to-dos have"):
        todos.remove([1])
    with pytest.raises(TodoliteError, match="No to-do has"):
        todos.remove([None])


@pytest.mark.parametrize("name", ["encoder", "fast"])
def test_to_dos_can_be_pickled_and_let_their_encoder_go(name):
    encoder = Encoder.load(MODELS / name)
    todos = Todos(["milk", "eggs"], ["Costco", "Costco"], model=encoder)
    expected = answers(todos)
    assert_same(answers(pickle.loads(pickle.dumps(todos))), expected)
    held = weakref.ref(encoder)
    del encoder, todos
    gc.collect()
    assert held() is None


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def files(tmp_path):
    file, vectors = tmp_path / "todos.csv", tmp_path / "vectors.parquet"
    file.write_text("description,list,id\nMilk,Costco,1\n🎂,Costco,2\npay rent,,3\n", "utf-8")
    command("embed", file, "-o", vectors, "--model", MODELS / "encoder")
    return file, vectors


def test_written_vectors_are_reused(files, model):
    file, vectors = files
    todos, fresh = (Todos.read(file, model=model, vectors=each) for each in (vectors, None))
    for each in (todos, fresh):
        each.remove([1])
        each.add(["tap"])
    model.take()
    assert sorted(todos.predict()["row"].to_pylist(), key=str) == [3, 4, None]
    assert model.take() == [("tap", "inbox")]
    assert_same(answers(todos), answers(fresh))


def test_a_command_takes_its_vectors_from_the_file(files):
    file, vectors = files
    search = "search", file, "milk", "--json", "--model", MODELS / "encoder"
    assert command(*search, "--vectors", vectors) == command(*search)
    table = pq.read_table(vectors)
    pq.write_table(table.set_column(2, table.field(2), table["embedding"].take([2, 1, 0])), vectors)
    assert command(*search, "--vectors", vectors) != command(*search)
    assert "goals" not in command("suggest", file, "--lists-only", "--model", MODELS / "fast")


def test_another_models_vectors_are_refused(files):
    file, vectors = files
    for other in (MODELS / "fast", Encoder.load(MODELS / "encoder", precision="int8")):
        with pytest.raises(TodoliteError, match="another model"):
            Todos.read(file, model=other, vectors=vectors)


def with_vectors(table, value):
    return table.set_column(2, table.field(2), pa.array([value] * len(table), table.field(2).type))


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, table: path.unlink(),
        lambda path, table: path.write_bytes(path.read_bytes()[:200]),
        lambda path, table: pq.write_table(table.replace_schema_metadata(), path),
        lambda path, table: pq.write_table(table.drop_columns("list"), path),
        lambda path, table: pq.write_table(
            with_vectors(table, table["embedding"][0].values.to_numpy() * np.nan), path
        ),
    ],
)
def test_an_unusable_file_of_vectors_is_named(files, model, damage):
    _, vectors = files
    damage(vectors, pq.read_table(vectors))
    with pytest.raises(TodoliteError, match=r"vectors\.parquet.*todolite embed"):
        Todos(["milk"], model=model, vectors=vectors)
