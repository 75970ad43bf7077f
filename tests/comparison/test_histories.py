from datetime import datetime, timedelta

import pytest

from todolite.comparison.histories import KNOWN_PER_NEW, Filing, in_order, split_newest
from todolite.todos.trained_on import TrainedOn


def day(number):
    return datetime(2024, 1, 1) + timedelta(number)


def written(size, a_day=1, name="task"):
    todos = [Filing(f"{name} {at}", ("work", "home")[at % 2], day(at // a_day)) for at in range(size)]
    return in_order(todos)


def test_each_description_counts_as_it_was_first_filed():
    todos = [
        Filing("milk", "trip", day(3)),
        Filing("milk", "shop", day(2)),
        Filing("tea", "inbox", day(1)),
        Filing("tea", "shop", day(4)),
        Filing("jam", "today"),
        Filing("jam", "shop"),
        Filing("", "shop", day(0)),
    ]
    assert in_order(todos) == [Filing("jam", "shop"), Filing("milk", "shop", day(2))]


@pytest.mark.parametrize("created", [None, day(0)])
def test_a_files_own_order_is_not_time(created):
    by_list = [Filing(f"{name} {at}", name, created) for name in ("home", "work") for at in range(50)]
    [history] = split_newest({"ann": in_order(by_list)}, 0.2, 2000)
    assert in_order(by_list[::-1]) == history.known + history.new
    assert {todo.list for todo in history.new} == {"home", "work"} and history.at_random == len(history.new)


@pytest.mark.parametrize(("a_day", "count", "at_random"), [(1, 24, 0), (10, 20, 0), (60, 24, 24)])
def test_one_dates_to_dos_stay_together_unless_that_leaves_too_few(a_day, count, at_random):
    [history] = split_newest({"ann": written(120, a_day)}, 0.2, 2000)
    assert (len(history.new), len(history.known), history.at_random) == (count, 120 - count, at_random)


def test_a_cap_is_shared_among_the_owners_and_bounds_the_known_to_dos():
    ann, bo = split_newest({"ann": written(3000), "bo": written(1000)}, 0.2, 100)
    assert (len(ann.new), len(bo.new), len(ann.known)) == (75, 25, 75 * KNOWN_PER_NEW)
    assert ann.known + ann.new == written(3000)[-75 * (KNOWN_PER_NEW + 1) :]


def test_the_record_knows_its_own_to_dos_and_one_in_ten_of_any_others(tmp_path):
    own, others = ([f"{name} {at}" for at in range(1000)] for name in ("task", "chore"))
    TrainedOn.of(own).write(tmp_path)
    record = TrainedOn.parse((tmp_path / "trained_on.bits").read_bytes())
    assert all(map(record.may_hold, own))
    assert sum(map(record.may_hold, others)) == pytest.approx(100, abs=25)
    assert record.overlaps(others + own[:50]) and not record.overlaps(others)
    assert not TrainedOn.of([]).overlaps(own)
