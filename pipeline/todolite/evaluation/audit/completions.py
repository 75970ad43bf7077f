"""How many unseen to-dos get a verb phrase, and how often an inferred phrase is right."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from todolite.evaluation.audit.figures import Figure, judgements, mean_figure, wording_hash

_TODO = ["description", "list"]


def with_verb_phrases(todos: pd.DataFrame, completions: pa.Table) -> pd.DataFrame:
    """Add each to-do's best `completion` that has a verb, and its `source`."""
    best = completions.filter(pc.field("verb") != "").to_pandas().drop_duplicates(_TODO)
    return todos.merge(best[[*_TODO, "completion", "source"]], "left", _TODO)


def coverage(todos: pd.DataFrame, data: str, system: str) -> Figure:
    return mean_figure("To-dos with a verb phrase", data, system, todos.completion.notna())


def judged_sample(todos: pd.DataFrame, size: int, judged: str) -> pd.DataFrame:
    """Take so many inferred verb phrases of each `kind`, in the order of `draw`, and add their verdicts.

    `judged` names the file of those. A verdict holds only for the `id` and the wording that were judged.
    """
    inferred = todos[todos.completion.notna() & (todos.source != "itself")].drop_duplicates("id")
    sample = inferred.sort_values("draw").groupby("kind").head(size)
    hashes = list(map(wording_hash, sample.completion))
    verdicts = {(row["id"], row["hash"]): row["verdict"] for row in judgements(judged)}
    return sample.assign(hash=hashes, verdict=list(map(verdicts.get, zip(sample.id, hashes, strict=True))))


def precision(sample: pd.DataFrame, data: str) -> Iterator[Figure]:
    where = "Inferred verb phrase right", f"{data}, model-labelled"
    yield mean_figure(*where, "of those judged", sample.verdict.dropna() == "right")
    yield mean_figure(*where, "share not yet judged", sample.verdict.isna())
