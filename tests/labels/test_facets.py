import numpy as np

from todolite.core.drops import Drops
from todolite.core.facets.vocabulary import actions, facet_values
from todolite.labels.facets.labelling import facet_tables, from_example, from_verbs
from todolite.params import TrainParams
from todolite.training.rewording import reword

STAMPS = {"description": "get stamps", "list": "errands", "action": "buy", "setting": "out"}
STAMPS |= {"place": "post_office;supermarket", "time": "weekend"}


def label(*completions, held_out=()):
    names = ["description", "list", "verb", "rank", "confidence"]
    dropped = Drops()
    rows = from_verbs([dict(zip(names, row, strict=True)) for row in sorted(completions)], dropped)
    [facets] = facet_tables(rows, [from_example(STAMPS)], held_out)
    return {row["description"]: row for row in facets.to_pylist()}, dropped


def test_only_a_sure_verb_with_one_meaning_gives_an_action():
    rows, dropped = label(
        ("pay off visa", "inbox", "pay off", 1, 1.0),
        ("pay off visa", "inbox", "call", 2, 1.0),
        ("milk", "aldi", "buy", 1, 0.9),
        ("get going", "inbox", "get", 1, 1.0),
        ("gizmo", "inbox", "fix", 1, 0.4),
    )
    assert {text: (row["action"], row["topic"], row["place"]) for text, row in rows.items()} == {
        "pay off visa": (["pay"], "visa", []),
        "milk": (["buy"], "milk", []),
        "get stamps": (["buy"], "stamps", ["post_office", "supermarket"]),
    }
    assert dropped == {"verb_names_no_action": 1, "unsure_verb": 1}


def test_a_topic_is_never_a_held_out_to_do_or_half_a_phrasal_verb():
    rows, _ = label(("vacuum out car", "inbox", "vacuum", 1, 1.0), held_out={"stamps"})
    assert [row["topic"] for row in rows.values()] == ["get stamps", "vacuum out car"]


def test_rewording_moves_the_verb_into_the_list_or_drops_the_list():
    todo, random = label()[0]["get stamps"], np.random.default_rng(0)
    wordings = {reword(todo, TrainParams(), random) for _ in range(100)}
    assert {name for text, name in wordings if text == "get stamps"} == {"errands", "inbox"}
    assert {name for text, name in wordings if text == "stamps"} <= set(actions()["buy"].lists)
    assert len(wordings) > 10
    off = TrainParams(verb_to_list=0, list_dropout=0)
    assert {reword(todo, off, random) for _ in range(20)} == {("get stamps", "errands")}


def test_every_action_has_list_names_and_no_verb_names_two():
    assert list(actions()) == facet_values()["action"]
    assert all(action.lists for action in actions().values())
    verbs = [verb for action in actions().values() for verb in action.verbs]
    assert len(verbs) == len(set(verbs))
