"""Filing and `fill` on the to-dos that are written next, beside simple rivals (docs/filing.md).

python benchmarks/filing.py FOLDER suggest models/encoder bundled
python benchmarks/filing.py FOLDER fill models/encoder bundled

FOLDER holds projects.csv and tracker.csv.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import typer
from dated_lists import COLUMNS, TRACKER_TUNED_ON, projects, tracker
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from todolite import Todos
from todolite.comparison.histories import Filing
from todolite.comparison.jobs import replay
from todolite.comparison.remembering import RememberingEncoder
from todolite.evaluation.real_lists import TUNED_ON
from todolite.model.pretrained import FrozenEncoder
from todolite.params import MINILM
from todolite.resources.hub import pretrained_folder
from todolite.todos.calibrated import unit

KNOWN, NEW = 0.6, 400
BLANK, ROUNDS = 25, 24  # rows of the tracker at a time, and how often, spread over its later rows
REFIT = 25  # a rival is fitted again after so many to-dos
C = 10  # of the rivals' logistic regression

Models = dict[str, RememberingEncoder]
Vectors = Callable[[pd.DataFrame, pd.DataFrame], tuple[np.ndarray, np.ndarray]]


def split(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    known = int(KNOWN * len(rows))
    return rows[:known], rows[known : known + NEW]


def filings(rows: pd.DataFrame) -> list[Filing]:
    return list(map(Filing, rows.description, rows.list, rows.created))


def minilm(texts: Sequence[str]) -> Vectors:
    encoder = FrozenEncoder(pretrained_folder(MINILM, "the rival"), 48)
    vectors = pd.DataFrame(unit(encoder.embed(texts)), texts)
    return lambda *parts: tuple(vectors.loc[each.description].to_numpy() for each in parts)


def tfidf(known: pd.DataFrame, new: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, min_df=2)
    return vectorizer.fit_transform(known.description), vectorizer.transform(new.description)


def regression(
    vectors: Vectors, known: pd.DataFrame, new: pd.DataFrame, columns: Sequence[str]
) -> list[pd.Series]:
    """Give, for each column, whether logistic regression is right about each new row."""
    inputs, asked = vectors(known, new)
    fitted = (LogisticRegression(C=C, max_iter=300).fit(inputs, known[name]) for name in columns)
    return [each.predict(asked) == new[name] for each, name in zip(fitted, columns, strict=True)]


def replays(rows: pd.DataFrame, models: Models, vectors: Vectors) -> Iterator[tuple]:
    """Yield a system, whether it was right about each new to-do, and its confidences."""
    known, new = split(rows)
    for name, model in models.items():
        yield name, *replay(filings(known), filings(new), model)
        todos = Todos(known.description, known.list, created=known.created, model=model)
        found = todos.suggest(*new.description, lists_only=True, min_confidence=0).to_pydict()
        yield f"{name}, all at once", new.list == found["suggested_list"], found["confidence"]
    yield "the last list", (rows.list == rows.list.shift())[new.index], np.nan
    starts = range(len(known), len(known) + len(new), REFIT)
    parts = [
        regression(vectors, rows[:at], rows[at : min(at + REFIT, starts.stop)], ["list"])[0] for at in starts
    ]
    yield "regression on MiniLM", np.concatenate(parts), np.nan


def print_replays(title: str, answers: pd.DataFrame) -> None:
    sure = answers[answers.confidence >= 0.5].groupby("system")[["confidence", "right"]].mean()
    right = answers.groupby(["system", "owner"], sort=False).right.mean().groupby("system", sort=False).mean()
    table = pd.concat([right.rename("filed rightly"), sure.set_axis(["claimed", "right"], axis=1)], axis=1)
    print(f"\n{title}\n{table.round(3).to_string(na_rep='')}")


def fills(known: pd.DataFrame, new: pd.DataFrame, models: Models, vectors: Vectors) -> Iterator[tuple]:
    """Yield a measure, a system and its score on these blank rows."""
    both, blank = pd.concat([known, new]), [None] * len(new)
    for name, model in models.items():
        todos = Todos(both.description, both.list, created=both.created, model=model)
        for column in COLUMNS:
            found = todos.fill([*known[column], *blank])["value"].to_pylist()
            yield column, name, np.mean(new[column].astype(str) == found)
        found = todos.fill([*known.hours, *blank], numeric=True).to_pydict()
        yield "hours within a factor of 2", name, near(found["value"], new.hours)
        yield "hours in the range", name, np.mean(new.hours.between(found["low"], found["high"]))
    for name, own in {"regression on MiniLM": vectors, "regression on TF-IDF": tfidf}.items():
        for column, right in zip(COLUMNS, regression(own, known, new, COLUMNS), strict=True):
            yield column, name, right.mean()
        inputs, asked = own(known, new)
        found = np.exp(Ridge().fit(inputs, np.log(known.hours)).predict(asked))
        yield "hours within a factor of 2", name, near(found, new.hours)


def near(found: Sequence[float], hours: pd.Series) -> float:
    return np.mean((found <= 2 * hours) & (found >= hours / 2))


def print_suggestions(owners: dict[str, pd.DataFrame], models: Models, vectors: Vectors) -> None:
    answers = pd.concat(
        pd.DataFrame({"owner": owner, "system": name, "right": [*right], "confidence": confidences})
        for owner, rows in owners.items()
        for name, right, confidences in replays(rows, models, vectors)
    )
    print_replays("All eight projects", answers[answers.owner != "tracker"])
    print_replays(
        "The four projects that chose no setting", answers[~answers.owner.isin({*TUNED_ON, "tracker"})]
    )
    print_replays("The tracker", answers[answers.owner == "tracker"])


def print_fills(tasks: pd.DataFrame, models: Models, vectors: Vectors) -> None:
    starts = np.linspace((tasks.index < TRACKER_TUNED_ON).sum(), len(tasks) - BLANK, ROUNDS, dtype=int)
    rows = (row for at in starts for row in fills(tasks[:at], tasks[at : at + BLANK], models, vectors))
    scores = pd.DataFrame(rows, columns=["measure", "system", "score"])
    table = scores.groupby(["system", "measure"], sort=False).score.mean().unstack(sort=False)
    table.insert(len(COLUMNS), "mean", table[[*COLUMNS]].mean(axis=1))
    print(f"Filling {BLANK} blank rows at a time\n{table.round(3).to_string(na_rep='')}")


def main(folder: Path, job: Literal["suggest", "fill"], folders: list[str]) -> None:
    owners = (projects(folder) if job == "suggest" else {}) | {"tracker": tracker(folder)}
    texts = [*pd.concat(owners.values()).description.unique()]
    models, vectors = {name: RememberingEncoder.load(name) for name in folders}, minilm(texts)
    for model in models.values():
        model.encode(texts)
    if job == "fill":
        print_fills(owners["tracker"], models, vectors)
    else:
        print_suggestions(owners, models, vectors)


if __name__ == "__main__":
    typer.run(main)
