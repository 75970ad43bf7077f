"""How right the weak labels are, from the `audit` stage."""

import pandas as pd
from pages import decimal, table_of_rows
from work import Work

from todolite import read_artifact

AUDIT = {"audit": {"measures": ["verbs", "completions", "lists", "teacher", "frames"]}}
VERB, HAS_PHRASE, INFERRED = "Main verb right", "To-dos with a verb phrase", "Inferred verb phrase right"
# Each row's test data, and the audit's names for its measure and for todolite.
ROWS = {
    "Main verb right, or rightly none": ("MS-LaTTE", VERB, "with n-grams and imperatives"),
    "Has a completion": ("MS-LaTTE", HAS_PHRASE, "our sources"),
    "Inferred completion right": ("MS-LaTTE", INFERRED, "of those judged"),
    "Completion has frame elements": ("MS-LaTTE", "Verb phrases with frame elements", "with back-off"),
    "Frame right, given the word": ("FrameNet 1.7", "Frame right", "our identifier"),
    "Prerequisites and goals, ROUGE-L": ("ATOMIC 2020", "ROUGE-L", "our teacher"),
}
ROWS_ON_LISTS = {
    "Main verb right, or rightly none": (VERB, "our parser"),
    "Has a completion": (HAS_PHRASE, "our sources"),
    "Inferred completion right": (INFERRED, "of those judged"),
    "Share not yet judged": (INFERRED, "share not yet judged"),
}


def measure(work: Work) -> list[dict]:
    return read_artifact("label_quality", work.study("audit", AUDIT)).to_dict("records")


def labels_table(figures: dict) -> str:
    rows = {}
    for name, (data, measure, system) in ROWS.items():
        scores = _scores(figures, measure, f"{data} test")
        others = "; ".join(f"{other} {decimal(score)}" for other, score in scores.score.drop(system).items())
        rows[name] = {"Test data": data, "todolite": _cell(scores, system), "Beside it": others}
    return table_of_rows(rows, "Measure")


def on_lists_table(figures: dict) -> str:
    kinds = ("projects", "checklists", "groceries", "tracker")
    rows = {
        name: {kind: _cell(_scores(figures, measure, f"real lists, {kind}"), system) for kind in kinds}
        for name, (measure, system) in ROWS_ON_LISTS.items()
    }
    return table_of_rows(rows)


def _scores(figures: dict, measure: str, data: str) -> pd.DataFrame:
    scores = pd.DataFrame(figures["labels"]).set_index("system")
    return scores[(scores.measure == measure) & scores.data.str.contains(data, regex=False)]


def _cell(scores: pd.DataFrame, system: str) -> str:
    return f"{decimal(scores.score[system])} of {rows:,}" if (rows := scores.rows.get(system)) else ""
