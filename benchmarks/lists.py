"""The list measures on real lists, for model folders and their peers (docs/evaluation.md).

python benchmarks/lists.py FOLDER report all models/encoder models/fast    # owners that no model has seen
python benchmarks/lists.py FOLDER report halve known.csv new.csv           # write each owner's two halves
python benchmarks/lists.py FOLDER report new models/encoder models/fast    # score the other halves
python benchmarks/lists.py FOLDER report tables lists                      # write a table of each kind

FOLDER holds projects.csv, checklists.csv and groceries.csv. Settings are chosen with `tune` for `report`.
"""

from pathlib import Path
from typing import Literal

import pandas as pd
import typer

from todolite import Encoder
from todolite.core.hashing import text_hash
from todolite.evaluation.list_measures import Owner
from todolite.evaluation.list_scores import list_scores
from todolite.evaluation.real_lists import read_lists
from todolite.model.pretrained import FrozenEncoder
from todolite.params import MINILM, MPNET
from todolite.resources.hub import pretrained_folder

KNOWN = 1700  # to-dos in all
Command = Literal["all", "halve", "new", "tables"]


def halves(rows: pd.DataFrame) -> pd.DataFrame:
    """Each description is known or new, for every owner alike. The largest owners are cut down to fit."""
    rows = rows.assign(draw=rows.description.map(text_hash)).sort_values("draw")
    rows = rows.assign(is_known=rows.draw % 2 == 0, place=rows.groupby("user").cumcount())
    return rows.sort_values("place", kind="stable").head(2 * KNOWN)


def owners(rows: pd.DataFrame) -> dict[str, list[Owner]]:
    found = {}
    for (kind, user), own in rows.groupby(["kind", "user"], sort=False):
        is_known = own.get("is_known", pd.Series(False, own.index))
        new, known = (
            zip(each.description, each["list"], strict=True) for each in (own[~is_known], own[is_known])
        )
        found.setdefault(kind, []).extend(filter(None, [Owner.of(user, new, known)]))
    return found


def main(folder: Path, part: Literal["tune", "report"], command: Command, paths: list[str]) -> None:
    rows = read_lists(folder, part)
    if command == "tables":
        Path(paths[0]).mkdir(exist_ok=True)
        for kind, own in rows.groupby("kind"):
            own[["description", "list", "user"]].to_csv(Path(paths[0], f"{kind}.csv"), index=False)
        return
    if command == "halve":
        both = halves(rows)
        for path, half in zip(paths, ("is_known", "not is_known"), strict=True):
            both.query(half)[["description", "list", "user"]].to_csv(path, index=False)
        return
    encoders = {path: Encoder.load(path).encode for path in paths}
    for name, model in {"base": MINILM, "all-mpnet-base-v2": MPNET}.items():
        encoders[name] = FrozenEncoder(pretrained_folder(model, name), 48).embed
    scores = list_scores(owners(halves(rows) if command == "new" else rows), encoders).to_pandas()
    means = scores[scores.owner.isna()].assign(spread=lambda each: (each.high - each.low) / 2)
    by_kind = means.query("measure == 'mean'").pivot(index="encoder", columns="owners", values="score")
    by_measure = means.pivot_table("score", "encoder", "measure")
    print(by_kind.join(by_measure).round(3).to_string())
    print(means.query("measure == 'mean'").groupby("owners")[["todos", "spread"]].mean().round(3))


if __name__ == "__main__":
    typer.run(main)
