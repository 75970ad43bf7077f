"""Filing and `fill` on the to-dos that are written next, beside simple rivals."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from dated_lists import COLUMNS, projects, tracker
from pages import best_in_bold, decimal, table
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from work import Work

from todolite import Todos
from todolite.comparison.histories import Filing
from todolite.comparison.jobs import replay
from todolite.comparison.remembering import RememberingEncoder
from todolite.core.progress import cores
from todolite.core.workers import in_processes
from todolite.evaluation.real_lists import TUNED_ON, TUNED_TASKS
from todolite.params import MINILM
from todolite.todos.calibrated import unit

KNOWN, NEW = 0.6, 400
BLANK, ROUNDS = 25, 24  # rows of the tracker at a time, and how often, spread over its later rows
REFIT = 25  # a rival is fitted again after so many to-dos
C = 10  # of the rivals' logistic regression

ON_MINILM, ON_TFIDF = "logistic regression on all-MiniLM-L6-v2", "logistic regression on TF-IDF of characters"
LAST_LIST, AT_ONCE = "the same list as last time", "todolite, asked about all 400 at once"
PROJECTS, UNTUNED, TRACKER = "8 software projects", "the 4 that chose no setting", "a company's tracker"
HOURS, IN_RANGE = "hours, within a factor of two", "hours, within the range"

Owners = dict[str, pd.DataFrame]
Split = tuple[pd.DataFrame, pd.DataFrame]  # the known rows, and the new ones


def measure_replay(work: Work) -> list[dict]:
    owners = _owners(work)
    return _side_by_side(partial(_replayed, *model, owners) for model in work.models().items())


def measure_fill(work: Work) -> list[dict]:
    tasks = tracker(work.lists)
    return _side_by_side(partial(_filled, *model, tasks) for model in work.models().items())


def measure_rivals(work: Work) -> dict[str, list[dict]]:
    """The rivals need no project."""
    embed = work.rival(MINILM)
    owners = {
        owner: rows.assign(vector=list(unit(embed(list(rows.description)))))
        for owner, rows in _owners(work).items()
    }
    return {
        "replay": _side_by_side(partial(_rivals_replayed, *each) for each in reversed(owners.items())),
        "fill": _side_by_side(partial(_rivals_filled, *each) for each in _blanks(owners["tracker"])),
    }


def filed_rightly(figures: dict) -> pd.DataFrame:
    """Return each system's share, as the mean over each group's owners."""
    shares = {
        group: answers.groupby(["system", "owner"]).right.mean().groupby("system").mean()
        for group, answers in _answers(figures).items()
    }
    return pd.DataFrame(shares).loc[["todolite", "bundled", ON_MINILM, LAST_LIST, AT_ONCE]]


def replay_table(figures: dict) -> str:
    cells = best_in_bold(filed_rightly(figures))
    for group, answers in _answers(figures).items():
        sure = answers.query("system == 'todolite' and confidence >= 0.5")
        cells.loc["todolite's confident answers: confidence", group] = decimal(sure.confidence.mean())
        cells.loc["the same answers: filed rightly", group] = decimal(sure.right.mean())
    return table(cells, "Filed rightly")


def fill_table(figures: dict) -> str:
    scores = pd.DataFrame([*figures["fill"], *figures["rivals"]["fill"]]).groupby("system", sort=False).mean()
    scores.insert(len(COLUMNS), "mean", scores[[*COLUMNS]].mean(axis=1))
    cells = best_in_bold(scores.drop(columns=IN_RANGE))
    return table(cells.join(scores[IN_RANGE].dropna().map(decimal)), "Filled rightly")


def _owners(work: Work) -> Owners:
    return projects(work.lists) | {"tracker": tracker(work.lists)}


def _side_by_side(calls: Iterable[Callable[[], list[dict]]]) -> list[dict]:
    return list(chain.from_iterable(in_processes(calls, cores())))


def _split(rows: pd.DataFrame) -> Split:
    known = int(KNOWN * len(rows))
    return rows[:known], rows[known : known + NEW]


def _blanks(tasks: pd.DataFrame) -> list[Split]:
    starts = np.linspace((tasks.index < TUNED_TASKS).sum(), len(tasks) - BLANK, ROUNDS, dtype=int)
    return [(tasks[:at], tasks[at : at + BLANK]) for at in starts]


def _answered(system: str, owner: str, right: Iterable[bool], confidences: object = np.nan) -> list[dict]:
    answers = {"system": system, "owner": owner, "right": [*right], "confidence": confidences}
    return pd.DataFrame(answers).to_dict("records")


def _answers(figures: dict) -> dict[str, pd.DataFrame]:
    answers = pd.DataFrame([*figures["replay"], *figures["rivals"]["replay"]])
    return {
        PROJECTS: answers[answers.owner != "tracker"],
        UNTUNED: answers[~answers.owner.isin({*TUNED_ON, "tracker"})],
        TRACKER: answers[answers.owner == "tracker"],
    }


def _replayed(name: str, folder: Path, owners: Owners) -> list[dict]:
    model, answers = RememberingEncoder.load(folder), []
    for owner, rows in owners.items():
        known, new = _split(rows)
        model.encode([*known.description, *new.description])
        filings = (list(map(Filing, each.description, each.list, each.created)) for each in (known, new))
        answers += _answered(name, owner, *replay(*filings, model))
        if name == "todolite":
            todos = Todos(known.description, known.list, created=known.created, model=model)
            found = todos.suggest(*new.description, lists_only=True, min_confidence=0).to_pydict()
            answers += _answered(AT_ONCE, owner, new.list == found["suggested_list"])
    return answers


def _rivals_replayed(owner: str, rows: pd.DataFrame) -> list[dict]:
    known, new = _split(rows)
    right = []
    for at in range(0, len(new), REFIT):
        before, asked = rows[: len(known) + at], new[at : at + REFIT]
        right.extend(_classified(*_minilm(before, asked), before.list) == asked.list)
    is_repeat = (rows.list == rows.list.shift())[new.index]
    return _answered(ON_MINILM, owner, right) + _answered(LAST_LIST, owner, is_repeat)


def _filled(name: str, folder: Path, tasks: pd.DataFrame) -> list[dict]:
    model, scores = RememberingEncoder.load(folder), []
    model.encode(tasks.description)
    for known, new in _blanks(tasks):
        both, blank, row = pd.concat([known, new]), [None] * len(new), {"system": name}
        todos = Todos(both.description, both.list, created=both.created, model=model)
        for column in COLUMNS:
            found = todos.fill([*known[column], *blank])["value"].to_pylist()
            row[column] = np.mean(new[column].astype(str) == found)
        found = todos.fill([*known.hours, *blank], numeric=True).to_pydict()
        in_range = new.hours.between(found["low"], found["high"])
        scores.append(row | {HOURS: _near(found["value"], new.hours), IN_RANGE: in_range.mean()})
    return scores


def _rivals_filled(known: pd.DataFrame, new: pd.DataFrame) -> list[dict]:
    scores = []
    for name, (inputs, asked) in {ON_TFIDF: _tfidf(known, new), ON_MINILM: _minilm(known, new)}.items():
        right = {each: np.mean(_classified(inputs, asked, known[each]) == new[each]) for each in COLUMNS}
        hours = np.exp(Ridge().fit(inputs, np.log(known.hours)).predict(asked))
        scores.append({"system": name, **right, HOURS: _near(hours, new.hours)})
    return scores


def _minilm(known: pd.DataFrame, new: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return np.array(list(known.vector)), np.array(list(new.vector))


def _tfidf(known: pd.DataFrame, new: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, min_df=2)
    return vectorizer.fit_transform(known.description), vectorizer.transform(new.description)


def _classified(inputs: np.ndarray, asked: np.ndarray, labels: pd.Series) -> np.ndarray:
    return LogisticRegression(C=C, max_iter=300).fit(inputs, labels).predict(asked)


def _near(found: Sequence[float], hours: pd.Series) -> float:
    return np.mean((found <= 2 * hours) & (found >= hours / 2))
