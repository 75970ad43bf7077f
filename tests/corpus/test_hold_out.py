from collections import Counter
from datetime import datetime, timedelta

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.corpus.hold_out import MAX_LOSS, held_out_rows
from todolite.corpus.selection import FILINGS_SCHEMA
from todolite.evaluation.owners import SEEN, UNSEEN, history_groups, owner_groups
from todolite.params import EvaluateParams
from todolite.readers.dates import read_dates
from todolite.store import Store, as_tables

LISTS = ["work", "home", "garden", "shop"]


def owner(user, size, lists=LISTS, source="corpus", wording=None, a_day=None):
    """With `a_day`, so many to-dos were written on each day."""
    rows = [(user, f"{wording or user} task {at}", lists[at % len(lists)], source) for at in range(size)]
    return [(*row, *on_day(a_day and 1 + at // a_day)) for at, row in enumerate(rows)]


def on_day(order):
    return order, order and datetime(2020, 1, 1) + timedelta(order)


def crowd(owners, size=40, **options):
    return [row for at in range(owners) for row in owner(f"owner {at}", size, **options)]


def split(filings, tables=(), groups=history_groups, **settings):
    """The held-out rows, and the owners that `evaluate` makes of them."""
    (store := Store()).fill("filings", as_tables(filings, FILINGS_SCHEMA))
    held_out = pa.concat_tables(
        held_out_rows(store, params := EvaluateParams(tables=list(tables), **settings))
    )
    (store := Store()).fill("filings", as_tables(filings, FILINGS_SCHEMA))
    store.add(held_out=held_out)
    return held_out.to_pylist(), groups(store, params)


@pytest.mark.parametrize("user", ["ann", ""])
def test_one_person_with_200_to_dos_can_be_measured(user):
    rows, groups = split(owner(user, 200))
    [measured] = groups.pop(SEEN)
    assert (len(rows), measured.owner, len(measured.new), len(measured.known)) == (40, user, 40, 160)
    assert groups == {}


def test_a_long_order_with_no_times_stays_within_the_years_that_suggest_reads():
    _, groups = split([(*row[:4], 5_000_000 + row[4], None) for row in owner("ann", 200, a_day=1)])
    times = [todo.created for todo in groups[SEEN][0].new]
    assert read_dates(times, "created") == times and len(set(times)) == 40


@pytest.mark.parametrize("has_times", [True, False], ids=["times", "order alone"])
def test_each_owners_newest_to_dos_are_held_out_in_whole_days(has_times):
    filings = owner("ann", 200, a_day=1) + owner("bo", 100, a_day=7)
    rows, groups = split(filings if has_times else [(*row[:5], None) for row in filings])
    newest = filings[160:200] + filings[-16:]
    assert {(row["description"], row["order"]) for row in rows} == {(row[1], row[4]) for row in newest}
    ann, bo = groups[SEEN]
    assert [todo.description for todo in ann.known + ann.new] == [row[1] for row in filings[:200]]
    assert ann.at_random == bo.at_random == 0
    assert (ann.new[-1].created == filings[199][5]) == has_times


def test_a_to_do_on_a_new_list_is_new_and_one_that_was_written_before_is_not():
    late = [("ann", text, "holiday", "corpus", *on_day(300)) for text in ("book the ferry", "ann task 0")]
    rows, groups = split(owner("ann", 200, a_day=1) + late)
    assert [row["description"] for row in rows if row["list"] == "holiday"] == ["book the ferry"]
    assert groups[SEEN][0].known[0][:2] == ("ann task 0", "work")


def test_a_corpus_of_one_date_is_split_at_random():
    [ann] = split(owner("ann", 200, a_day=200))[1][SEEN]
    assert len(ann.new) == ann.at_random == 40


def test_only_the_undated_part_of_a_hold_out_counts_as_random():
    [ann] = split(owner("ann", 190) + owner("ann", 10, wording="later", a_day=1))[1][SEEN]
    assert (len(ann.new), ann.at_random) == (40, 30)


def test_the_studies_get_the_same_owners_for_the_list_measures():
    groups = split(crowd(60, 50), groups=lambda store, _: owner_groups(store, []))[1]
    assert {(len(each.new), len(each.known)) for each in groups[UNSEEN]} == {(50, 0)}
    assert {len(each.new) + len(each.known) for each in groups[SEEN]} == {50}


def test_lists_with_nothing_held_out_still_compete():
    rows, groups = split(crowd(10, lists=[f"client {at}" for at in range(8)]))
    assert len(rows) == 80
    assert [(len(each.new), len(each.known)) for each in groups[SEEN]] == [(8, 32)] * 10


def test_a_table_is_scored_only_on_what_was_not_trained_on(tmp_path, caplog):
    lines = [",".join(row[:3]) for row in owner("ann", 300)]
    (file := tmp_path / "newer.csv").write_text("\n".join(["user,description,list", *lines]))
    [ann] = split(owner("ann", 200), [str(file)])[1][str(file)]
    held_out = {row["description"] for row in split(owner("ann", 200))[0]}
    untrained = held_out | {row[1] for row in owner("ann", 300)[200:]}
    assert ann.scored == [todo for todo in ann.new if todo.description in untrained] != ann.new
    assert f"{120 - len(ann.scored)} of the newest to-dos are not scored" in caplog.text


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
        owner("ann", 200, ["work"]),
        owner("ann", 200, ["today", "doing", "done", "inbox", "work"]),
    ],
    ids=["no filings", "few to-dos", "one list", "workflow columns"],
)
def test_what_cannot_be_measured_stays_in_training(filings):
    assert split(filings) == ([], {})


def test_the_starter_stands_in_only_where_there_is_no_corpus():
    starter = owner("ann", 100, source="starter", wording="invented")
    assert {row["source"] for row in split(starter)[0]} == {"starter"}
    assert split(starter + owner("ann", 5))[0] == []
    [ann] = split(starter + owner("ann", 100))[1][SEEN]
    assert not any(text.startswith("invented") for text, *_ in ann.new + ann.known)


def test_owners_go_unseen_only_where_there_are_enough():
    assert set(split(crowd(10))[1]) == {SEEN}
    rows, groups = split(crowd(60, 50, lists=[*LISTS, "inbox"]))
    unseen = Counter(row["user"] for row in rows if not row["seen"])
    assert set(unseen.values()) == {50}, "even their inbox is held out"
    assert len(unseen) >= 2
    assert {each.owner: (len(each.new), len(each.known)) for each in groups[UNSEEN]} == dict.fromkeys(
        unseen, (16, 24)
    )
    assert unseen.keys().isdisjoint(each.owner for each in groups[SEEN])
    assert len(rows) == pytest.approx(0.2 * 60 * 40, rel=0.1)


def test_owners_who_all_write_the_same_to_dos_leave_most_to_train_on():
    rows, groups = split(crowd(60, 50, wording="the same"))
    assert (len({row["description"] for row in rows}), set(groups)) == (10, {SEEN})


def test_owners_who_write_the_same_to_dos_in_different_orders_do_too():
    filings = [
        (f"owner {shift}", f"task {at}", LISTS[at % 4], "corpus", *on_day(1 + (at + shift) % 50))
        for shift in range(50)
        for at in range(50)
    ]
    assert 10 <= len({row["description"] for row in split(filings)[0]}) <= 10 * MAX_LOSS


def test_a_giant_owner_is_measured_on_a_bounded_part():
    filings = owner("", 8000, [f"client {at}" for at in range(100)], a_day=1)
    [giant] = split(filings, max_held_out=100)[1][SEEN]
    assert [todo.description for todo in giant.known + giant.new] == [row[1] for row in filings[-600:]]
    assert len(giant.new) == 100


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
    days=st.sampled_from([0, 3, 100]),
    random=st.randoms(use_true_random=True),
)
def test_no_description_is_on_both_sides(sizes, vocabulary, share, cap, days, random):
    filed = {
        (f"owner {at}", f"task {random.randrange(vocabulary)}", random.choice([*LISTS, "today"]), "corpus")
        for at, size in enumerate(sizes)
        for _ in range(size)
    }
    filings = [(*row, *on_day(random.choice([None, *range(1, days + 1)]))) for row in sorted(filed)]
    rows, groups = split(filings, hold_out=share, max_held_out=cap)
    assert len(rows) <= min(cap, share * len(filings) + 1)
    assert {tuple(row.values())[:4] for row in rows} <= filed
    held_out = {row["description"] for row in rows}
    for each in (each for histories in groups.values() for each in histories):
        known, new = ({todo.description for todo in part} for part in (each.known, each.new))
        assert known and held_out >= new and known.isdisjoint(new)
        times = [todo.created or datetime.min for todo in each.known + each.new]
        assert times == sorted(times)
