import pytest

from todolite.core.titles import split_prefix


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
