"""The real lists that filing is tuned and reported on (docs/filing.md), in the order of writing."""

from pathlib import Path

import pandas as pd

from todolite.core.normalise import normalise, normalise_list
from todolite.evaluation.real_lists import TUNED_ON

COLUMNS = ("area", "kind", "priority", "developer")  # the tracker's, for `fill`


def owners(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Give each owner's rows, normalised, with each description once."""
    rows = rows.assign(
        description=rows.description.map(normalise),
        list=rows.list.map(normalise_list),
        created=pd.to_datetime(rows.created),
    )
    return {user: own.drop_duplicates("description") for user, own in rows.groupby("user")}


def projects(folder: Path) -> dict[str, pd.DataFrame]:
    return owners(pd.read_csv(folder / "projects.csv", keep_default_na=False))


def tuning_projects(folder: Path) -> dict[str, pd.DataFrame]:
    tuned_on = {user: own for user, own in projects(folder).items() if user in TUNED_ON}
    return owners(pd.read_parquet(folder / "many-projects.parquet")) | tuned_on


def tracker(folder: Path) -> pd.DataFrame:
    """Its index is the row's number in the file, from 0."""
    return owners(pd.read_csv(folder / "tracker.csv", keep_default_na=False).assign(user=""))[""]
