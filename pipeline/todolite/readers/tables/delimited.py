"""CSV and TSV files, read a row at a time."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import MAX_LINE, empty_file, read_head, read_lines
from todolite.readers.tables.columns import Rows, Table
from todolite.readers.tables.header import HEAD_ROWS, filled, find_header, is_record, likely_columns

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\0"  # Never occurs in text, so each line is one cell.
_MAX_CELL_LINES = 10_000
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


def open_delimited(path: Path, key_names: Collection[str]) -> list[Table]:
    """Open a table under the delimiter that makes one of `key_names` a cell of its header."""
    csv.field_size_limit(MAX_LINE)  # A long note in another column must not stop the file.
    text = read_head(path)
    delimiters = "\t" + _DELIMITERS if path.suffix.lower() == ".tsv" else _DELIMITERS
    if declared := _SEP_LINE.match(text):
        delimiters, text = declared[1], text[declared.end() :]

    heads = {delimiter: _head(path, text, delimiter) for delimiter in delimiters}
    found = {each: best for each, head in heads.items() if (best := find_header(head, key_names))}
    if not found:
        return [Table(path, _first_row(path, text, heads))]

    delimiter = min(found, key=found.__getitem__)
    start = found[delimiter].position
    header = heads[delimiter][start]
    if len(header) == 1:
        delimiter = _NO_DELIMITER

    def select(positions: Sequence[int]) -> Rows:
        width = len(header)
        lines = read_lines(path)
        if declared:
            lines = chain(["\n"], islice(lines, 1, None))
        for line, cells in islice(_parse(path, lines, delimiter), start + 1, None):
            if len(cells) != width:
                if filled(cells[width:]):
                    raise TodoliteError(
                        f"{path}, line {line}: {len(cells)} cells under a header of {width}. "
                        f"Put double quotes around text that holds {delimiter!r}, or name the extra column."
                    )
                cells = cells[:width] + [""] * (width - len(cells))
            if is_record(cells, header):
                yield line, [cells[at] for at in positions]

    return [Table(path, header, select)]


def _parse(path: Path, lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line it starts on."""
    if delimiter in ("\t", _NO_DELIMITER):
        lines = _protect_stray_quotes(lines, delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TodoliteError(
            f"{path}, line {line}: a quote is not closed at the end of its cell, or within "
            f'{MAX_LINE:,} characters. Close it, and write a quote inside a quoted cell as "".'
        ) from error


def _protect_stray_quotes(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Quote cells that merely start with a quote: spreadsheets quote such files, people and scripts don't."""
    edge = f"{delimiter}\n"
    inside = rf'(?:[^"{delimiter}]|"")*+'
    # Quotes that span both columns and lines are two stray ones, not a pair.
    quoted = rf'"(?:{inside}|(?:[^"\n]|"")*+)"(?![^{edge}])'
    cell = re.compile(rf'(?<![^{edge}]) *(?:{quoted}|("[^{edge}]*))')
    opens, stays_open = re.compile(rf'(?<![^{edge}]) *"{inside}\Z'), re.compile(inside)

    def protected(held: list[str]) -> Iterable[str]:
        text = cell.sub(lambda it: '"' + it[1].replace('"', '""') + '"' if it[1] else it[0], "".join(held))
        return io.StringIO(text)

    held: list[str] = []  # Lines wait here until it is known whether their quote closes.
    for line in lines:
        if not held and '"' not in line:
            yield line
            continue
        is_open = (held and stays_open.fullmatch(line)) or opens.search(line)
        held.append(line)
        if not is_open or len(held) > _MAX_CELL_LINES:
            yield from protected(held)
            held = []
    yield from protected(held)


def _head(path: Path, text: str, delimiter: str) -> list[list[str]]:
    rows = []
    with suppress(TodoliteError):  # Quotes look broken under the wrong delimiter.
        for _, cells in islice(_parse(path, io.StringIO(text), delimiter), HEAD_ROWS):
            rows.append(cells)
    return rows


def _first_row(path: Path, text: str, heads: dict[str, list[list[str]]]) -> list[str]:
    """Return what to show as the columns of a file whose header was not recognised."""
    delimiter = max(heads, key=lambda each: sum(len(row) - 1 for row in heads[each] if row))
    rows = [cells for _, cells in islice(_parse(path, io.StringIO(text), delimiter), HEAD_ROWS)]
    if not (columns := likely_columns(rows)):
        raise empty_file(path)
    return columns
