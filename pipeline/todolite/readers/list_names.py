"""List names for formats that keep them outside the rows."""

import re
from pathlib import Path

from todolite.readers.tables.columns import Table

# An export's project number, as in "Home [2203306141]", or a browser's "Home (1)".
_FILE_NUMBER = re.compile(r" ?(?:\[\w*\d\w*\]|\(\d{1,2}\))$")
_UNNAMED_SHEET = re.compile(r"(?:sheet|table|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*", re.IGNORECASE)


def file_list(path: Path) -> str:
    return _FILE_NUMBER.sub("", path.stem)


def sheet_list(table: Table) -> str:
    """Return a sheet's name if it sets the sheet apart from others, and someone chose it."""
    return "" if _UNNAMED_SHEET.fullmatch(table.sheet) else table.sheet


def table_list(table: Table) -> str:
    return sheet_list(table) or file_list(table.path)
