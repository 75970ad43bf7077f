from collections import Counter
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from todolite.corpus.selection import FILINGS_SCHEMA, LISTS_SCHEMA
from todolite.labels.lists.labelling import MAX_LIST, list_labels
from todolite.params import ListParams
from todolite.store import Store, as_tables

KEPT = [("ann", "milk", "shop", "corpus"), ("ann", "fix the tap", "home", "corpus")]


def table(rows, schema):
    """The columns that a row lacks are null."""
    return as_tables([(*row, None, None)[: len(schema)] for row in rows], schema)


def label(filings, held_out=(), benchmarks=(), sources=("corpus",), **settings):
    (store := Store()).fill("filings", table(filings, FILINGS_SCHEMA))
    store.fill("held_out", table(held_out, LISTS_SCHEMA))
    tables, dropped = list_labels(store, ListParams(sources=list(sources), **settings), benchmarks)
    return [tuple(row.values())[:4] for row in pa.concat_tables(tables).to_pylist()], +dropped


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
    rows, counts = label(KEPT + dropped, [("ann", "set aside", "shop", "corpus")], {"in a benchmark"})
    assert sorted(rows) == sorted(KEPT)
    assert counts == {"source_off": 1, "held_out": 3, "catch_all": 5, "only_list": 1}


def test_a_long_list_is_cut_for_its_own_owner_alone():
    long = [("", f"item {at}", "shop", "corpus") for at in range(MAX_LIST + 7)]
    filings = [*long, ("", "mow", "garden", "corpus"), *KEPT]
    rows, dropped = label(filings)
    assert Counter(row[0] for row in rows if row[2] == "shop") == {"": MAX_LIST, "ann": 1}
    assert dropped == {"long_list": 7}
    assert label(filings[::-1])[0] == rows


def test_a_long_list_keeps_its_newest_to_dos():
    long = [("ann", f"item {at}", "shop", "corpus", at + 1) for at in range(MAX_LIST + 7)]
    kept = {row[1] for row in label([*long, KEPT[1]])[0]}
    assert {row[1] for row in long} - kept == {f"item {at}" for at in range(7)}


def test_nothing_that_an_owner_filed_after_their_hold_out_began_is_a_label():
    held_out, again = ("ann", "tea", "trip", "corpus", 3), ("ann", "milk", "trip", "corpus", 4)
    rows, dropped = label([(*KEPT[0], 1), (*KEPT[1], 2), held_out, again], [held_out])
    assert (sorted(rows), dropped) == (sorted(KEPT), {"held_out": 1, "after_held_out": 1})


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
