"""How right the verbs and completions are on real people's lists, of the owners that nothing was tuned on."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa

from todolite.core.normalise import normalise
from todolite.evaluation.audit.completions import SAMPLE_SCHEMA, best_verb_phrases, precision
from todolite.evaluation.audit.figures import Figure, judgements, mean_figure, wording_hash

DATA = "real lists"
SAMPLE_SIZE = 100  # of each kind
TUNED_TASKS = 3000  # the first rows of the tracker


def later_tasks(tracker: Path) -> pd.DataFrame:
    """Read the company's tasks whose titles no rule was tuned on."""
    rows = pd.read_csv(tracker, usecols=["description", "list"], dtype=str, keep_default_na=False).map(
        normalise
    )
    rows = rows[rows.description != ""].drop_duplicates("description")
    return rows[rows.index >= TUNED_TASKS].assign(kind="tracker")


def audit_verbs(rows: pd.DataFrame, parsed: pa.Table) -> Iterator[Figure]:
    expected = {row["hash"]: row["verb"] for row in judgements("list_verbs")}
    found = dict(zip(parsed["text"].to_pylist(), parsed["verb"].to_pylist(), strict=True))
    rows = rows.drop_duplicates("description")
    labelled = rows.assign(verb=rows.description.map(wording_hash).map(expected)).dropna(subset="verb")
    for kind, part in _kinds(labelled):
        pairs = zip(part.description, part.verb, strict=True)
        right = ((found[text] or "").replace("-", " ") == verb.replace("-", " ") for text, verb in pairs)
        yield mean_figure("Main verb right", f"{DATA}, {kind}, model-labelled", "our parser", right)


def audit_completions(rows: pd.DataFrame, completions: pa.Table) -> tuple[list[Figure], pa.Table]:
    """The figures, and the sample that they rest on. A verdict holds only for the wording that was judged."""
    best = best_verb_phrases(completions)
    found = [best.get(todo, {}) for todo in zip(rows.description, rows.list, strict=True)]
    rows = rows.assign(**{name: [each.get(name) for each in found] for name in ("completion", "source")})
    figures = [
        mean_figure("To-dos with a verb phrase", f"{DATA}, {kind}", "our sources", part.completion.notna())
        for kind, part in _kinds(rows)
    ]
    inferred = rows[rows.completion.notna() & (rows.source != "itself")].drop_duplicates("description")
    inferred = inferred.assign(id=inferred.description.map(wording_hash))
    sample = inferred.sort_values("id").groupby("kind").head(SAMPLE_SIZE)
    verdicts = {(row["id"], row["hash"]): row["verdict"] for row in judgements("list_completions")}
    sample = sample.assign(hash=sample.completion.map(wording_hash))
    sample = sample.assign(verdict=[verdicts.get(key) for key in zip(sample.id, sample.hash, strict=True)])
    for kind, part in _kinds(sample):
        figures += precision(_as_table(part), f"{DATA}, {kind}")
    return figures, _as_table(sample)


def _kinds(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    yield "all kinds", rows
    yield from ((str(kind), part) for kind, part in rows.groupby("kind"))


def _as_table(sample: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(sample, SAMPLE_SCHEMA, preserve_index=False).replace_schema_metadata()
