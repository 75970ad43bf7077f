"""Mark, download, apply the file with the stages' own functions, and read the new report."""

import pyarrow as pa
import pytest

from todolite.core.drops import Drops
from todolite.core.facets.vocabulary import facet_values
from todolite.labels.commonsense import labelling as commonsense
from todolite.labels.commonsense.revising import RELATIONS, revise_commonsense
from todolite.labels.completions import completion
from todolite.labels.completions.complete import _revised
from todolite.labels.corrections import SOURCE, Review, of_choices, of_kinds, read_corrections
from todolite.labels.dataset import build_dataset
from todolite.labels.facets.labelling import facet_tables, labelled
from todolite.labels.llm import table as llm
from todolite.params import DatasetParams
from todolite.stages.report import read_results

COMPLETIONS = {
    ("milk", "today"): {"buy milk": "head_noun", "get oat milk": "superstring", "buy milk today": "template"},
    ("buy milk", "inbox"): {"buy milk": "itself"},
    ("run", "inbox"): {"run": "itself"},
}
ANSWERS = {
    ("buy milk", "xNeed"): ["to find a shop", "to own a cow"],
    ("get oat milk", "xNeed"): ["to find a shop", "to grow oats"],
    ("buy milk today", "xIntent"): ["to make tea"],
}
FACETS = {"place": ["home"], "time": ["weekend", "evening"]}


@pytest.fixture
def run(artifacts):
    """Labels the three to-dos under these files of corrections, and returns what the report is made from."""

    def run(*files):
        corrections, dropped = read_corrections(files), Drops()
        reviews = {
            "completions": Review(of_kinds(corrections, "completion")),
            "commonsense": Review(of_kinds(corrections, *RELATIONS)),
            "facets": Review(of_choices(corrections, facet_values())),
        }
        tables = {
            "todos": [(*todo, 1, "starter") for todo in COMPLETIONS],
            "parsed": [(text, [text], ["NN"], ["NN"], None, None, None, "tagger") for text, _ in COMPLETIONS],
            "completions": completions(reviews["completions"], dropped),
        }
        store = read_results(artifacts(**tables)).store
        store.add(answers=answers(), llm_labels=llm.SCHEMA.empty_table())
        tables["commonsense"] = pa.concat_tables(revise_commonsense(store, reviews["commonsense"], dropped))
        examples = [labelled(("milk", "today"), "starter", FACETS)]
        tables["facets"] = pa.concat_tables(facet_tables([], examples, (), review=reviews["facets"]))
        tables |= {f"judged_{stage}": review.judged() for stage, review in reviews.items()}
        dataset, _ = build_dataset(read_results(artifacts(**tables)).store, DatasetParams())
        return read_results(artifacts(**tables, dataset=pa.concat_tables(dataset)))

    return run


def completions(review, dropped):
    rows = []
    for (description, name), sources in COMPLETIONS.items():
        found = [completion.Completion(text, "buy", source, 0.5, "") for text, source in sources.items()]
        for rank, each in enumerate(_revised((description, name), found, review, dropped), 1):
            rows.append(each._asdict() | {"description": description, "list": name, "rank": rank})
    return pa.Table.from_pylist(rows, completion.SCHEMA)


def answers():
    rows = [
        {"text": text, "relation": relation, "generation": answer, "rank": rank, "source": "beam"}
        for (text, relation), own in ANSWERS.items()
        for rank, answer in enumerate(own, 1)
    ]
    return pa.Table.from_pylist(rows, commonsense.SCHEMA)


def texts(rows, labels):
    return [set(row.locator(f"{labels} .text").all_inner_texts()) for row in rows]


@pytest.mark.parametrize(
    ("marks", "gone"),
    [
        ({"Wrong: need to own a cow": "to bring a bag"}, {"to own a cow"}),
        ({"Wrong: need to grow oats": "to bring a bag"}, {"to grow oats"}),
        ({"Wrong: time evening": "morning"}, {"evening"}),
        ({"Wrong: completion get oat milk": "get whole milk"}, {"get oat milk", "to grow oats"}),
        (
            {"Wrong: completion buy milk": "collect milk"},
            {"buy milk", "buy milk today", "to own a cow", "to make tea"},
        ),
        (
            {"Right: need to find a shop": None, "Add: need": "to bring a bag"},
            {"to own a cow", "to grow oats"},
        ),
    ],
)
def test_a_rerun_removes_just_the_labels_that_the_page_struck_out(open_report, run, marks, gone):
    page, written = open_report(run()), set(filter(None, marks.values()))
    rows = [page.opened(*todo) for todo in COMPLETIONS]
    for name, text in marks.items():
        rows[0].get_by_role("button", name=name, exact=True).click()
        if text:
            field = rows[0].get_by_label("The right")
            field.select_option(text) if text in facet_values()["time"] else field.fill(text)
    assert texts(rows, ".label.removed")[0] == gone
    promised = texts(rows, ".label:not(.removed)")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as("corrections.csv")

    page = open_report(run("corrections.csv"))
    rows = [page.opened(*todo) for todo in COMPLETIONS]
    assert [own - written for own in texts(rows, ".label:not(:has-text('does not train'))")] == promised
    assert {text for _, text, source in page.labels(rows[0]) if source == SOURCE} == written
    assert page.inner_text("#pending") == "No changes are waiting." and not page.rows("#unmatched")
    assert len(page.rows("#precision")) == 1
