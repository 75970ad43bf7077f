"""The part of the `commands` study that runs on real lists, and its duplicates on the invented users."""

from functools import partial

import pandas as pd
from lists import TFIDF
from pages import best_in_bold, decimal, table
from work import Work

from todolite.comparison.remembering import RememberingEncoder
from todolite.evaluation.owners import table_owners
from todolite.evaluation.real_lists import KINDS
from todolite.params import RIVALS
from todolite.starter.users.invented import read_users
from todolite.starter.users.test import TEST_USERS
from todolite.starter.users.validation import VALIDATION_USERS
from todolite.studies.commands import on_lists, on_users
from todolite.studies.systems import Commands, Cosines, RegressionAndRules, fit_tfidf

WITH_RULES = ", with todolite's rules"  # for duplicates. That system also files by logistic regression.
INVENTED = "invented users"


def measure(work: Work) -> list[dict]:
    validation, systems = read_users(VALIDATION_USERS), {}
    for name, folder in work.models().items():
        systems[name] = Commands(model := RememberingEncoder.load(folder), model.encode)
    for rival in RIVALS:
        fit = partial(lambda encode, todos: encode, work.peers.transformer(rival))
        systems[rival.name] = Cosines(fit, validation)
        systems[rival.name + WITH_RULES] = RegressionAndRules(fit, validation)
    systems[TFIDF] = Cosines(partial(fit_tfidf, characters=True), validation)
    trials = {
        kind: partial(on_lists, owners=[each.new for each in table_owners(file)])
        for kind, file in work.list_tables("report").items()
    }
    trials[INVENTED] = partial(on_users, users=read_users(TEST_USERS))
    return [
        {"system": name, "kind": kind, "measure": measure, "score": resampled[0]}
        for name, system in systems.items()
        for kind, trial in trials.items()
        for measure, resampled in trial(system).items()
    ]


def commands_table(figures: dict) -> str:
    def cells(measure: str) -> pd.Series:
        scores = _scores(figures, measure)[[*KINDS]]
        better = scores.groupby(lambda name: name.removesuffix(WITH_RULES), sort=False).max()
        return _joined(best_in_bold(better))

    columns = {"Filed rightly": "list", "Search by a list's name": "search by list name", "Topics": "topics"}
    return table(pd.DataFrame({column: cells(measure) for column, measure in columns.items()}))


def duplicates_table(figures: dict) -> str:
    found = _scores(figures, "duplicates, retyped found")[[*KINDS]]
    others = 100 * _scores(figures, "duplicates, other pairs a to-do")[[*KINDS]]
    cells = {
        "Retyped copies found": _joined(found.map(decimal)),
        "Other pairs for 100 to-dos": _joined(others.map("{:.1f}".format)),
        "F1 on invented users": best_in_bold(_scores(figures, "duplicates, F1"))[INVENTED],
    }
    return table(pd.DataFrame(cells).loc[["todolite", RIVALS[-1].name + WITH_RULES, RIVALS[-1].name]])


def _scores(figures: dict, measure: str) -> pd.DataFrame:
    scores = pd.DataFrame(figures["commands"])
    return scores[scores.measure == measure].pivot_table("score", "system", "kind", sort=False)


def _joined(cells: pd.DataFrame) -> pd.Series:
    return cells.agg(" / ".join, axis=1)
