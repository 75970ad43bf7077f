import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from todolite.core.drops import Drops
from todolite.corpus.barred import Barred
from todolite.corpus.selection import TODOS_SCHEMA
from todolite.labels.completions.complete import Completer
from todolite.labels.completions.templates import Templates
from todolite.model.pretrained import FrozenEncoder
from todolite.params import CompletionParams
from todolite.store import Store

PAPER = {"sources": ["superstring", "template"], "require_verb": False}


@pytest.fixture(scope="module")
def complete(parse, minilm):
    embed = FrozenEncoder(minilm, 16).embed

    def complete(description, list_name, corpus=(), held_out=(), **params):
        rows = [{"description": text, "list": "inbox", "count": 1} for text in corpus]
        (store := Store()).add(
            todos=pa.Table.from_pylist(rows, TODOS_SCHEMA),
            parsed=parse([description, *corpus]),
            held_out=pa.table({"description": pa.array(held_out, pa.string())}),
        )
        completer = Completer(
            store, CompletionParams(**params), embed, Barred(store).filter("todos", Drops())
        )
        return completer.complete([(description, list_name)])[0].to_pylist()

    return complete


@pytest.mark.parametrize("params", [PAPER, {}], ids=["paper", "default"])
@pytest.mark.parametrize(
    ("description", "list_name", "expected"),
    [
        # Table 1
        ("milk", "groceries", "buy milk"),
        ("buy milk", "things to do", "buy milk"),
        ("eggs", "costco", "buy eggs at costco"),
        ("chris", "today", "call chris today"),
        # Table 8
        ("pay rent", "monday", "pay rent on monday"),
        ("pay rent", "weekend", "pay rent on weekend"),
        ("pay rent", "tomorrow", "pay rent tomorrow"),
        ("return jacket", "costco", "return jacket at costco"),
        ("kale", "wholefoods", "buy kale at wholefoods"),
        ("the crown", "netflix", "watch the crown on netflix"),
        ("order flowers", "mom", "order flowers for mom"),
    ],
)
def test_the_papers_tables(complete, params, description, list_name, expected):
    rows = complete(description, list_name, ["buy milk", "buy eggs", "call chris"], **params)
    assert expected in [row["completion"] for row in rows]


def test_a_template_does_not_repeat_what_is_said(complete):
    assert [row["completion"] for row in complete("call mom", "mom")] == ["call mom"]


@pytest.mark.parametrize(
    ("description", "list_name", "expected", "source"),
    [
        ("lisbon", "trips to plan", "plan lisbon", "list_verb"),
        ("gas bill", "return to work", "pay gas bill", "head_noun"),
        ("casablanca", "movies to watch", "watch casablanca", "list_verb"),
        ("oven", "cleaning", "clean oven", "list_verb"),
        ("gas", "bills", "pay gas", "list_kind"),
        ("goggles", "oslo packing list", "pack goggles", "list_kind"),
        ("passport renewal", "inbox", "renew passport", "action_noun"),
        ("added dark theme", "ui", "add dark theme", "action_noun"),
        ("papers to sign", "inbox", "sign papers", "action_noun"),
        ("wrong total on receipts", "checkout", "fix wrong total on receipts", "fault"),
        ("the grid should show totals", "web", "make the grid show totals", "request"),
        ("the cart does not load", "bugs", "fix the cart not loading", "fault"),
        ("slow cart", "shopping app bugs", "fix slow cart", "list_kind"),
        ("usb cable", "oslo", "get usb cable", "head_noun"),
        ("latin quiz", "inbox", "study for latin quiz", "head_noun"),
        ("pumpernickel", "inbox", "buy pumpernickel", "wordnet"),
        ("dr pepper zero", "inbox", "buy dr pepper zero", "neighbours"),
        ("qwerzl", "work", "work on qwerzl", "list_default"),
    ],
)
def test_each_added_source_gives_a_verb_and_can_be_switched_off(
    complete, description, list_name, expected, source
):
    corpus = ["buy coke zero", "buy diet pepsi"]
    best = complete(description, list_name, corpus)[0]
    assert (best["completion"], best["source"]) == (expected, source)
    assert 0 < best["confidence"] < 1
    others = [each for each in CompletionParams().sources if each != source]
    assert source not in [row["source"] for row in complete(description, list_name, corpus, sources=others)]


@pytest.mark.parametrize(
    ("description", "list_name"),
    [
        ("qwerzl", "inbox"),
        ("smoother scrolling inside the long settings menu", "inbox"),
        ("the invoice is late", "inbox"),
        ("sam needs to call back", "inbox"),
        ("atlas: order history", "inbox"),
        ("darker ring only when opened by keyboard", "menu"),
        ("oauth keys", "inbox"),
        ("summary card", "dashboard"),
        ("totals", "shopping cart"),
        ("loading spinner", "search"),
        ("socks", "clothing"),
        ("qwerzl", "shopping app"),
        ("tango", "inbox"),
    ],
)
def test_without_good_evidence_there_is_no_completion(complete, description, list_name):
    assert complete(description, list_name, ["buy milk", "sign up for tango lessons"]) == []


@pytest.mark.parametrize("description", ["store api keys", "cache search results", "don't log passwords"])
def test_no_verb_is_put_before_another(complete, description):
    assert {row["completion"] for row in complete(description, "inbox")} == {description}


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("atlas hr: fix login bug", "fix login bug"),
        ("atlas hr - notarize deed", "notarize deed"),
        ("atlas hr: fixing login bug", "fix login bug"),
        ("zoom admin - invoices", "do zoom admin - invoices"),
        ("search box: results do not scroll", "fix results not scrolling"),
        ("export fails on big files", "fix export failing on big files"),
        ("bug: slow login", "fix slow login"),
        ("feature: dark mode", "add dark mode"),
        ("cannot save a draft", "fix failure to save a draft"),
        ("quarterly totals are wrong", "fix wrong quarterly totals"),
        ("atlas: crash when a draft is saved twice", "fix crash when a draft is saved twice"),
        ("price list needs updating", "update price list"),
        ("add button should be disabled for guests", "ensure add button is disabled for guests"),
        ("installation of the new build server", "install the new build server"),
        ("atlas: quarterly budget meeting with the board", "attend quarterly budget meeting with the board"),
    ],
)
def test_a_work_title_is_read_as_its_task(complete, description, expected):
    assert [row["completion"] for row in complete(description, "atlas")] == [expected]


@pytest.mark.parametrize(
    "description", ["nudge portal - invoices", "nudge mobile app layout", "excel import: totals"]
)
def test_a_name_is_not_taken_for_the_verb(complete, description):
    assert description.split()[0] not in [row["verb"] for row in complete(description, "atlas")]


def test_the_papers_parse_keeps_a_prefix(parse):
    assert parse(["atlas: fix login"], imperatives=False)["task"].to_pylist() == ["atlas: fix login"]


def test_a_list_named_after_a_pursuit_does_not_give_its_name_as_the_verb(complete):
    assert complete("ethics form", "research")[0]["verb"] != "research"
    assert complete("heat pumps", "things to research")[0]["completion"] == "research heat pumps"


def test_a_longer_to_do_counts_only_if_it_adds_just_a_verb_or_has_the_same_one(complete):
    rows = complete("quiz", "inbox", ["make end quiz"])
    assert [row["completion"] for row in rows] == ["study for quiz"]
    rows = complete("milk", "inbox", ["buy milk", "buy oat milk", "pour milk away"])
    assert [row["completion"] for row in rows] == ["buy milk", "buy oat milk"]
    assert rows[0]["confidence"] > 2 * rows[1]["confidence"]


@pytest.mark.parametrize("description", ["coke zero", "dr pepper zero"], ids=["superstring", "neighbours"])
def test_a_held_out_to_do_has_no_say_in_another(complete, description):
    corpus = ["buy coke zero"]
    assert complete(description, "inbox", corpus)[0]["verb"] == "buy"
    assert complete(description, "inbox", corpus, held_out=corpus) == []


def test_there_are_more_templates_than_the_papers():
    assert len(Templates(CompletionParams().sources).by_name) > 312


def superstrings(corpus, asked, limit):
    texts = sorted({todo[0] for todo in (*corpus, *asked)})
    unparsed = pa.nulls(len(texts), pa.string())
    parsed = pa.table(
        {
            "text": texts,
            "task": texts,
            "tokens": list(map(str.split, texts)),
            "verb": unparsed,
            "object": unparsed,
        }
    )
    params = CompletionParams(sources=["superstring"], require_verb=False, max_superstrings=limit)
    table = pa.table(list(zip(*corpus, strict=True)), ["description", "list", "count"])
    (store := Store()).add(todos=table, parsed=parsed)
    rows = Completer(store, params).complete(asked)[0].to_pylist()
    return [
        [row["completion"] for row in rows if (row["description"], row["list"]) == todo] for todo in asked
    ]


def test_superstrings_are_whole_words_from_the_same_list_first_and_then_by_frequency():
    todos = [
        ("buy tea", "a", 5),
        ("brew tea", "b", 1),
        ("get tea", "a", 4),
        ("get tea", "c", 4),
        ("call team", "b", 99),
    ]
    assert superstrings(todos, [("tea", "b")], 5) == [["brew tea", "get tea", "buy tea"]]
    assert superstrings(todos, [("tea", "z")], 1) == [["get tea"]]


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.sets(st.lists(st.sampled_from("abc"), min_size=1, max_size=4).map(" ".join), min_size=1, max_size=15)
)
def test_the_index_finds_what_a_pairwise_scan_would(texts):
    found = superstrings([(text, "inbox", 1) for text in texts], [(text, "inbox") for text in texts], 99)
    for text, longer in zip(texts, found, strict=True):
        assert set(longer) == {other for other in texts if text in other} - {text}
