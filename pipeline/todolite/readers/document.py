"""What every recogniser and reader is handed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import NoDescriptionsError, empty_file, read_head
from todolite.readers.json_files import Node, has_object_lines, load_json, objects_in
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.columns import FRAME_PATH, Table
from todolite.readers.tables.delimited import open_delimited
from todolite.readers.tables.json_tables import json_table, open_json_lines

Names = Sequence[str]

_HEAD_LINES = 200
_HEAD_OBJECTS = 200
_SETTINGS = {
    "description": "--description-column, or ingest.description_column in params.yaml",
    "list": "--list-column, or ingest.list_column in params.yaml",
    "user": "--user-column",
}


@dataclass(frozen=True)
class Document:
    """A file, a sheet or a data frame. Each view of it is parsed once, when first asked for."""

    path: Path
    suffix: str
    named: NamedColumns
    opened: Table | None = None

    @cached_property
    def lines(self) -> list[str]:
        """The first lines that are not blank."""
        if not (head := read_head(self.path).strip()):
            raise empty_file(self.path)
        return [line.strip() for line in head.split("\n", _HEAD_LINES)[:_HEAD_LINES] if line.strip()]

    @cached_property
    def json(self) -> object:
        """The whole file's value, or None if it has one object a line."""
        return None if has_object_lines(self.path) else load_json(self.path)

    @cached_property
    def root(self) -> Node:
        """The top JSON object, empty if there is none."""
        return Node(self.path, self.json if isinstance(self.json, dict) else {})

    @property
    def array(self) -> list[object]:
        return self.json if isinstance(self.json, list) else []

    def nodes(self, *keys: str) -> list[Node]:
        """The objects of the top array, or of the first array under one of `keys`."""
        key = next((key for key in keys if self.root.holds(key, list)), None)
        if key:
            return self.root.children(key)
        return [Node(self.path, each, f"[{at}]") for at, each in enumerate(self.array)]

    def objects(self, *keys: str) -> list[Node]:
        """A look at the same objects, to recognise them by, which no shape of file can fail."""
        top = objects_in(self.path, self.array[:_HEAD_OBJECTS])
        return top or next(filter(None, map(self.root.objects, keys)), [])

    @cached_property
    def table(self) -> Table:
        if self.opened:
            return self.opened
        if self.suffix == ".json":
            lines = self.json is None and has_object_lines(self.path)
            return open_json_lines(self.path, ())[0] if lines else json_table(self.path, self.json)
        try:
            return open_delimited(self.path, self.named.header_keys)[0]
        except TodoliteError:  # Text that is no table at all can look like a broken one.
            return Table(self.path, [])

    def no_description(self) -> TodoliteError:
        fix = f"Name it with {self.setting('description')}, or add a header such as 'title,list'."
        # A lone column is likelier to be to-dos with no header than a table of something else.
        kind = NoDescriptionsError if len(self.table.columns) > 1 else TodoliteError
        return self.table.missing("recognisable description column", fix, kind)

    def has_named_columns(self) -> bool:
        """Tell whether columns are named, and the file is a table that has them."""
        with suppress(TodoliteError):
            return any(names := self.named[:3]) and self.table.has(*filter(None, names))
        return False

    def setting(self, role: str) -> str:
        """Say where the description, list or user column is named."""
        return f"the argument {role}_column" if self.path == FRAME_PATH else _SETTINGS[role]

    def find(self, usual: Names, name: str | None = None, role: str = "") -> int | None:
        """Return the position of the column that is named, or else of the first with a usual name."""
        if not name:
            taken = set(self.table.positions(filter(None, self.named)))
            return self.table.find(each for each in usual if taken.isdisjoint(self.table.positions([each])))
        return self.table.require(name, f"Correct {self.setting(role)}.")
