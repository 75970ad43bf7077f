"""The files in which users write their verbs, list templates and facets."""

import re

import pytest

from todolite import TodoliteError
from todolite.core.drops import Drops
from todolite.engine.paths import TEMPLATE
from todolite.engine.preflight import preflight
from todolite.labels.completions.templates import Templates, read_templates
from todolite.labels.facets.labelling import from_verbs
from todolite.labels.facets.own_tables import read_own_tables, warn_of_rare_values
from todolite.params import FacetParams, Params
from todolite.stages.registry import PIPELINE
from todolite.syntax.own_verbs import own_actions, read_verbs

TEAMS = [f"task {at},Work,{('Front end', 'C++')[at % 2]}" for at in range(40)]


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *lines: (tmp_path / "own.csv").write_text("\n".join(lines))


def tables(*labels, **settings):
    return read_own_tables(FacetParams(tables=[{"file": "own.csv", "labels": [*labels]}], **settings))


def test_a_new_facet_keeps_the_first_spelling_of_each_value(write, caplog):
    write("Title,List,Product Area", *TEAMS, "Task 1,work, front-END ;C#", "unlabelled,work,")
    found = tables("product area", hold_out=0.0)
    assert list(found.values) == ["action", "setting", "place", "time", "product_area"]
    assert found.values["product_area"] == ["Front end", "C++", "C#"]
    assert found.examples["task 1", "work"] == {"product_area": ["C++", "Front end", "C#"]}
    assert len(found.examples) == 40 and not found.held_out
    warn_of_rare_values(found)
    assert caplog.messages == [
        "Warning: these values of product_area have under 3 examples, and may be slips: 'C#'."
    ]


def test_a_description_is_held_out_on_every_list_and_only_from_new_facets(write):
    rows = [*TEAMS, *(row.replace("Work", "Home") for row in TEAMS)]
    write("title,list,team,place", *(f"{row},Post Office" for row in rows))
    found = tables("team", "place")
    trained = {text for (text, _), own in found.examples.items() if "team" in own}
    scored = {text for text, _ in found.held_out}
    assert len(trained | scored) == 40 and not trained & scored and 4 <= len(scored) <= 12
    assert (
        list(found.labels("place").values())
        == [["post_office"]] * len(found.examples)
        == [["post_office"]] * 80
    )


def test_a_label_column_is_never_read_as_the_list(write):
    write("title,owner,category", *TEAMS)
    assert {name for _, name in tables("category").labels("category")} == {"inbox"}


def test_an_own_verb_can_name_an_action_or_overrule_ours(write):
    write("Verb,Unless before,Action", "Triage,,Review", 'order,"form, status",tidy', "bump,*,")
    verbs = read_verbs(["own.csv"])
    opens = [verbs[verb].opens_a_command([word]) for verb in verbs for word in ("bugs", "status")]
    assert opens == [True, True, True, False, False, False]
    rows = [{"description": verb, "list": "", "verb": verb, "rank": 1, "confidence": 1.0} for verb in verbs]
    assert [row["action"] for row in from_verbs(rows, Drops(), own_actions(["own.csv"]))] == [
        ["review"],
        ["tidy"],
    ]


def test_the_manuals_examples_do_what_it_says(write):
    manual = (TEMPLATE / "docs/own-knowledge.md").read_text()
    lists, verbs, _ = re.findall(r"```csv\n(.*?)```", manual, re.S)
    write(lists)
    find = Templates(["template", "list_kind"], read_templates(["own.csv"])).find
    assert find("app bugs").complete("fix wrong total", "fix").completion == "fix wrong total in app bugs"
    assert find("shopping ideas").verb is None and find("shopping").verb == "buy"
    write(verbs)
    assert not read_verbs(["own.csv"])["shim"].opens_a_command(["layer"])
    assert own_actions(["own.csv"]) == {"triage": "review", "shim": "fix"}


def facets(*labels):
    return {"facets": {"tables": [{"file": "own.csv", "labels": [*labels]}]}}


VERBS, TEMPLATES = {"parse": {"verbs": ["own.csv"]}}, {"completions": {"templates": ["own.csv"]}}
BAD_FILES = [
    (VERBS, ["verb", "triage", "look into"], "own.csv, row 3: 'look into' is not one word"),
    (VERBS, ["verb,action", "triage,sort"], "own.csv, row 2: 'sort' is no action"),
    (VERBS, ["verb,action", "triage,fix", "Triage,review"], "own.csv, row 3: 'triage' has another row"),
    (VERBS, ["word,action", "triage,fix"], "own.csv has no column 'verb'"),
    (VERBS, None, "own.csv does not exist. Correct `parse.verbs`"),
    (TEMPLATES, ["list,verb", "bugs,fix", ",buy"], "own.csv, row 3: it names no list"),
    (TEMPLATES, ["list,verb,suffix", "bugs,fix,in {app}"], "own.csv, row 2: a suffix can have only {list}"),
    (TEMPLATES, ["list,verb", "bugs,fix", "Bugs,file"], "own.csv, row 3: the list 'bugs' has another"),
    (facets("place"), ["title,place", "a,bank", "b,supermaket"], "row 3: 'supermaket' is no value of place"),
    (facets("team"), ["title,list,team", *TEAMS, ",work,C++"], "own.csv, row 42: a labelled to-do needs"),
    (facets("team"), ["title,list,team", *TEAMS[:19]], "own.csv: team needs 20 distinct"),
    (facets("team"), ["title,team", *(f"task {at},web" for at in range(30))], "and two values"),
    (facets("id"), ["title,id", *(f"task,{at}" for at in range(101))], "row 102: id has over 100 values"),
    (facets("team"), ["title,list,team", *TEAMS, "a,b,#REF!"], "own.csv, row 42: team is '#REF!'"),
    (facets("squad"), ["title,list,team", *TEAMS], "own.csv has no column 'squad'"),
    (facets("Topic"), ["title,list,topic", *TEAMS], "own.csv: a facet cannot be called 'Topic'"),
]


@pytest.mark.parametrize(("settings", "lines", "message"), BAD_FILES, ids=[each[2] for each in BAD_FILES])
def test_a_bad_file_is_refused_before_the_first_stage_with_no_model_at_hand(
    write, monkeypatch, settings, lines, message
):
    monkeypatch.setattr("todolite.engine.needs.is_at_hand", lambda *_: False)
    if lines:
        write(*lines)
    later = [PIPELINE[name] for name in ("parse", "completions", "facets", "train")]
    with pytest.raises(TodoliteError, match=re.escape(message)):
        preflight([], Params(**settings), later)


def test_each_file_is_an_input_of_the_stages_that_read_it():
    params = Params(
        parse={"verbs": ["verbs.csv"]}, completions={"templates": ["lists.csv"]}, **facets("team")
    )
    readers = {
        file: {
            stage.name
            for stage in PIPELINE.default
            if file in map(str, stage.needs(params).user_files(params))
        }
        for file in ("verbs.csv", "lists.csv", "own.csv")
    }
    assert readers == {
        "verbs.csv": {"parse", "facets"},
        "lists.csv": {"completions"},
        "own.csv": {"facets", "probe"},
    }
