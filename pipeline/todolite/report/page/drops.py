"""What each stage dropped, with as many of the rows behind each reason as there is room for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import escape

from todolite.output.terminal import shorten
from todolite.report.page.limits import MAX_CHARACTERS
from todolite.report.page.results import Results, file_name

MAX_REASONS = 20  # of one stage
MAX_ROWS = 200  # of one reason
ROW_MARKUP = 32  # bytes
_REJECTED = f"""
SELECT description, file, row FROM rejected WHERE reason = $reason
ORDER BY md5(concat(file, ' ', row)), description LIMIT {MAX_ROWS}
"""


class Drop(NamedTuple):
    reason: str
    size: int
    rows: list[tuple[str, str]]  # a text, and where it was


def drops_by_stage(results: Results, budget: int) -> dict[str, list[Drop]]:
    reasons = {stage: own.most_common(MAX_REASONS) for stage, own in results.dropped.items()}
    share, drops = budget // max(1, sum(map(len, reasons.values()))), {}
    for stage, own in reasons.items():
        samples: dict[str, Sequence[Sequence[str]]] = dict(results.dropped[stage].samples())
        if stage == "ingest":
            samples |= {reason: _rejected(results, reason) for reason, _ in own}
        drops[stage] = [Drop(*each, list(_fitting(samples.get(each[0], []), share))) for each in own]
    return {stage: own for stage, own in drops.items() if own}


def _rejected(results: Results, reason: str) -> list[tuple[str, str]]:
    rows = results.store.run(_REJECTED, reason=reason)
    return [(text, f"{file_name(file)}, row {row}") for text, file, row in rows]


def _fitting(rows: Sequence[Sequence[str]], room: int) -> Iterator[tuple[str, str]]:
    for row in rows[:MAX_ROWS]:
        text, context = (shorten(each or "", MAX_CHARACTERS) for each in row)
        room -= len(escape(text + context).encode()) + ROW_MARKUP
        if room < 0:
            return
        yield text, context
