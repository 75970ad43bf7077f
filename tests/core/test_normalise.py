import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.core.normalise import normalise, normalise_list


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("buy 2% milk & eggs", "buy 2% milk & eggs"),
        ("  Buy\tMILK\r\nnow\u00a0", "buy milk now"),
        ("Mum\u2019s \u201ccake\u201d", 'mum\'s "cake"'),
        ("\ufeffmi\u200blk\x07", "milk"),
        ("\uff26\uff29\uff38 \ufb01le", "fix file"),
        ("cafe\u200b\u0301", "café"),
    ],
)
def test_normalise(text, expected):
    assert normalise(text) == expected


@settings(derandomize=True, database=None, deadline=None)
@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


@pytest.mark.parametrize("name", [None, "", " \u200b", "Default  List", "Inbox"])
def test_no_list_is_the_inbox(name):
    assert normalise_list(name) == "inbox"
