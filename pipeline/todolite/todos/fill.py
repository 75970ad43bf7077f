"""Fill the blanks of a column, for each user from their rows that have a value."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import pyarrow as pa

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.normalise import normalise
from todolite.todos.arrays import array
from todolite.todos.filing.owner import Owner
from todolite.todos.rows import Row, row_table
from todolite.todos.snapshot import Snapshot

_WITH_UNIT = re.compile(r"(.{1,40}?) ?([^\W\d]{0,20}|%)")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def filled(now: Snapshot, values: Sequence[str], numeric: bool, min_confidence: float) -> pa.Table:
    """Give a row for each to-do whose value is empty, in their order."""
    if now.rows and not any(values):
        raise TodoliteError(
            "No to-do has a value to learn from. Fill in some first, or choose another column."
        )
    labels = _numbers(now.rows, values) if numeric else list(map(normalise, values))
    found: dict[int, Sequence[object]] = {}
    for own in now.people.values():
        if not (blank := [place for place, at in enumerate(own) if not values[at]]):
            continue
        owner = Owner([now.rows[at] for at in own], [labels[at] for at in own], now.memory, of_lists=False)
        answers: list[Sequence[object]]
        if numeric:
            answers = [[None] * 3 if math.isnan(each[0]) else each for each in owner.estimate(blank).tolist()]
        else:
            spellings = grouped((labels[at], values[at]) for at in own if labels[at])
            usual = {label: Counter(sorted(each)).most_common(1)[0][0] for label, each in spellings.items()}
            ranked = owner.rank(blank)
            answers = [
                (label and usual[label] if sure >= min_confidence else None, sure) for label, sure in ranked
            ]
        found.update(zip((own[place] for place in blank), answers, strict=True))
    number, rows = pa.float64(), sorted(found)
    kinds = (
        dict.fromkeys(["value", "low", "high"], number)
        if numeric
        else {"value": pa.string(), "confidence": number}
    )
    columns = {
        name: array((found[at][n] for at in rows), kind) for n, (name, kind) in enumerate(kinds.items())
    }
    return row_table([now.rows[at] for at in rows], **columns)


def _numbers(rows: Sequence[Row], values: Sequence[str]) -> list[str]:
    """Write each number as Python does. They may have a decimal comma, and a unit that all share."""
    parts = {
        value: found.groups() if (found := _WITH_UNIT.fullmatch(value)) else ("", "")
        for value in values
        if value
    }
    units = Counter(unit.lower() for _, unit in parts.values())
    commas = [digits for digits, _ in parts.values() if "," in digits]
    is_decimal = not (
        all(map(_THOUSANDS.fullmatch, commas)) or any("." in each for each, _ in parts.values())
    )
    numbers = {"": ""}
    for value, (digits, unit) in parts.items():
        try:
            number = float(digits.replace(",", ".") if is_decimal else digits)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or unit.lower() != units.most_common(1)[0][0]:
            row = rows[values.index(value)]
            raise TodoliteError(
                f"{row.file or 'The to-do in'} row {row.row} has the value {value[:40]!r}, which is not a "
                "number like the others. Give it their unit and no thousands separator, or leave it blank."
            )
        numbers[value] = repr(number)
    return list(map(numbers.__getitem__, values))
