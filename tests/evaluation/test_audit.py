import json
from collections import Counter

import pandas as pd
import pyarrow as pa
import pytest

from todolite.corpus.public import LatteTask
from todolite.evaluation.audit import completions, lists
from todolite.evaluation.audit.figures import judgements, wording_hash
from todolite.evaluation.audit.teacher import audit_teacher
from todolite.labels.commonsense.generator import Teacher
from todolite.labels.completions.completion import CONFIDENCES, DETAIL_CONFIDENCE
from todolite.params import CommonsenseParams

TASKS = [LatteTask(text, text, "inbox", "test", [], {}, {}) for text in ("milk", "tea", "call al", "qwerzl")]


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
    assert completions.coverage(TASKS, completed("buy tea"), "ours")[-2:] == (0.75, 4)


def test_a_verdict_lapses_when_the_completion_changes(monkeypatch):
    sample = completions.judged_sample(TASKS, completed("fix tea")).to_pylist()
    verdicts = [row | {"verdict": "right" if row["id"] == "milk" else "wrong"} for row in sample]
    monkeypatch.setattr(completions, "judgements", lambda name: verdicts)
    for tea, right, unjudged in [("fix tea", 0.5, 0), ("buy tea", 1, 0.5)]:
        figures = completions.precision(completions.judged_sample(TASKS, completed(tea)))
        assert [figure.score for figure in figures] == [right, unjudged]


def test_real_lists_are_audited_by_kind(monkeypatch):
    texts = ["milk", "tea", "call al", "qwerzl"]
    rows = pd.DataFrame({"description": texts, "list": "inbox", "kind": ["food", "food", "work", "work"]})
    stored = {
        "list_verbs": [{"hash": wording_hash(text), "verb": ""} for text in texts[1:]],
        "list_completions": [
            {"id": wording_hash("milk"), "hash": wording_hash("buy milk"), "verdict": "right"}
        ],
    }
    monkeypatch.setattr(lists, "judgements", stored.get)
    verbs = lists.audit_verbs(rows, pa.table({"text": texts, "verb": [None, None, "call", None]}))
    assert [figure[-2:] for figure in verbs] == [(pytest.approx(2 / 3), 3), (1, 1), (0.5, 2)]
    figures, sample = lists.audit_completions(rows, completed("fix tea"))
    assert [figure.score for figure in figures] == [0.75, 1, 0.5, 1, 0.5, 1, 0.5]
    assert sorted(sample["completion"].to_pylist()) == ["buy milk", "fix tea"]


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
    assert len(verdicts) >= completions.SAMPLE_SIZE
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
    monkeypatch.setattr(lists, "TUNED_TASKS", 1)
    assert lists.later_tasks(tmp_path / "tasks.csv").description.tolist() == ["ship it"]
