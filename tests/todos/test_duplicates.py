"""The rules, which hold whatever the encoder sees."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.core.normalise import normalise
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.studies.retyping import retyped
from todolite.todos.duplicates.clusters import join_pairs
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.duplicates.find import find_duplicates
from todolite.todos.rows import Row

LONG = " ".join(f"step {word}" for word in "abcdefghijklmnopqrstuvwxyz" * 3)


def pairs(*todos, threshold=0.5, rows=()):
    """An encoder to which all to-dos are the same leaves the answer to the rules."""
    todos = [(normalise(each), "inbox") if isinstance(each, str) else each for each in todos]
    found = find_duplicates(todos, lambda some: [Seen(np.ones(1), {})] * len(some), threshold, rows)
    return {pair[:2] for pair in found}


def row_pairs(*rows, threshold=0.5):
    return pairs(*((row.description, row.list) for row in rows), threshold=threshold, rows=rows)


def outline(*lines):
    """Each space before a description makes it a step of one level deeper."""
    above = {}
    for line in lines:
        depth = len(line) - len(line.lstrip())
        above[depth] = line.strip()
        yield Row(line.strip(), "inbox", parent=above.get(depth - 1))


def written(text, *days, name="inbox"):
    """A negative day is that of a done copy, and True or False is `done` for a copy with no date."""
    for day in days:
        if isinstance(day, bool):
            yield Row(text, name, done=day)
        else:
            yield Row(text, name, done=day < 0, created=datetime(2030, 1, 1) + timedelta(abs(day)))


def clusters(*rows):
    todos = [(row.description, row.list) for row in rows]
    return sorted(map(list, join_pairs([(*pair, 0.9) for pair in row_pairs(*rows)], rows, todos)))


@pytest.mark.parametrize(
    "both",
    [
        "radish | radishes",
        "raspberry | raspberries",
        "zucchini | zuchini",
        "renew the lease | renew teh lease",
        "renew lease | rnew lease",
        "deploy kustomize overlays | deploy kustomzie overlays",
        "Email José | email Jose",
        "smørrebrød | smorrebrod",
        "oil the hinges | I need to oil the hinges",
        "oil the hinges | oil the hinges, ASAP!",
        "oil the hinges | don't forget to oil hinges today",
        "send form 27b | send form 27b by the 15th",
        "pay Lou $2,400 | pay Lou $2400",
        "review PR #91 | review pr91",
        "wireguard setup | set up wireguard",
        "Lisbon flights | flights to Lisbon",
        "phone mum | call mom",
        "pick the twins up | collect twins",
        "lemons 🍋 | lemons",
        "airport check-in | airport check in",
        "tidy src/app.py | need to tidy src/app.py",
        "read chapter 3 | read chapter 3 tomorrow",
        "wax the skis | Feb 3: wax the skis",
        "ring Lou about the van | ring Lou on Friday at 2pm about the van",
        "wax the skis Feb 3 | wax skis by 3rd February",
        f"{LONG} then lock up | {LONG} then lock up asap",
    ],
    ids=lambda both: both[-50:],
)
def test_a_retyped_to_do_is_found(both):
    assert pairs("unrelated", *both.split(" | ")) == {(1, 2)}


@pytest.mark.parametrize(
    "both",
    [
        "chapter 3.1 | chapter 31",
        "unit 4 task 4 | unit 4 task 5",
        "unit 4 task 5 | unit 5 task 4",
        "ship 2.0 | ship 2.0.1",
        "rota 2031-04-04 | rota 2031-04-11",
        "vet 2/11 | vet 21/1",
        "refund £20 | refund $20",
        "set freezer to -5 | set freezer to 5",
        "close OPS-14 | close OPX-14",
        "close OPS-14 | close OPS-41",
        "swim this weekend | swim friday",
        "presenter | presenting",
        "seat 5a | seat 5",
        "fix PROJ-3 | fix PROD-3",
        "open x.org/?id=abcdef | open x.org/?id=abcdeg",
        "try react | try preact",
        "wash my coat | wash her coat",
        "essay part ii | essay part iii",
        "beets | beers",
        "buy batter | buy butter",
        "dress | dressing",
        "pâte | pâté",
        "mint | mincemeat",
        "cream | sour cream",
        "tomato | tomato paste",
        "buy rice | buy rice vinegar",
        "chocolate milk | milk chocolate",
        "plant the roses | water the roses",
        "gift for Ida | gift from Ida",
        "call Ida monday | call Ida friday",
        "pay fee by the 3rd | pay fee by the 9th",
        "allow x > 0 | allow x < 0",
        "has_key | has_no_key",
        "lib/sort.py | lib/sort_on.py",
        "casts/to.rs | casts.rs",
        "rename user_id | rename user_ids",
        "move docs/api | move api/docs",
        "fix the check-in desk | fix the check desk",
        "print the on-call sheet | print the call sheet",
        "edit important-notes.txt | edit notes.txt",
        "wax the skis in 2 days | wax the skis in 2 weeks",
        "wax the skis next month | wax the skis next monday",
        "wax the skis sat 9am | wax the skis sat 4pm",
        "read chapter 3 tomorrow | read chapter 4 tomorrow",
        "buy cable | buy cable 5m",
        "accounts | accounts 2029",
        "vet on 03/12/31 | vet on 12/03/31",
        "convert yaml to toml | toml to yaml conversion",
        "export contacts as vcard | vcard import of contacts",
        "sign the lease copy | scan a copy of the lease",
        "map is slow on tablets | map is slow on phones",
        "labels print twice | labels don't print twice",
        "staff rota - june | july rota for the staff",
        "fix the report | fix the end of year report",
        "tür auf | tür zu",
        "ซื้อไข่ | ซื้อไก่",
        "பால் | பல்",
        "🍋 cake | 🍓 cake",
        f"{LONG} then lock up | {LONG} then give up",
    ],
    ids=lambda both: both[-50:],
)
def test_two_tasks_are_not_paired_at_any_threshold(both):
    assert pairs(*both.split(" | "), threshold=0) == set()


@pytest.mark.parametrize(
    "when",
    [
        "in 3 weeks",
        "in an hour",
        "tonight at 8",
        "Mar 9",
        "9th of March",
        "on the 14th",
        "next Tuesday",
        "next month",
        "Thurs 9:30am",
        "at noon",
        "by the end of the week",
        "this weekend",
        "(due 2031-04-04)",
        "by 12/31",
        "due: Feb 29, 2032",
        "by Friday asap",
        *("within 3 days", "a week from today", "start of next month", "mid March", "by month end"),
        *("over the weekend", "first thing tomorrow", "this coming Friday", "next Mon at 9", "14/03/2031"),
    ],
)
def test_a_day_or_deadline_on_one_side_makes_no_other_task(when):
    assert pairs("wax the skis", f"wax the skis {when}") == {(0, 1)}


@pytest.mark.parametrize("when", ["Sat 10am", "In 5 days", "[Jan 27]", "Tomorrow:"])
def test_a_day_may_come_first(when):
    assert pairs("wax the skis", f"{when} wax the skis") == {(0, 1)}


@pytest.mark.parametrize("name", ["/about", "--with", "`in`", '"for"', "at()"])
def test_a_small_word_counts_where_it_is_written_as_code(name):
    assert pairs(f"remove {name} alias", "remove alias", threshold=0) == set()


def test_a_copy_is_found_in_a_long_log_of_one_task():
    log = [f"load the feed on {day}/3/31" for day in range(1, 29)]
    assert pairs(*log, "need to load the feed on 2/3/31") == {(1, 28)}


def test_a_persons_own_word_is_no_typo():
    assert pairs("restart grafana", "restart grafina") == {(0, 1)}
    others = [f"{verb} {name}" for verb in ("upgrade", "document") for name in ("grafana", "grafina")]
    assert pairs("restart grafana", "restart grafina", *others) == set()


@pytest.mark.parametrize(
    "both",
    [
        "book physio | book physio for the knee",
        "map freezes on zoom | hang when zooming the map",
        "tax rate is wrong | incorrect rate of tax",
        "can't print labels | label printing is broken",
        "schedule the piano tuning | arrange for the piano to be tuned",
        "error when saving drafts | draft saving fails",
    ],
)
def test_a_rewording_needs_a_lower_threshold(both):
    assert (pairs(*both.split(" | ")), pairs(*both.split(" | "), threshold=0.3)) == (set(), {(0, 1)})


def test_a_looser_rewording_needs_closer_vectors():
    def found(other, cosine):
        seen = [Seen(np.array([1.0, 0]), {}), Seen(np.array([cosine, (1 - cosine**2) ** 0.5]), {})]
        return any(find_duplicates([("tax rate is wrong", "inbox"), (other, "inbox")], lambda _: seen, 0.3))

    assert found("incorrect rate of tax", 0.8)
    assert [found("incorrect rate of sales tax", cosine) for cosine in (0.8, 0.98)] == [False, True]


def test_a_task_is_another_one_on_another_subjects_list():
    assert pairs(("book hotel", "oslo"), ("book hotel", "lima")) == set()
    assert pairs(("stamps", "to buy"), ("buy stamps", "wedding")) == {(0, 1)}


def test_a_list_can_supply_a_word_but_not_replace_one():
    assert pairs(("fix tap", "kitchen"), "fix kitchen tap") == {(0, 1)}
    assert pairs(("wool hats", "hats and socks"), ("wool socks", "hats and socks"), threshold=0) == set()


def test_occurrences_are_no_pair_but_a_stray_copy_is():
    stray, marked = Row("bins", "inbox"), Row("bins", "inbox", recurring=True)
    assert row_pairs(marked, marked, marked._replace(description="the bins")) == set()
    assert row_pairs(stray, marked, marked) == {(0, 1)}


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ((-1, -31, 61), set()),
        ((61, -1, -31), set()),
        ((-1, 2), set()),
        ((True, True, 61), set()),  # only what is open has a date
        ((-1, 31, -61, 91), set()),  # one month was skipped
        ((True, True, False), set()),
        ((1, 8, 15, 22, 29), set()),  # the file does not say what is done
        ((-1, -31, 61, 63), {(2, 3)}),
        ((True, False, True, False), {(1, 3)}),
        ((-1, 1), {(0, 1)}),
        ((1, 40), {(0, 1)}),
        ((1, -5), {(0, 1)}),
    ],
    ids=str,
)
def test_a_task_that_is_done_and_written_anew_is_no_duplicate(days, expected):
    assert row_pairs(*written("read the meter", *days)) == expected


def test_a_series_may_change_its_wording_or_its_list():
    assert row_pairs(*written("read the meter", -1), *written("read meter", 31)) == set()
    months = (written("read the meter", name != "may", name=name) for name in ("march", "april", "may"))
    assert row_pairs(*(row for month in months for row in month)) == set()


def test_copies_that_were_left_open_are_duplicates_however_far_apart():
    assert row_pairs(*written("sell the piano", 1, 40, 90), *written("eggs", -1)) == {(0, 1), (0, 2)}


def test_steps_are_duplicates_only_under_one_parent():
    rows = [*outline("hall", " sand", " prime", " the sand", "porch", " sand", " the prime", "sand")]
    assert row_pairs(*rows, threshold=0) == {(1, 3)}


def test_parents_of_one_name_are_told_apart():
    rows = [*outline("hall", " walls", "  sand", "porch", " walls", "  sand")]
    assert row_pairs(*rows) == row_pairs(*sorted(rows)) == set()


def test_steps_that_follow_all_their_namesake_parents_are_not_taken_for_siblings():
    rows = [Row("release", "inbox", id=str(number)) for number in (1, 2)]
    rows += [Row("tag it", "inbox", id=str(number), parent="release") for number in (3, 4)]
    assert row_pairs(*rows) == {(0, 1)}
    assert clusters(*rows) == []


def test_a_cluster_never_drops_a_to_do_with_steps_of_its_own():
    assert clusters(*outline("paint", "paint", " sand")) == [[1, 0]]
    assert clusters(*outline("paint", " sand", "paint", " prime")) == []


def test_a_cluster_holds_one_occurrence_and_one_parents_steps():
    assert clusters(*written("read the meter", -1, -1, 31, 31)) == [[0, 1], [2, 3]]
    assert clusters(*outline("hall", " sand", " sand", "porch", " sand", " sand")) == [[1, 2], [4, 5]]


def test_most_retyped_to_dos_are_found():
    todos = list(dict.fromkeys(todos_of(read_users(VALIDATION_USERS[:2]))))
    originals, copies = zip(*retyped(todos, 150), strict=True)
    found = pairs(*todos, *copies)
    assert np.mean([(at, copy) in found for copy, at in enumerate(originals, len(todos))]) > 0.9


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from([*"a1-:🥛é(", "need to", "asap", "buy", "by", "up", "today"])).map(" ".join)
    )
)
def test_any_texts_give_ordered_pairs(texts):
    assert all(first < second and texts[first] for first, second in pairs(*texts, threshold=0))


def test_a_cluster_keeps_the_best_wording_and_is_no_chain():
    texts = [
        "bike",
        "sell bike",
        "buy bike",
        "renew pasport",
        "renew passport",
        "renew passport",
        "renew passport",
    ]
    rows = [Row(text, "inbox", done=at == 4) for at, text in enumerate(texts)]
    assert clusters(*rows) == [[1, 0], [5, 3, 4, 6]]


def test_a_vague_to_do_does_not_swallow_those_of_other_days():
    assert clusters(*outline("swim", "swim monday", "swim friday")) == [[1, 0]]
