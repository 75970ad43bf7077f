"""The six measures: of the encoders and their baselines on test data, and of the ablation on validation."""

import pandas as pd
from lists import MARGIN, margins
from pages import best_in_bold, decimal, table
from work import Work

from todolite import read_artifact
from todolite.engine.params_file import read_yaml
from todolite.evaluation.measures import measure_rows
from todolite.evaluation.real_lists import KINDS
from todolite.stages.paths import ENCODER, FAST, PRESETS

NAMES = {"todolite fast": "its fast encoder", "word vectors": "GloVe"}
VARIANTS = (
    "no facets",
    "no list task",
    "none of the paper's tasks",
    "decoders in place of matching",
    "LITE alone",
)


def measure(work: Work) -> list[dict]:
    project = work.project("default")
    encoders = work.peers.beside(project / ENCODER, project / FAST).items()
    return [row for name, encode in encoders for row in measure_rows(name, encode, "test", work.params)]


def measure_ablation(work: Work) -> list[dict]:
    public = read_yaml(PRESETS / "public.yaml")["ablation"]
    ablation = public | {"variants": {"as it is": {}} | {name: public["variants"][name] for name in VARIANTS}}
    tables = {kind: str(file) for kind, file in work.list_tables("tune").items()}
    settings = {"ablation": ablation, "evaluate": {"tables": list(tables.values())}}
    scores = read_artifact("ablation", work.study("ablation", settings))
    return scores.replace({f"lists: {file}": kind for kind, file in tables.items()}).to_dict("records")


def scores_of(figures: dict) -> pd.DataFrame:
    """Return a row for each encoder: todolite's own, and then the baselines from the best down."""
    scores = pd.DataFrame(figures["measures"]).pivot_table("score", "encoder", "measure", sort=False)
    return pd.concat([scores[:2], scores[2:].sort_values("mean", ascending=False)]).rename(NAMES)


def measures_table(figures: dict) -> str:
    cells, rows = best_in_bold(scores_of(figures)), pd.DataFrame(figures["measures"])
    cells.loc[MARGIN] = margins(rows).groupby(rows.measure).mean().map(decimal)
    return table(cells)


def ablation_table(figures: dict) -> str:
    rows = pd.DataFrame(figures["ablation"])
    scores = rows.pivot_table("score", "encoder", "measure", sort=False)
    spreads = margins(rows).groupby(rows.measure).mean()
    cells = pd.DataFrame({"Six measures": scores["mean"], "Real lists": scores[[*KINDS]].mean(axis=1)})
    # The kinds have other owners, so their errors are independent.
    cells.loc[MARGIN] = [spreads["mean"], (spreads[[*KINDS]] ** 2).sum() ** 0.5 / len(KINDS)]
    return table(cells.map(decimal).rename({"LITE alone": "the paper's tasks alone"}), "Variant")
