"""The todo.txt format."""

import re
from collections.abc import Iterator

from pytodotxt import Task

from todolite.readers.document import Document
from todolite.readers.entries import Entry, parent_title
from todolite.readers.files import read_lines
from todolite.readers.markup import single_spaced
from todolite.readers.reporting import silenced

_DATE = r"\d{4}-\d\d-\d\d"
# Not @context or a bare "x": plain lists say "ask @sam" and "x ray" too.
_MARKER = re.compile(rf"^(?:x )?(?:\([A-Z]\)|{_DATE}) |(?<!\S)(?:\+[^\W\d]|[a-z]++:{_DATE})")
# Apps write a done task's priority and its two dates in any order, and the library knows one.
_DONE_PREFIX = re.compile(rf"^x (?:(?:\([A-Z]\)|{_DATE}) ){{1,3}}")


class _Task(Task):
    """The library's own patterns also take "(ASAP)", "+44", "10:30", "Re:rent" and links for markers."""

    PRIORITY_RE = re.compile(r"^\s*\(([A-Z])\)(?!\S)")
    DATE_RE = re.compile(rf"^\s*({_DATE})(?!\S)")
    PROJECT_RE = re.compile(r"( |^)\+((?=\S*?[^\W\d])\S+)")
    KEYVALUE_RE = re.compile(r"( |^)(?!mailto:|tel:)([a-z][a-z_-]*+):([^\s/\\:]\S*)")

    @classmethod
    def parse_date(cls, text: str) -> str:
        return text  # It is read later, where an impossible one does not stop the file.

    def words(self) -> str:
        text = self.description or ""
        for marker in (self.PROJECT_RE, self.CONTEXT_RE, self.KEYVALUE_RE):
            text = marker.sub("", text)
        return text.strip()


def recognises(document: Document) -> bool:
    is_named = document.path.stem.lower().rpartition(".")[2] in ("todo", "done")
    marked = sum(1 for line in document.lines if _MARKER.search(line))
    return is_named or 2 * marked >= len(document.lines)


def read(document: Document) -> Iterator[Entry]:
    titles: dict[str, str] | None = None
    for entry in _entries(document):
        if entry.parent and titles is None:
            with silenced():
                titles = {each.id: each.description for each in _entries(document) if each.id}
        yield entry._replace(parent=parent_title(entry.parent, titles)) if titles else entry


def _entries(document: Document) -> Iterator[Entry]:
    # The library's patterns are quadratic in a run of spaces.
    for row, line in enumerate(map(single_spaced, read_lines(document.path)), 1):
        if line:
            done_prefix = prefix[0] if (prefix := _DONE_PREFIX.match(line)) else ""
            task = _Task(_DONE_PREFIX.sub("x ", line))
            fields = {key: values[0] for key, values in task.attributes.items()}
            priority = task.priority or "".join(filter(str.isupper, done_prefix)) or fields.get("pri", "")
            dates = re.findall(_DATE, done_prefix)[1:]  # The first is the day on which it was done.
            project, *others = task.projects or [""]
            yield Entry(
                task.words(),
                project,
                fields.get("id", ""),
                task.is_completed,
                "rec" in fields,
                created=task.creation_date or "".join(dates[:1]) or fields.get("created", ""),
                parent=fields.get("p") or fields.get("parent", ""),
                tags=[*task.contexts, *others],
                fields=fields | {"priority": priority},
                row=row,
            )
