from datetime import datetime

import pyarrow as pa

from todolite.corpus.ingest import ingest
from todolite.corpus.selection import filings, select_todos
from todolite.params import IngestParams
from todolite.readers.todo import Todo
from todolite.store import Store


def filed(sources, benchmarks=(), columns=("user", "description", "list", "source"), **settings):
    store, params = Store(), IngestParams(**settings)
    ingest(store, sources.items(), params.max_words, params.datasets)
    store.add(todos=pa.concat_tables(select_todos(store, params, benchmarks)[0]))
    table = pa.concat_tables(filings(store, params)).select(columns)
    return [tuple(row.values()) for row in table.to_pylist()]


def test_files_with_no_user_column_have_one_owner():
    sources = {"a.csv": [Todo(1, "Milk", "Shop"), Todo(2, "123")], "b.csv": [Todo(1, "call bo")]}
    assert filed(sources) == [("", "call bo", "inbox", "corpus"), ("", "milk", "shop", "corpus")]


def test_an_owner_files_a_to_do_once_whatever_the_file_or_the_case():
    sources = {
        name: [Todo(1, "milk", "shop", user=name), Todo(2, "tea", user="Cy")] for name in ("Ann", "ann")
    }
    assert filed(sources) == [("ann", "milk", "shop", "corpus"), ("cy", "tea", "inbox", "corpus")]


def test_of_the_starter_only_rows_with_an_owner_are_filings():
    starter = [Todo(1, "milk", "shop", user="ann"), Todo(2, "tea", "shop")]
    assert filed({"a.csv": [Todo(1, "milk", "shop", user="ann")], "starter": starter}) == [
        ("ann", "milk", "shop", "corpus"),
        ("ann", "milk", "shop", "starter"),
    ]


def test_the_privacy_filter_drops_rare_rows_and_numbers_the_owners():
    own = [Todo(1, "milk", "shop", user=name) for name in ("ann", "bo")]
    own += [Todo(2, "milk", "secret list", user="ann"), Todo(3, "tea", "shop", user="cy")]
    # The starter's "tea" keeps that to-do in the corpus, but must not give away that Cy wrote it.
    assert filed({"a.csv": own, "starter": [Todo(1, "tea", "shop", user="ann")]}, min_users=2) == [
        ("ann", "tea", "shop", "starter"),
        ("user-1", "milk", "shop", "corpus"),
        ("user-2", "milk", "shop", "corpus"),
    ]


def test_only_sampled_to_dos_outside_the_benchmarks_are_filed():
    own = [Todo(1, f"item {at}", "shop", user=name) for at in range(10) for name in ("ann", "bo")]
    assert len(filed({"a.csv": own}, ["item 0"])) == 18
    sampled = filed({"a.csv": own}, sample=3)
    assert (len(sampled), len({row[1] for row in sampled})) == (6, 3)


def dated(user, **days):
    return [Todo(1, text, user=user, created=day and datetime(2024, 3, day)) for text, day in days.items()]


def test_order_is_the_rank_of_an_owners_distinct_times_whatever_the_files_order():
    own = dated("ann", tea=20, milk=5, eggs=5, jam=None) + dated("ann", milk=25) + dated("bo", tea=28)
    assert filed({"a.csv": own}, columns=["description", "order", "created"]) == [
        ("eggs", 1, datetime(2024, 3, 5)),
        ("jam", None, None),
        ("milk", 1, datetime(2024, 3, 5)),
        ("tea", 2, datetime(2024, 3, 20)),
        ("tea", 1, datetime(2024, 3, 28)),
    ]


def test_the_privacy_filter_keeps_the_order_of_what_passes_and_no_time():
    own = dated("ann", milk=5, secret=6, tea=20) + dated("bo", milk=9, tea=8)
    rows = filed({"a.csv": own}, columns=["description", "order", "created"], min_users=2)
    assert sorted(rows) == [("milk", 1, None), ("milk", 2, None), ("tea", 1, None), ("tea", 2, None)]
