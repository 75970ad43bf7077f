import json
from collections import Counter

import pandas as pd
import pyarrow as pa
import pytest

from todolite.evaluation import real_lists
from todolite.evaluation.audit import completions, verbs
from todolite.evaluation.audit.figures import judgements, wording_hash
from todolite.evaluation.audit.teacher import audit_teacher
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.completions.completion import CONFIDENCES, DETAIL_CONFIDENCE
from todolite.params import CommonsenseParams

TEXTS = ["milk", "tea", "call al", "qwerzl"]
TODOS = pd.DataFrame(
    {"description": TEXTS, "list": "inbox", "kind": ["food", "food", "work", "work"]}
).assign(id=TEXTS, draw=[3, 2, 1, 0])


def completed(tea):
    rows = [("milk", "buy milk", "wordnet"), ("tea", tea, "wordnet"), ("call al", "call al", "itself")]
    return pa.Table.from_pylist(
        [
            {
                "description": text,
                "list": "inbox",
                "completion": phrase,
                "verb": phrase.split()[0],
                "source": source,
            }
            for text, phrase, source in rows
        ]
    )


def test_coverage_counts_every_to_do():
    rows = completions.with_verb_phrases(TODOS, completed("buy tea"))
    assert completions.coverage(rows, "mine", "ours")[-2:] == (0.75, 4)


def sampled(tea, size=2):
    return completions.judged_sample(completions.with_verb_phrases(TODOS, completed(tea)), size, "any")


def test_a_verdict_lapses_when_the_completion_changes(monkeypatch):
    verdicts = [
        {"id": "milk", "hash": wording_hash("buy milk"), "verdict": "right"},
        {"id": "tea", "hash": wording_hash("fix tea"), "verdict": "wrong"},
    ]
    monkeypatch.setattr(completions, "judgements", lambda name: verdicts)
    for tea, right, unjudged in [("fix tea", 0.5, 0), ("buy tea", 1, 0.5)]:
        assert [figure.score for figure in completions.precision(sampled(tea), "mine")] == [right, unjudged]
    assert sampled("fix tea", 1).completion.tolist() == ["fix tea"], "the first of its kind to be drawn"


def test_real_lists_are_audited_by_kind(monkeypatch):
    stored = [{"hash": wording_hash(text), "verb": ""} for text in TEXTS[1:]]
    monkeypatch.setattr(verbs, "judgements", lambda name: stored)
    figures = verbs.audit_list_verbs(TODOS, pa.table({"text": TEXTS, "verb": [None, None, "call", None]}))
    assert [figure[-2:] for figure in figures] == [(pytest.approx(2 / 3), 3), (1, 1), (0.5, 2)]


def test_none_is_left_out_of_references_and_answers(smoke, tmp_path):
    prompts = [
        {"tails": ["none", "to find a pen"], "generations": ["none", "to find a pen"]},
        {"tails": ["to sit down"], "generations": ["none", "to sit"]},
        {"tails": ["none"], "generations": ["none"]},
    ]
    lines = [json.dumps({"head": "PersonX writes", "relation": "xNeed"} | prompt) for prompt in prompts]
    (tmp_path / "test.jsonl").write_text("\n".join(lines))
    figures = [
        *audit_teacher(tmp_path / "test.jsonl", Teacher(smoke / "models/teacher"), CommonsenseParams())
    ]
    assert figures[0][2:] == ("published COMET-BART", pytest.approx((1 + 0.8) / 2), 2)
    assert len(figures) == 6


def test_the_stored_labels_are_complete():
    assert Counter(row["part"] for row in judgements("verbs")) == {"train": 300, "test": 300}
    verdicts = [row["verdict"] for row in judgements("completions")]
    assert len(verdicts) >= 200
    assert set(verdicts) == {"right", "wrong"}
    assert len({row["hash"] for row in judgements("list_verbs")}) == 450
    assert {row["verdict"] for row in judgements("list_completions")} == {"right", "wrong"}


def test_each_confidence_is_its_sources_smoothed_precision():
    verdicts = pd.DataFrame(judgements("sources")).groupby("source").verdict
    measured = verdicts.agg(lambda own: round((own.eq("right").sum() + 1) / (len(own) + 2), 2)).to_dict()
    assert measured | {"own_template": CONFIDENCES["own_template"]} == CONFIDENCES | {
        "detail": DETAIL_CONFIDENCE
    }


def test_a_trackers_later_tasks_leave_out_the_titles_that_were_tuned_on(tmp_path, monkeypatch):
    (tmp_path / "tasks.csv").write_text("id,description,list\n1,Fix it,A\n2,FIX IT,B\n3,Ship it,B\n")
    monkeypatch.setattr(real_lists, "TUNED_TASKS", 1)
    assert real_lists.later_tasks(tmp_path / "tasks.csv").description.tolist() == ["ship it"]
