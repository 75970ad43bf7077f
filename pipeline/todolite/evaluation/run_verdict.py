"""A run's scores and verdict: its encoder against the same one before it learnt the user's lists."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import pyarrow as pa

from todolite.comparison.histories import MIN_TODOS
from todolite.comparison.scores import BETTER, MIN_SCORED, Comparison
from todolite.comparison.verdict import Choice, choose, describe_todos, drawn_at_random, job_lines, jobs_with
from todolite.evaluation.owners import SEEN, UNSEEN

TRAINED, RIVAL, BASE = "todolite", "before lists", "base"
OWN_LISTS, STARTER_LISTS = "your lists", "the starter's lists"
SCHEMA = pa.schema(
    dict.fromkeys(["owners", "owner", "encoder", "measure"], pa.string())
    | {"todos": pa.int64()}
    | dict.fromkeys(["score", "low", "high", "gain", "gain_low", "gain_high"], pa.float64())
)


class Run(NamedTuple):
    folders: dict[str, str]  # of the models that could be shipped: the user's own, then RIVAL and TRAINED
    has_corpus: bool
    learnt: str | None  # the lists that TRAINED learnt after RIVAL: OWN_LISTS or STARTER_LISTS
    hold_out: float


def score_table(groups: Mapping[str, Comparison]) -> pa.Table:
    """Return a row for each group, owner, model and job. An owner of null stands for the whole group."""
    rows = []
    for group, whole in groups.items():
        parts = [(each.owner, whole.of_owner(at)) for at, each in enumerate(whole.histories)]
        for owner, part in (*parts, (None, whole)):
            rows += [{"owners": group, "owner": owner, "todos": part.todos} | row for row in _rows(part)]
    return pa.Table.from_pylist(rows, SCHEMA)


def verdict(
    groups: Mapping[str, Comparison], caveats: Mapping[str, Sequence[str]], run: Run
) -> dict[str, Any]:
    """Return the verdict on the first group that has enough to-dos, or else on the first."""
    group = max(groups, key=lambda name: groups[name].todos >= MIN_SCORED, default=SEEN)
    trained, rival = run.folders[TRAINED], run.folders[RIVAL]
    lists = run.learnt or "any lists"
    notes = [] if run.learnt else [f"This run learnt no lists, so {rival} is the same encoder."]
    if run.has_corpus and run.learnt == STARTER_LISTS:
        notes.append("This run learnt none of your lists: `lists.sources` omits them, or they are too few.")
    if not run.has_corpus and group in (SEEN, UNSEEN):
        notes.append("The starter's lists are model-written, and flatter the encoder: run it on your own.")
    if group not in groups:
        opening = f"Too few to tell whether {trained} gained from {lists}: {_why_too_few(run.hold_out)}."
        return {"verdict": " ".join([opening, *notes, *caveats.get(group, ())])}

    comparison = groups[group]
    model, sentence = _choice(comparison, run)
    if lead := jobs_with(comparison.results(BASE, model), BETTER):
        notes.insert(0, f"The untrained base is better than {run.folders[model]} at {lead}.")
    todos = describe_todos(comparison) + ("" if group == SEEN else f" ({group})")
    return {
        "verdict": " ".join([sentence, *notes, *drawn_at_random(comparison), *caveats[group]]),
        "ship": run.folders[model],
        "compared": f"{trained} against {rival}, the same encoder before it learnt {lists}, on {todos}",
        "jobs": job_lines(comparison, TRAINED, RIVAL),
    }


def _choice(comparison: Comparison, run: Run) -> Choice:
    """Where the user names no model of their own, the rival stands for the one that they have."""
    folders = {name: folder for name, folder in run.folders.items() if name != RIVAL or run.learnt}
    first, folder = next(iter(folders.items()))
    keep = {
        RIVAL: f"Keep the one that you have, or if you have none, ship {folder}.",
        TRAINED: f"Keep the one that you have unless `todolite compare` finds {folder} better.",
    }
    return choose(comparison, folders, keep.get(first, f"Keep the one that you have, {folder}."))


def _why_too_few(hold_out: float) -> str:
    if not hold_out:
        return "`evaluate.hold_out` is 0"
    return (
        f"that takes about {MIN_SCORED / hold_out:.0f} to-dos on named lists, of owners with {MIN_TODOS} each"
    )


def _rows(comparison: Comparison) -> Iterator[dict[str, Any]]:
    for model in comparison.outcomes:
        jobs = {job: result.columns() for job, result in comparison.results(model, RIVAL).items()}
        if jobs:
            # The mean of the intervals is wide enough however the jobs are correlated.
            jobs["mean"] = {name: fmean(each[name] for each in jobs.values()) for name in jobs["filing"]}
        yield from ({"encoder": model, "measure": job} | columns for job, columns in jobs.items())
