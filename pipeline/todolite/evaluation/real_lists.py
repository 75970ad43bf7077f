"""Public lists of real people, split into owners to tune on and to report on (docs/evaluation.md)."""

from pathlib import Path
from typing import TYPE_CHECKING

from todolite.core.hashing import text_hash
from todolite.core.normalise import normalise

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("projects", "checklists", "groceries")
TUNED_ON = {"karma", "sway", "zulip-mobile", "zulip-terminal", "norway-packing-list"}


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
