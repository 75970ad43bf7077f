"""Summaries of the scores on the jobs, and the verdict's text."""

from collections.abc import Iterator, Mapping
from pathlib import PureWindowsPath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.grouping import grouped
from todolite.core.messages import printable
from todolite.output.terminal import print_table
from todolite.report.scores import TextTable, short, with_margin

NOTES = {
    "seen owners": "Held-out to-dos of owners whose other to-dos were trained on.",
    "unseen owners": "Owners who were held out whole.",
}


def print_list_scores(scores: pa.Table, verdict: str) -> None:
    for title, note, header, rows in list_tables(scores):
        print_table(f"{title}. {note}", header, rows)
    print(printable(verdict))


def verdict_text(said: Mapping[str, Any]) -> str:
    """Return the lines of verdict.json: what was compared, each job, and last which model to ship."""
    heading = [f"{said['compared']}:"] if "compared" in said else []
    jobs = (f"  {job}: {line}" for job, line in said.get("jobs", {}).items())
    return "\n".join([*heading, *jobs, said["verdict"]])


def list_tables(scores: pa.Table, by_owner: bool = False) -> Iterator[TextTable]:
    for group, rows in grouped((row["owners"], row) for row in scores.to_pylist()).items():
        means = grouped((row["encoder"], row) for row in rows if row["owner"] is None)
        first, owners = next(iter(means.values())), {row["owner"] for row in rows} - {None}
        counts = f"To-dos: {first[0]['todos']:,}. Owners: {len(owners):,}."
        note = f"{NOTES.get(group, 'Another table of lists.')} {counts} ± is half of a 95% interval."
        rival = "before lists" if "before lists" in means else "base"
        cells = [
            [encoder, *map(with_margin, own), "" if encoder == rival else _gain(own[-1])]
            for encoder, own in means.items()
        ]
        header = ["", *(row["measure"] for row in first), f"gain over {rival}"]
        title = f"Lists: {_name(group)}"
        yield TextTable(title, note, header, cells)
        if by_owner and len(owners) > 1:
            each = grouped(
                (row["owner"], row) for row in rows if row["owner"] in owners and row["measure"] == "mean"
            )
            cells = [
                [owner or "(no user)", f"{own[0]['todos']:,}", *map(with_margin, own)]
                for owner, own in each.items()
            ]
            yield TextTable(f"{title}, one by one", "The mean of the jobs.", ["", "to-dos", *means], cells)


def list_metrics(scores: pa.Table) -> dict[str, Any]:
    means = scores.filter(pc.field("owner").is_null() & (pc.field("measure") == "mean")).to_pylist()
    groups = grouped((row["owners"], (row["encoder"], round(row["score"], 4))) for row in means)
    return {_name(group): dict(own) for group, own in groups.items()}


def _name(group: str) -> str:
    return PureWindowsPath(group).name  # which drops the folders of either kind of path


def _gain(row: Mapping[str, Any]) -> str:
    spread = short((row["gain_high"] - row["gain_low"]) / 2)
    return f"{row['gain']:+.3f} ± {spread}".replace("0.", ".", 1)
