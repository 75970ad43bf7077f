"""Public lists of real people, split into owners to tune on and to report on (docs/evaluation.md)."""

from pathlib import Path
from typing import TYPE_CHECKING

from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("projects", "checklists", "groceries")
TUNED_ON = {"karma", "sway", "zulip-mobile", "zulip-terminal", "norway-packing-list"}
TUNED_TASKS = 3000  # the first rows of the tracker


def list_files(folder: Path) -> dict[str, Path]:
    return {kind: folder / f"{kind}.csv" for kind in KINDS}


def read_lists(folder: Path, part: str) -> "pd.DataFrame":
    """The English rows of the part `tune` or `report`, with their `kind`."""
    import pandas as pd  # slow, and planning a run needs only the files

    tables = {kind: pd.read_csv(file, keep_default_na=False) for kind, file in list_files(folder).items()}
    rows = pd.concat(tables, names=["kind"]).reset_index("kind").query("kind != 'groceries' or user == 'en'")
    rows[["description", "list"]] = rows[["description", "list"]].map(normalise)
    is_tuned = rows.user.isin(TUNED_ON) | rows.key.map(lambda key: key == key and text_hash(key) % 2 == 0)
    return rows[is_tuned == (part == "tune")].drop_duplicates(["user", "description"])


def later_tasks(tracker: Path) -> "pd.DataFrame":
    """Read the company's tasks whose titles no rule was tuned on."""
    import pandas as pd

    rows = pd.read_csv(tracker, usecols=["description", "list"], dtype=str, keep_default_na=False)
    rows = rows.map(normalise).query("description != ''").drop_duplicates("description")
    return rows[rows.index >= TUNED_TASKS].assign(kind="tracker")


def by_kind(rows: "pd.DataFrame") -> list[tuple[str, "pd.DataFrame"]]:
    """Return all the rows and then those of each kind, each under its name."""
    return [(f"real lists, {kind}", part) for kind, part in (("all kinds", rows), *rows.groupby("kind"))]
