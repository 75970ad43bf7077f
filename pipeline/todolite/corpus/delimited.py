"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from todolite.corpus.columns import Rows, Table
from todolite.corpus.files import MAX_TEXT_BYTES, empty_file, read_text
from todolite.corpus.header import filled, find_header
from todolite.errors import TodoliteError

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\0"  # Never occurs in text, so each line is one cell.
_HEAD_ROWS = 30
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)

csv.field_size_limit(MAX_TEXT_BYTES)  # A long note in another column must not stop the file.


def open_delimited(path: Path, key_names: Collection[str]) -> Table:
    """Open a table under the delimiter that makes one of `key_names` a cell of its header."""
    text = read_text(path)
    delimiters = "\t" + _DELIMITERS if path.suffix.lower() == ".tsv" else _DELIMITERS
    if declared := _SEP_LINE.match(text):
        delimiters, text = declared[1], text[declared.end() :]

    heads = {delimiter: _head(path, text, delimiter) for delimiter in delimiters}
    found = {each: best for each, head in heads.items() if (best := find_header(head, key_names))}
    if not found:
        return Table(path, _first_row(path, text, heads), lambda positions: iter(()))

    delimiter = max(found, key=found.__getitem__)
    start = found[delimiter].position
    header = heads[delimiter][start]
    if len(header) == 1:
        delimiter = _NO_DELIMITER

    def select(positions: Sequence[int]) -> Rows:
        for line, cells in islice(_parse(path, text, delimiter), start + 1, None):
            if filled(cells[len(header) :]):
                raise TodoliteError(
                    f"{path}, line {line}: {len(cells)} cells under a header of {len(header)}. "
                    f"Put double quotes around text that holds {delimiter!r}, or name the extra column."
                )
            # Joined exports repeat their header.
            if filled(cells) and (cells != header or len(header) == 1):
                yield line, [cells[at] if at < len(cells) else "" for at in positions]

    return Table(path, header, select)


def _parse(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with the line it starts on."""
    if delimiter in ("\t", _NO_DELIMITER):
        text = _protect_stray_quotes(text, delimiter)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TodoliteError(
            f"{path}, line {line}: a quote is not closed at the end of its cell. "
            'Close it, and write a quote inside a quoted cell as "".'
        ) from error


def _protect_stray_quotes(text: str, delimiter: str) -> str:
    """Quote cells that merely start with a quote: spreadsheets quote such files, people and scripts don't."""
    edge = f"{delimiter}\n"
    # Quotes that span both columns and lines are two stray ones, not a pair.
    quoted = rf'"(?:(?:[^"{delimiter}]|"")*+|(?:[^"\n]|"")*+)"(?![^{edge}])'
    cell = rf'(?<![^{edge}]) *(?:{quoted}|("[^{edge}]*))'
    return re.sub(cell, lambda match: '"' + match[1].replace('"', '""') + '"' if match[1] else match[0], text)


def _head(path: Path, text: str, delimiter: str) -> list[list[str]]:
    rows = []
    with suppress(TodoliteError):  # Quotes look broken under the wrong delimiter.
        for _, cells in islice(_parse(path, text[:1_000_000], delimiter), _HEAD_ROWS):
            rows.append(cells)
    return rows


def _first_row(path: Path, text: str, heads: dict[str, list[list[str]]]) -> list[str]:
    """Return what to show as the columns of a file whose header was not recognised."""
    delimiter = max(heads, key=lambda each: sum(len(row) - 1 for row in heads[each] if row))
    rows = [cells for _, cells in islice(_parse(path, text, delimiter), _HEAD_ROWS) if filled(cells)]
    if not rows:
        raise empty_file(path)
    return next((row for row in rows if filled(row) > 1), rows[0])
