from collections import Counter
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from todolite.corpus.selection import FILINGS_SCHEMA
from todolite.labels.lists.labelling import MAX_LIST, list_labels
from todolite.params import ListParams
from todolite.store import Store, as_tables

KEPT = [("ann", "milk", "shop", "corpus"), ("ann", "fix the tap", "home", "corpus")]


def label(filings, held_out=(), benchmarks=(), sources=("corpus",), **settings):
    (store := Store()).fill("filings", as_tables(filings, FILINGS_SCHEMA))
    store.add(held_out=pa.table({"description": pa.array(held_out, pa.string())}))
    tables, dropped = list_labels(store, ListParams(sources=list(sources), **settings), benchmarks)
    return [tuple(row.values()) for row in pa.concat_tables(tables).to_pylist()], +dropped


def test_each_dropped_row_is_counted_under_its_reason():
    dropped = [
        ("ann", "tea", "shop", "starter"),
        ("ann", "set aside", "shop", "corpus"),
        ("bo", "set aside", "home", "corpus"),
        ("ann", "in a benchmark", "shop", "corpus"),
        *(("ann", "call mom", name, "corpus") for name in ("inbox", "today", "doing", "done")),
        ("bo", "milk", "today", "corpus"),
        ("bo", "tea", "shop", "corpus"),  # all that is left of Bo's lists, so nothing tells it from another
    ]
    rows, counts = label(KEPT + dropped, ["set aside"], {"in a benchmark"})
    assert sorted(rows) == sorted(KEPT)
    assert counts == {"source_off": 1, "held_out": 3, "catch_all": 5, "only_list": 1}


def test_a_long_list_is_cut_for_its_own_owner_alone():
    long = [("", f"item {at}", "shop", "corpus") for at in range(MAX_LIST + 7)]
    filings = [*long, ("", "mow", "garden", "corpus"), *KEPT]
    rows, dropped = label(filings)
    assert Counter(row[0] for row in rows if row[2] == "shop") == {"": MAX_LIST, "ann": 1}
    assert dropped == {"long_list": 7}
    assert label(filings[::-1])[0] == rows


def test_with_no_source_there_are_no_labels():
    assert label(KEPT, sources=[]) == ([], {"source_off": 2})


def test_the_starters_rows_add_up_and_each_owner_and_list_is_in_one_piece():
    rows, dropped = label(KEPT, sources=["corpus", "starter"])
    assert Counter(row[3] for row in rows)["corpus"] == 2
    for key in (itemgetter(3, 0), itemgetter(3, 0, 2)):
        assert len([*groupby(rows, key)]) == len(set(map(key, rows))) > 50
    few, cut = label(KEPT, sources=["corpus", "starter"], max_starter=100)
    assert 2 < len(few) <= 102
    assert len(few) + cut.total() == len(rows) + dropped.total()
