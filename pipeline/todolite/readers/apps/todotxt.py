"""The todo.txt format."""

import re
from collections.abc import Iterator
from pathlib import Path

from pytodotxt import Task

from todolite.readers.files import open_text
from todolite.readers.markup import single_spaced
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.todo import Todo


class _Task(Task):
    """The library's own patterns also take "(ASAP)", "+44", "10:30", "Re:rent" and links for markers."""

    PRIORITY_RE = re.compile(r"^\s*\(([A-Z])\)(?!\S)")
    DATE_RE = re.compile(r"^\s*(\d{4}-\d\d-\d\d)(?!\S)")
    PROJECT_RE = re.compile(r"( |^)\+((?=\S*?[^\W\d])\S+)")
    KEYVALUE_RE = re.compile(r"( |^)(?!mailto:|tel:)([a-z][a-z_-]*+):([^\s/\\:]\S*)")

    @classmethod
    def parse_date(cls, text: str) -> str:
        return text  # Dates are not used, so an impossible one must not stop the file.

    def words(self) -> str:
        text = self.description or ""
        for marker in (self.PROJECT_RE, self.CONTEXT_RE, self.KEYVALUE_RE):
            text = marker.sub("", text)
        return text.strip()


def read(path: Path, named: NamedColumns) -> Iterator[Todo]:
    named.warn_unused(path)
    with open_text(path) as lines:
        # The library's patterns are quadratic in a run of spaces.
        for row, line in enumerate(map(single_spaced, lines), 1):
            if line:
                task = _Task(line)
                project, todo_id = next(iter(task.projects), ""), next(iter(task.attr_id), "")
                yield Todo(row, task.words(), project, id=todo_id, done=task.is_completed)
