"""What each stage dropped, with as many of the rows behind each reason as there is room for."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from markupsafe import escape

from todolite.output.terminal import shorten
from todolite.report.page.limits import MAX_CHARACTERS
from todolite.report.page.results import Results, file_name

MAX_REASONS = 20  # of one stage
MAX_ROWS = 200  # of one reason
CELL_MARKUP = 16  # bytes
OF_COMPLETIONS = ("commonsense", "frames")  # the stages that label a completion, and not a to-do
_REJECTED = f"""
SELECT description, file, row FROM rejected WHERE reason = $reason
ORDER BY md5(concat(file, ' ', row)), description LIMIT {MAX_ROWS}
"""
_OWNERS = """
SELECT completion, first([description, list] ORDER BY rank, description, list) FROM completions
WHERE completion IN (SELECT unnest($texts::TEXT[])) GROUP BY completion
"""
# What the dropped part of a to-do is, by reason or else by stage.
_PARTS = {"unsure_verb": "Its verb", "verb_names_no_action": "Its verb", "frames": "Dropped word"}
_PARTS |= {"completions": "Dropped completion", "commonsense": "Dropped answer"}
_PARTS |= dict.fromkeys(("judged_wrong", "corrected"), "Dropped label")

Rows = Sequence[Sequence[str]]


class Drop(NamedTuple):
    reason: str
    size: int
    header: list[str]
    rows: list[list[str]]


def drops_by_stage(results: Results, budget: int) -> dict[str, list[Drop]]:
    reasons = {stage: own.most_common(MAX_REASONS) for stage, own in results.dropped.items()}
    share = budget // max(1, sum(map(len, reasons.values())))
    return {
        stage: [Drop(reason, size, *_fitted(*_table(results, stage, reason), share)) for reason, size in own]
        for stage, own in reasons.items()
        if own
    }


def _table(results: Results, stage: str, reason: str) -> tuple[list[str], Rows]:
    """The sampled rows of one reason, under a name for each column."""
    if stage == "ingest":
        rejected = results.store.run(_REJECTED, reason=reason)
        return ["To-do", "From"], [(text, f"{file_name(file)}, row {row}") for text, file, row in rejected]
    rows = results.dropped[stage].samples().get(reason, [])
    part = _PARTS.get(reason) or _PARTS.get(stage, "Dropped label")
    if stage not in OF_COMPLETIONS:
        return ["Text" if stage in ("parse", "topics") else "To-do", "List", part], rows
    owners = dict(results.store.run(_OWNERS, texts=[text for text, *_ in rows]))
    named = [(*owners.get(text, ("", "")), text, dropped) for text, _, dropped in rows]
    return ["To-do", "List", "Its completion", part], named


def _fitted(header: list[str], rows: Rows, room: int) -> tuple[list[str], list[list[str]]]:
    """Leave out the empty columns, and the rows that there is no room for."""
    columns = [at for at in range(len(header)) if at == 0 or any(row[at] for row in rows)]
    cut = [[shorten(row[at] or "", MAX_CHARACTERS) for at in columns] for row in rows[:MAX_ROWS]]
    sizes = accumulate(sum(len(escape(cell).encode()) + CELL_MARKUP for cell in row) for row in cut)
    return [header[at] for at in columns], [row for row, size in zip(cut, sizes, strict=True) if size <= room]
