import csv

import pyarrow as pa
import pytest
from openpyxl import Workbook

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError
from todolite.labels.commonsense.labelling import SCHEMA as ANSWERS
from todolite.labels.commonsense.revising import revise_commonsense
from todolite.labels.completions.complete import _revised
from todolite.labels.completions.completion import Completion
from todolite.labels.corrections import Review, of_choices, read_corrections
from todolite.labels.facets.labelling import facet_tables, labelled
from todolite.labels.llm.table import SCHEMA as OFFERED
from todolite.params import Params
from todolite.stages.registry import PIPELINE
from todolite.store import Store

HEADER = "description,list,kind,label,verdict,correction"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(*rows, header=HEADER):
        (tmp_path / "fixes.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return read_corrections(["fixes.csv"])

    return read


def test_a_download_a_typed_file_and_a_workbook_read_alike(tmp_path):
    typed = [
        ["Kind", "Description", "Label", "Verdict", "Correction", "List", "Note"],
        ["Prerequisite", " =Café  beans", "To Grind", "", "to find a shop", "Shop", "by hand"],
        ["completion", "milk", "buy milk", "RIGHT", "", "", ""],
        ["completion", "tea", "not judged yet", "", "", "", ""],
    ]
    (tmp_path / "page.csv").write_bytes(
        f"\ufeff{HEADER}\r\n'=café beans,shop,need,to grind,wrong,to find a shop\r\n"
        "milk,,completion,buy milk,right,\r\n".encode()
    )
    with (tmp_path / "excel.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(typed)
    book = Workbook()
    for row in typed:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    for name in ("page.csv", "excel.csv", "book.xlsx"):
        assert [each[1:] for each in read_corrections([str(tmp_path / name)])] == [
            (2, "=café beans", "shop", "need", "to grind", "wrong", "to find a shop"),
            (3, "milk", None, "completion", "buy milk", "right", ""),
        ]


def test_a_header_alone_and_the_longest_completion_are_fine(read):
    assert read() == []
    [row] = read(f"{'x' * 500},,completion,buy {'x' * 500} at {'y' * 500},wrong,")
    assert len(row.label) == 1008


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("milk,,completion,buy milk,maybe,", "right or wrong"),
        ("milk,,completion,,wrong,", "needs the label"),
        (",,completion,,,buy milk", "needs a description"),
        ("milk,,completion,buy milk,right,get milk", "marked right, and corrected"),
        ("milk,,completion,buy milk,wrong,???", "has no letters"),
        ("milk,,colour,,,white", "no kind of label"),
        ("milk,,place,,,supermarkt", "such as supermarket"),
    ],
)
def test_a_bad_row_is_refused_by_file_and_row_before_the_run(read, row, cause):
    with pytest.raises(TodoliteError, match=f"fixes.csv, row 3: .*{cause}"):
        read("tea,,completion,,,buy tea", row)
        PIPELINE["facets"].check(Params(corrections={"files": ["fixes.csv"]}))


def test_a_misspelt_header_does_not_pass_for_rows_that_are_not_judged(read):
    with pytest.raises(TodoliteError, match="no column 'verdict' or 'correction'"):
        read("milk,completion,buy milk,wrong", header="description,kind,label,verdit")


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (["a,right,"], "a b c"),
        (["a,wrong,"], "b c"),
        (["a,wrong,", "a,right,"], "a b c"),
        (["b,wrong,x"], "a x c"),
        (["b,,x", "b,,y", "c,,x"], "a x y"),
        (["c,wrong,a"], "a b"),
        (["gone,wrong,x"], "x a b c"),
        (["b,wrong,x", ",,x"], "x"),
        (["c,right,", ",,x", ",,y"], "x y c"),
        ([",,x", "x,wrong,"], "a b c"),
    ],
)
def test_a_correction_replaces_the_label_that_it_names_or_else_all_but_the_right(read, rows, kept):
    corrections = read(*(f"milk,,need,{row}" for row in rows))
    review, labels = Review(corrections), [{"text": text, "source": "beam"} for text in "abc"]
    revised = review.revise(corrections[::-1], labels, "text", lambda text: {"text": text}, Drops(), "milk")
    assert [label["text"] for label in revised] == kept.split()
    assert all(review.judged()["matched"].to_pylist())


@pytest.mark.parametrize(("first", "last", "kept"), [("right", "wrong", 0), ("wrong", "right", 2)])
def test_what_a_list_adds_to_a_completion_follows_the_last_verdict_and_is_counted(read, first, last, kept):
    review = Review(read(*(f"rent,,completion,pay rent,{verdict}," for verdict in (first, last))))
    sources = {"pay rent": "head_noun", "pay rent today": "template"}
    found, dropped = [Completion(text, "pay", source, 0.7, "") for text, source in sources.items()], Drops()
    assert _revised(("rent", "today"), found, review, dropped) == found[:kept]
    assert dropped["judged_wrong"] == len(found) - kept


def test_a_need_goes_to_the_best_completion_and_beats_a_language_model(read, caplog):
    completions = [("milk", "shop", "buy milk", 1), ("milk", "shop", "get milk", 2)]
    answers = [("buy milk", "xNeed", "cash"), ("buy milk", "xIntent", "tea"), ("get milk", "xNeed", "a cow")]
    offer = {"description": "milk", "list": "shop", "kind": "need", "label": "a list", "model": "any"}
    (store := Store()).add(
        completions=pa.table(
            list(zip(*completions, strict=True)), names=["description", "list", "completion", "rank"]
        ),
        answers=pa.Table.from_pylist(
            [dict(zip(ANSWERS.names, (*row, 1, 0, "t", "beam"), strict=True)) for row in answers], ANSWERS
        ),
        llm_labels=pa.Table.from_pylist([offer], OFFERED),
    )
    review = Review(
        read(
            "milk,,need,a list,wrong,a bag",
            "milk,shop,need,a cow,wrong,",
            "milk,inbox,goal,tea,wrong,",
            "milk,shop,goal,coffee,wrong,",
        )
    )
    rows = pa.concat_tables(revise_commonsense(store, review, Drops())).to_pylist()
    assert [(row["text"], row["generation"], row["source"]) for row in rows] == [
        ("buy milk", "a bag", "correction"),
        ("buy milk", "tea", "beam"),
    ]
    assert review.judged()["source"].to_pylist() == ["llm", "beam", None, None]
    assert [message.split(" matches no intent")[0] for message in caplog.messages] == [
        "Warning: fixes.csv, row 4",
        "Warning: fixes.csv, row 5",
    ]


@pytest.mark.parametrize("source", ["own_example", "starter", "verb", "llm"])
def test_a_corrected_facet_beats_every_source_and_leaves_the_other_facets(read, source):
    example = labelled(("milk", "shop"), source, {"action": ["buy"], "place": ["home"]})
    corrections = of_choices(read("milk,,Place,Home,,Supermarket"), {"place": ["home", "supermarket"]})
    rows = pa.concat_tables(facet_tables([], [example], (), review=Review(corrections))).to_pylist()
    assert {row["source"]: (row["action"], row["place"]) for row in rows} == {
        source: (["buy"], []),
        "correction": ([], ["supermarket"]),
    }
