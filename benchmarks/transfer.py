"""The `transfer` study, beside the scores on the Bag-of-Words Transfer poster."""

import pandas as pd
from pages import decimal, table
from runs import measure_machine
from work import Work

from todolite import read_artifact
from todolite.report.studies import POSTER, TASKS

TITLES = ["MultiNLI", "ABSA-L", "ABSA-R", "Target", "Stance", "Topic-2", "Topic-5"]
COLUMNS = dict(zip(TASKS, TITLES, strict=True))


def measure(work: Work) -> dict:
    project = work.study("transfer", {})
    tables = {name: read_artifact(name, project).to_dict("records") for name in ("transfer", "epoch_times")}
    return tables | {"machine": measure_machine(work)}


def scores_table(figures: dict) -> str:
    trials = pd.DataFrame(figures["transfer"]["transfer"])
    by_cell = trials[trials.model.isin(POSTER)].groupby(["model", "task"], sort=False).test
    poster = pd.DataFrame.from_dict(POSTER, orient="index", columns=TASKS)
    cells = by_cell.mean().unstack().reindex_like(poster).map(decimal) + " (" + poster.map(decimal) + ")"
    cells.loc["Typical sd over seeds"] = by_cell.std().groupby("task").median().map(decimal)
    return table(cells.rename(lambda name: name.replace(" DAN", "")).rename(columns=COLUMNS))


def epochs_table(figures: dict) -> str:
    found = figures["transfer"]
    seconds = pd.DataFrame(found["epoch_times"]).replace(COLUMNS).pivot_table("seconds", "encoder", "task")
    return table(seconds.map("{:.1f}".format), f"Seconds an epoch, on {found['machine']}")
