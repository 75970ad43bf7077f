"""Compare model folders on the newest to-dos of a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from todolite.comparison.histories import MIN_LISTS, MIN_TODOS, Filing, in_order, is_enough, split_newest
from todolite.comparison.jobs import JOBS
from todolite.comparison.remembering import RememberingEncoder
from todolite.comparison.scores import Comparison, run_jobs
from todolite.comparison.verdict import choose, describe_todos, drawn_at_random, job_lines, without_memorised
from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.normalise import normalise, normalise_list
from todolite.core.privacy import without_addresses
from todolite.todos.arrays import array
from todolite.todos.calibrated import warn_of_unreadable
from todolite.todos.rows import Row

# A fifth is new, as in a run's hold-out. A small file gives up to two fifths, to reach a hundred.
SHARES, WANTED, MAX_NEW = (0.2, 0.4), 100, 2000
SCHEMA = pa.schema(
    dict.fromkeys(["job", "model"], pa.string())
    | dict.fromkeys(["score", "low", "high", "gain", "gain_low", "gain_high"], pa.float64())
    | {"verdict": pa.string()}
)


def compare_folders(
    rows: Iterable[Row], source: Path, folders: Sequence[str | Path]
) -> tuple[pa.Table, list[str]]:
    """Return a row for each job and model, with its gain over the first model, and the verdict's lines."""
    models = {str(folder): RememberingEncoder.load(folder) for folder in folders}
    owners = owners_filings(rows, source, "Check its list and user columns, and any --user.")
    share = min(max(SHARES[0], WANTED / sum(map(len, owners.values()))), SHARES[1])
    histories, caveats = without_memorised(split_newest(owners, share, MAX_NEW), models)
    if not (texts := [todo.description for each in histories for todo in each.scored]):
        raise TodoliteError(
            f"{source} has nothing fair to compare on. {' '.join(caveats)} "
            "Give an export with to-dos that were written since the models were trained."
        )
    warn_of_unreadable(max(each.count_unreadable(texts) for each in models.values()))
    names = {str(at): str(folder) for at, folder in enumerate(folders)}  # a folder may be given twice
    outcomes = {folder: run_jobs(histories, model) for folder, model in models.items()}
    comparison = Comparison(histories, {key: outcomes[folder] for key, folder in names.items()})

    (first, *others), lines = names, []
    for key in others:
        lines.append(f"{names[key]} against {names[first]}, on {describe_todos(comparison)}:")
        lines += [f"  {job}: {line}" for job, line in job_lines(comparison, key, first).items()]
    choice = choose(comparison, names, f"Keep the one that you have, {names[first]}.")
    lines.append(" ".join([choice.sentence, *drawn_at_random(comparison), *caveats]))
    return _table(comparison, names), lines


def owners_filings(rows: Iterable[Row], source: Path, fix: str) -> dict[str, list[Filing]]:
    """Return the to-dos of each owner who has enough to be scored, as `ingest` spells them and `in_order`."""

    def filing(row: Row) -> Filing:
        description, name = (without_addresses(normalise(text)) for text in (row.description, row.list))
        return Filing(description, normalise_list(name), row.created)

    written = grouped((row.user.casefold(), filing(row)) for row in rows)
    if not (owners := {owner: own for owner in written if is_enough(own := in_order(written[owner]))}):
        raise TodoliteError(
            f"{source} has no owner with {MIN_TODOS} to-dos on {MIN_LISTS} or more lists that name "
            f"a subject, which is too few to tell models apart. {fix}"
        )
    return owners


def _table(comparison: Comparison, names: dict[str, str]) -> pa.Table:
    first = next(iter(names))
    results, rows = {key: comparison.results(key, first) for key in names}, []
    for job in JOBS:
        for key, name in names.items():
            row: dict[str, object] = {"job": job, "model": name}
            if result := results[key].get(job):
                row |= result.columns() | {"verdict": None if key == first else result.finding}
            rows.append(row)
    return pa.table({each.name: array((row.get(each.name) for row in rows), each.type) for each in SCHEMA})
