"""A run's scores and verdict: its encoder against the same one before it learnt the user's lists."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from todolite.comparison.scores import BETTER, MIN_SCORED, Comparison
from todolite.comparison.verdict import choose, describe_todos, drawn_at_random, job_lines, jobs_with
from todolite.evaluation.list_scores import BASE, SCHEMA
from todolite.evaluation.owners import SEEN, UNSEEN

TRAINED, RIVAL = "todolite", "before lists"


class Run(NamedTuple):
    folders: dict[str, str]  # of the models that could be shipped: the user's own, then RIVAL and TRAINED
    has_corpus: bool
    learnt_lists: bool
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
    folders, lists = run.folders, "your lists" if run.has_corpus else "the starter's lists"
    first = next(iter(folders))
    keep = "Keep the one that you have"
    keep += f", {folders[first]}." if first != RIVAL else f", or if you have none, ship {folders[RIVAL]}."
    if not run.learnt_lists and first == RIVAL:
        keep = (
            f"Ship {folders[TRAINED]} only if `todolite compare` finds it better than the one that you have."
        )
    notes = (
        [] if run.learnt_lists else [f"This run learnt no lists, so {folders[RIVAL]} is the same encoder."]
    )
    group = max(groups, key=lambda name: groups[name].todos >= MIN_SCORED, default=SEEN)
    if not run.has_corpus and group in (SEEN, UNSEEN):
        notes.append("The starter's lists are model-written, and flatter the encoder: run it on your own.")
    if group not in groups:
        needed = (
            f"that takes an owner with about {MIN_SCORED / (run.hold_out or 1):.0f} to-dos on named lists"
        )
        cause = needed if run.hold_out else "`evaluate.hold_out` is 0"
        opening = f"Too few to tell whether {folders[TRAINED]} gained from {lists}: {cause}."
        return {"verdict": " ".join([opening, *notes])}

    comparison = groups[group]
    choice = choose(comparison, folders, keep)
    if lead := jobs_with(comparison.results(BASE, choice.model), BETTER):
        notes.insert(0, f"The untrained base is better than {folders[choice.model]} at {lead}.")
    where = "" if group == SEEN else f" ({group})"
    return {
        "verdict": " ".join([choice.sentence, *notes, *drawn_at_random(comparison), *caveats[group]]),
        "ship": folders[choice.model],
        "compared": f"{folders[TRAINED]} against {folders[RIVAL]}, the same encoder before it learnt "
        f"{lists}, on {describe_todos(comparison)}{where}",
        "jobs": job_lines(comparison, TRAINED, RIVAL),
    }


def _rows(comparison: Comparison) -> Iterator[dict[str, Any]]:
    for model in comparison.outcomes:
        jobs = {job: result.columns() for job, result in comparison.results(model, RIVAL).items()}
        if jobs:
            # The mean of the intervals is wide enough however the jobs are correlated.
            jobs["mean"] = {name: np.mean([each[name] for each in jobs.values()]) for name in jobs["filing"]}
        yield from ({"encoder": model, "measure": job} | columns for job, columns in jobs.items())
