import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.core.titles import in_base_form, past_prefix, split_prefix


@pytest.mark.parametrize(
    ("title", "prefix", "rest"),
    [
        ("atlas hr: fix login bug", "atlas hr", "fix login bug"),
        ("atlas hr : fix login bug", "atlas hr", "fix login bug"),
        ("atlas:fix login bug", "atlas", "fix login bug"),
        ("atlas - invoices - add totals", "atlas", "invoices - add totals"),
        ("atlas -- add totals", "atlas", "add totals"),
        ("atlas- add totals", "atlas", "add totals"),
        ("[atlas] - add totals", "atlas", "add totals"),
        ("atl-12: add totals", "atl", "add totals"),
        ("3d printer | level the bed", "3d printer", "level the bed"),
    ],
)
def test_a_prefix_is_split_off(title, prefix, rest):
    assert split_prefix(title) == (prefix, rest)


@pytest.mark.parametrize(
    "title",
    [
        "",
        "call mum at 10:30",
        "read https://example.org",
        "re-format the disk",
        "pre- and post-checks",
        "use std::vector",
        "groceries:",
        "[atlas]",
    ],
)
def test_other_punctuation_makes_no_prefix(title):
    assert split_prefix(title) == ("", title)


@pytest.mark.parametrize(
    ("title", "task"),
    [
        ("atlas hr: fix login bug", "fix login bug"),
        ("atl-12 [web] fix login bug", "fix login bug"),
        ("book store: add a cart", "add a cart"),
        ("search box: slow results", "slow results"),
        ("connect app: login page", "login page"),
        ("update app: new icon", "update app: new icon"),
        ("call al - the rent", "call al - the rent"),
        ("fix login - see notes", "fix login - see notes"),
        ("passport - renew", "renew passport"),
        ("buy: milk", "buy milk"),
        ("dentist - tuesday", "dentist - tuesday"),
    ],
)
def test_the_task_starts_past_the_names(title, task):
    assert past_prefix(title) == task


@pytest.mark.parametrize(
    ("task", "command"),
    [
        ("fixing login bug", "fix login bug"),
        ("added dark mode", "add dark mode"),
        ("setting up the printer", "set up the printer"),
        ("looking into slow builds", "look into slow builds"),
        ("testing and fixing the export", "test and fix the export"),
        ("baking soda", None),
        ("cleaning spray for the oven", None),
        ("building permit", None),
        ("dried thyme", None),
        ("saving a draft causes a crash", None),
    ],
)
def test_an_inflected_verb_is_put_in_its_base_form(task, command):
    assert in_base_form(task) == command


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["fix", "fixing", "of", "and", "x:", ":", "-", "/", ".", "[a]", "re-", "to"]),
        min_size=1,
    )
)
def test_any_title_has_a_task(words):
    task = past_prefix(" ".join(words))
    assert task.strip() and in_base_form(task) != ""
