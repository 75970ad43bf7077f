from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.corpus.hold_out import MAX_LISTS, held_out_rows
from todolite.corpus.selection import FILINGS_SCHEMA
from todolite.evaluation.owners import SEEN, UNSEEN, owner_groups
from todolite.params import EvaluateParams
from todolite.store import Store, as_tables

LISTS = ["work", "home", "garden", "shop"]


def owner(user, size, lists=LISTS, source="corpus", wording=None):
    return [(user, f"{wording or user} task {at}", lists[at % len(lists)], source) for at in range(size)]


def crowd(owners, size=40, **options):
    return [row for at in range(owners) for row in owner(f"owner {at}", size, **options)]


def split(filings, tables=(), **settings):
    """The held-out rows, and the owners that `evaluate` makes of them."""
    (store := Store()).fill("filings", as_tables(filings, FILINGS_SCHEMA))
    held_out = pa.concat_tables(held_out_rows(store, EvaluateParams(**{"hold_out": 0.2} | settings)))
    (store := Store()).fill("filings", as_tables(filings, FILINGS_SCHEMA))
    store.add(held_out=held_out)
    return held_out.to_pylist(), owner_groups(store, tables)


@pytest.mark.parametrize("user", ["ann", ""])
def test_one_person_with_200_to_dos_can_be_measured(user):
    rows, groups = split(owner(user, 200))
    [measured] = groups.pop(SEEN)
    assert (len(rows), measured.name, len(measured.new), len(measured.known)) == (40, user, 40, 160)
    assert groups == {}


def test_lists_with_nothing_held_out_still_compete():
    rows, groups = split(crowd(10, lists=[f"client {at}" for at in range(8)]))
    assert len(rows) == 80
    assert [(len(each.new), len(each.known)) for each in groups[SEEN]] == [(8, 32)] * 10


def test_a_table_is_scored_only_on_what_was_not_trained_on(tmp_path, caplog):
    lines = [",".join(row[:3]) for row in owner("ann", 300)]
    (file := tmp_path / "newer.csv").write_text("\n".join(["user,description,list", *lines]))
    [ann] = split(owner("ann", 200), [str(file)])[1][str(file)]
    assert len(ann.new) == 140
    assert "160 descriptions are not scored" in caplog.text


def test_each_owner_gives_the_same_share():
    rows, _ = split(owner("ann", 200) + owner("bo", 50), hold_out=0.3)
    assert Counter(row["user"] for row in rows) == {"ann": 60, "bo": 15}


@pytest.mark.parametrize("filings", [owner("", 3000), crowd(75)], ids=["one owner", "many"])
def test_the_cap_holds(filings):
    assert len(split(filings, max_held_out=300)[0]) == 300


def test_a_share_of_0_holds_out_nothing():
    assert split(crowd(50), hold_out=0.0) == ([], {})


@pytest.mark.parametrize(
    "filings",
    [
        [],
        owner("ann", 29),
        owner("ann", 200, ["work", "home"]),
        owner("ann", 200, ["today", "doing", "done", "inbox", "work"]),
        owner("ann", 200, [f"client {at}" for at in range(100)]),
    ],
    ids=["no filings", "few to-dos", "few lists", "workflow columns", "short lists"],
)
def test_what_cannot_be_measured_stays_in_training(filings):
    assert split(filings) == ([], {})


def test_the_starter_stands_in_only_where_there_is_no_corpus():
    starter = owner("ann", 100, source="starter", wording="invented")
    assert {row["source"] for row in split(starter)[0]} == {"starter"}
    assert split(starter + owner("ann", 5))[0] == []
    [ann] = split(starter + owner("ann", 100))[1][SEEN]
    assert not any(text.startswith("invented") for text, _ in ann.new + ann.known)


def test_owners_go_unseen_only_where_there_are_enough():
    assert set(split(crowd(10))[1]) == {SEEN}
    rows, groups = split(crowd(60, 50, lists=[*LISTS, "inbox"]))
    unseen = Counter(row["user"] for row in rows if not row["seen"])
    assert set(unseen.values()) == {50}, "even their inbox is held out"
    assert len(unseen) >= 2
    assert {each.name: (len(each.new), each.known) for each in groups[UNSEEN]} == dict.fromkeys(
        unseen, (40, [])
    )
    assert unseen.keys().isdisjoint(each.name for each in groups[SEEN])
    assert len(rows) == pytest.approx(0.2 * 60 * 40, rel=0.1)


def test_owners_who_all_write_the_same_to_dos_leave_most_to_train_on():
    rows, groups = split(crowd(60, 50, wording="the same"))
    assert (len({row["description"] for row in rows}), set(groups)) == (10, {SEEN})


def test_a_giant_owner_is_measured_on_a_bounded_part():
    filings = owner("", 8000, [f"client {at}" for at in range(2 * MAX_LISTS)])
    [giant] = split(filings, max_held_out=100)[1][SEEN]
    assert len({name for _, name in giant.known}) <= MAX_LISTS
    assert (len(giant.new), len(giant.known)) == (100, 1000)


def test_only_the_seed_changes_the_choice(monkeypatch):
    first = split(filings := crowd(40))
    assert split(filings, seed=1)[0] != first[0]
    monkeypatch.setattr("todolite.store.CHUNK", 100)
    assert split(filings[::-1]) == first


@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    sizes=st.lists(st.integers(20, 90), min_size=1, max_size=40),
    vocabulary=st.sampled_from([50, 500, 10**6]),
    share=st.sampled_from([0.05, 0.2, 0.5, 0.99]),
    cap=st.sampled_from([1, 50, 2000]),
    random=st.randoms(use_true_random=True),
)
def test_no_description_is_on_both_sides(sizes, vocabulary, share, cap, random):
    filings = {
        (f"owner {at}", f"task {random.randrange(vocabulary)}", random.choice([*LISTS, "today"]), "corpus")
        for at, size in enumerate(sizes)
        for _ in range(size)
    }
    rows, groups = split(sorted(filings), hold_out=share, max_held_out=cap)
    assert len(rows) <= min(cap, share * len(filings) + 1)
    assert {tuple(row.values())[:4] for row in rows} <= filings
    held_out = {row["description"] for row in rows}
    for group, owners in groups.items():
        for each in owners:
            assert held_out >= dict(each.new).keys()
            assert held_out.isdisjoint(dict(each.known))
            assert bool(each.known) == (group == SEEN)
