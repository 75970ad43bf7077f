import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.syntax.parse.analysis import analyse
from todolite.syntax.parse.dependencies import parse_dependencies


def arguments(row):
    return row["verb"], row["object"], row["preposition"]


def test_the_parse_follows_the_tags():
    assert arguments(analyse(["book", "flight"], ["VB", "NN"])) == ("book", "flight", None)
    assert arguments(analyse(["book", "flight"], ["NN", "NN"])) == (None, None, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("email zorina", ("email", "zorina", None)),
        ("water plants", ("water", "plants", None)),
        ("water bill receipt", (None, None, None)),
        ("phone charger", (None, None, None)),
        ("list of names", (None, None, None)),
        ("things to buy", (None, None, None)),
        ("milk", (None, None, None)),
        ("pick up the dry cleaning", ("pick up", "dry cleaning", None)),
        ("drop kids off at school", ("drop off", "kids", "at")),
        ("put soup in freezer", ("put", "soup", "in")),
        ("paint back door", ("paint", "back door", None)),
        ("look into loans", ("look", None, "into")),
        ("tuesday call bank", ("call", "bank", None)),
        ("car: change oil", ("change", "oil", None)),
        ("notarize deed", ("notarize", "deed", None)),
    ],
)
def test_main_verbs_and_their_arguments(parse, text, expected):
    assert arguments(parse([text]).to_pylist()[0]) == expected


def test_the_lexicon_can_be_switched_off(parse):
    [row] = parse(["water plants"], imperatives=False).to_pylist()
    assert (row["tags"], row["source"]) == (row["tags_before"], "tagger")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["VB", "NN", "JJ", "DT", "PRP$", "IN", "TO", "RP", "RB", "CC", ",", ":"]),
        min_size=1,
        max_size=8,
    )
)
def test_any_tags_give_one_tree(tags):
    tree = parse_dependencies(["word"] * len(tags), tags)
    assert tree.labels.count("ROOT") == 1
    for at in range(len(tags)):
        for _ in tags:
            at = tree.heads[at]
        assert at == tree.labels.index("ROOT")
