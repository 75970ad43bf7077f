"""Parse JSON, and look into it without trusting its shape."""

import json
import re
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import Limit, read_head, read_text
from todolite.readers.states import is_ticked
from todolite.readers.tables.columns import as_text, fold, fold_keys
from todolite.readers.tags import names_in

JSON_LIMIT = Limit(50 * 10**6, "JSON", "Split it into smaller files, or write one object a line.")

# Numbers stay as written, so that a title of 1.50 or a long id is not rounded.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None, strict=False)
_OBJECT_LINES = re.compile(r"\s*+\{.*\}[ \t,]*+\n\s*+\{")


def has_object_lines(path: Path) -> bool:
    return bool(_OBJECT_LINES.match(read_head(path)))


def load_json(path: Path) -> object:
    return parse_json(path, read_text(path, JSON_LIMIT), 1, "Correct it, or export the file again.")


def parse_json(path: Path, text: str, first_line: int, fix: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise TodoliteError(
            f"{path}, line {line}: not valid JSON ({error.msg}, column {error.colno}). {fix}"
        ) from error
    except RecursionError as error:
        raise TodoliteError(f"{path}, line {first_line}: the JSON is nested too deeply. {fix}") from error


class Node:
    """An object in an app's export. An absent or null key is empty, and one of another type is an error."""

    def __init__(self, path: Path, value: object, place: str = "") -> None:
        self.path, self._place = path, place
        if not isinstance(value, dict):
            raise self._error(place, "an object")
        self.fields, self._values = value, fold_keys(value)

    def has(self, *keys: str) -> bool:
        return all(fold(key) in self._values for key in keys)

    def holds(self, key: str, kind: type) -> bool:
        return isinstance(self._values.get(fold(key)), kind)

    def text(self, key: str) -> str:
        if isinstance(value := self._values.get(fold(key)), list | dict):
            raise self._error(f"{self._place}.{key}", "text")
        return as_text(value).strip()

    def names(self, *keys: str) -> list[str]:
        """The texts under the first of `keys` that has any, whether it holds one, an object or an array."""
        return next(filter(None, (names_in(self._values.get(fold(key))) for key in keys)), [])

    def name(self, *keys: str) -> str:
        return "".join(self.names(*keys)[:1])

    def flag(self, key: str) -> bool:
        return is_ticked(self.text(key))

    def child(self, key: str) -> "Node":
        return Node(self.path, self._values.get(fold(key)) or {}, f"{self._place}.{key}")

    def children(self, key: str) -> list["Node"]:
        if not isinstance(values := self._values.get(fold(key)) or [], list):
            raise self._error(f"{self._place}.{key}", "an array")
        return [Node(self.path, value, f"{self._place}.{key}[{at}]") for at, value in enumerate(values)]

    def objects(self, key: str) -> list["Node"]:
        """The objects in an array, passing over anything else, since the file may be another app's."""
        return objects_in(self.path, self._values.get(fold(key)))

    def members(self) -> list["Node"]:
        return [Node(self.path, value, f"{self._place}.{key}") for key, value in self._values.items()]

    def _error(self, place: str, expected: str) -> TodoliteError:
        return TodoliteError(
            f"{self.path}: {place.lstrip('.')} is not {expected}. Correct it, or export the file again."
        )


def objects_in(path: Path, value: object) -> list[Node]:
    values = value if isinstance(value, list) else []
    return [Node(path, each, f"[{at}]") for at, each in enumerate(values) if isinstance(each, dict)]
