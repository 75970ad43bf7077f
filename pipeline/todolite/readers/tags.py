"""Read a to-do's tags from a cell that holds a list, or text with separators."""

import re
from collections.abc import Iterable, Mapping

from todolite.readers.tables.columns import as_text

_NAME_KEYS = ("name", "title", "displayName", "username", "label", "value", "id")
_SEPARATOR = re.compile(r"[,;|\n]|\s(?=[#@])")
_QUOTED = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
_BLANKS = ("", "nan", "NaN", "<NA>", "None", "null")


def read_tags(value: object) -> tuple[str, ...]:
    """Return each tag once, in order, without a leading # or @."""
    if not isinstance(value, str):
        parts = names_in(value)
    elif value.startswith(("['", '["')):  # A list, as Python or JSON prints it.
        parts = [single or double for single, double in _QUOTED.findall(value)]
    else:
        parts = _SEPARATOR.split(value[1:-1] if value[:1] + value[-1:] in ("[]", "{}") else value)
    tags = (part.strip().lstrip("#@") for part in parts)
    return tuple(dict.fromkeys(tag for tag in tags if tag not in _BLANKS))


def names_in(value: object) -> list[str]:
    """Return the texts of a value or a list of them. An object, such as a label or a person, is its name."""
    values = (
        value if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) else [value]
    )
    return list(filter(None, map(_name, values)))


def _name(value: object) -> str:
    if isinstance(value, Mapping):
        value = next(filter(None, map(value.get, _NAME_KEYS)), None)
    return "" if isinstance(value, list | dict | bytes) else as_text(value).strip()
