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

RANKED = {"value": pa.string(), "confidence": pa.float64()}
ESTIMATED = dict.fromkeys(["value", "low", "high"], pa.float64())

_NUMBER = re.compile(r"[-+]?[\d.,]{1,30}(?:e[-+]?\d{1,3})?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def filled(now: Snapshot, values: Sequence[str], numeric: bool, min_confidence: float) -> pa.Table:
    """Give a row for each to-do whose value is empty, in their order."""
    if numeric and min_confidence:
        raise TodoliteError("A number has a range, and no confidence. Leave out the minimum confidence.")
    if now.rows and not any(values):
        raise TodoliteError("No to-do has a value to learn from. Fill some in, or choose another column.")
    labels = _numbers(now.rows, values) if numeric else list(map(normalise, values))
    found: dict[int, Sequence[object]] = {}
    for own in now.people.values():
        if blank := [place for place, at in enumerate(own) if not values[at]]:
            owner = Owner([now.rows[at] for at in own], [labels[at] for at in own], now.memory, False)
            written = grouped((labels[at], values[at]) for at in own)
            answers = owner.estimate(blank) if numeric else _ranked(owner, blank, written, min_confidence)
            found.update(zip((own[place] for place in blank), answers, strict=True))
    rows, kinds = sorted(found), enumerate((ESTIMATED if numeric else RANKED).items())
    columns = {name: array((found[at][column] for at in rows), kind) for column, (name, kind) in kinds}
    return row_table([now.rows[at] for at in rows], **columns)


def _ranked(
    owner: Owner, blank: list[int], written: dict[str, list[str]], min_confidence: float
) -> list[Sequence[object]]:
    """Give each value in its commonest spelling."""
    usual = {label: Counter(sorted(each)).most_common(1)[0][0] for label, each in written.items()}
    return [(usual[y] if y and sure >= min_confidence else None, sure) for y, sure in owner.rank(blank)]


def _numbers(rows: Sequence[Row], values: Sequence[str]) -> list[str]:
    """Write each number as Python does. They may have a decimal comma, and a unit that all share."""
    digits = {value: _NUMBER.findall(value) for value in values if value}
    units = {value: _NUMBER.sub("", value).strip().lower().removesuffix("s") for value in digits}
    [(unit, _)] = Counter(units.values()).most_common(1) or [("", 0)]
    marked = [each for own in digits.values() for each in own if "," in each or "." in each]
    has_decimal_comma = not (all(map(_THOUSANDS.fullmatch, marked)) or any("." in each for each in marked))
    numbers = {"": ""}
    for value, own in digits.items():
        try:
            [number] = (float(each.replace(",", ".") if has_decimal_comma else each) for each in own)
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or units[value] != unit:
            row = rows[values.index(value)]
            raise TodoliteError(
                f"{row.file or 'The to-do in'} row {row.row} has the value {value[:40]!r}. Write each value "
                "as one number, such as 0.5 or 1200, and all in the same unit, or leave it blank."
            )
        numbers[value] = repr(number)
    return list(map(numbers.__getitem__, values))
