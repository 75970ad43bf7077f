"""TaskPaper and PlainTasks: projects end in a colon, and tasks start with a dash or a box."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.files import OUTLINE_LIMIT, file_list, read_head, read_text
from todolite.readers.markup import single_spaced
from todolite.readers.outline import Outline
from todolite.readers.todo import BLANK, LeftOut

_BOX = re.compile(r"(?:[☐❍❑■□▪▫◻⬜]|(?P<done>[✔✓☑☒✅√✘✗✖❌]))\ufe0f? ?")
_TASK = re.compile(
    rf"{_BOX.pattern}|(?:[-*+] +)?\[(?P<mark>[ xX-])\] |[-*+\u2013\u2014≡→\u203a](?: +|$)"
    r"|x (?=.*@(?:done|cancell?ed))"
)
_TAG = re.compile(
    r"(?<!\S)@((?=[\w.-]*?[^\W\d])[\w.-]++)(?:(?: (?=\(\d))?\(((?:\\.|[^\\()]|\([^()]*+\))*+)\))?"
)
_SHORT_YEAR = re.compile(r"^(?=\d\d-\d\d-\d\d\b)")  # PlainTasks writes 2024-03-01 as 24-03-01.
_DONE_TAGS = {"done", "cancelled", "canceled", "dropped"}
_SEARCH = LeftOut("a saved search")
_NOTE = LeftOut("a line that is under no task and has no dash", "If it is a to-do, start it with '- '.")


class _Context(NamedTuple):
    list_name: str
    task: str | None = None


def recognises(document: Document) -> bool:
    """A plain list has dashes and ticks too, so look for a box, project or done tag, and few loose lines."""
    outer = [line.strip() for line in read_head(document.path).split("\n")[:200] if line[:1].strip()]
    tasks, boxes = list(filter(_TASK.match, document.lines)), list(filter(_BOX.match, document.lines))
    loose = [line for line in outer if not (_TASK.match(line) or _is_project(line))]
    has_project = any(map(_is_project, outer))
    has_done_tag = any(_tags(line).keys() & _DONE_TAGS for line in tasks)
    marked = has_project or has_done_tag
    has_open_box = any(not box["done"] for box in map(_BOX.match, boxes) if box)
    if has_project and has_done_tag:
        return len(tasks) > len(loose)
    if not loose:
        return bool(boxes or (tasks and marked))
    return len(boxes) > len(loose) and (marked or has_open_box)


def read(document: Document) -> Iterator[Entry | LeftOut]:
    outline, unindented = Outline[_Context | None](None), file_list(document.path)
    for row, line in enumerate(read_text(document.path, OUTLINE_LIMIT).expandtabs(4).split("\n"), 1):
        if not (text := single_spaced(line)).strip("-_\uff3f✄ ") and text != "-":  # Blank, or a rule.
            continue
        depth = len(line) - len(line.lstrip())
        # Only people who never indent put a project's tasks at its own depth.
        if above := outline.above(depth):
            unindented = file_list(document.path)
        above = above or _Context(unindented)
        if bullet := _TASK.match(text):
            entry = _entry(bullet, above)._replace(row=row)
            if entry.fields.get("search"):
                yield _SEARCH._replace(row=row)
            else:
                yield entry if entry.description else BLANK
            outline.add(depth, _Context(entry.list_name, entry.description))
        elif above.task is not None:
            continue
        elif _is_project(text):
            outline.add(depth, _Context(name := _words(text)[:-1].strip()))
            unindented = unindented if depth else name
        else:
            yield _NOTE._replace(row=row)


def _entry(bullet: re.Match[str], above: _Context) -> Entry:
    text = bullet.string[bullet.end() :]
    tags = _tags(text)
    return Entry(
        _words(text),
        # Archiving moves a task, and tags it with the path that it came from.
        tags.pop("project", "").rpartition(" / ")[2] or above.list_name,
        done=bool(tags.keys() & _DONE_TAGS or bullet["done"] or (bullet["mark"] or "").strip()),
        recurring=any(tag.startswith(("repeat", "recur")) for tag in tags),
        created=_SHORT_YEAR.sub("20", tags.get("created") or tags.get("added", "")),
        parent=above.task or "",
        tags=[name for name, value in _TAG.findall(text) if not value and name.lower() not in _DONE_TAGS],
        fields={"priority": ""} | tags,
    )


def _tags(line: str) -> dict[str, str]:
    return {name.lower(): value for name, value in _TAG.findall(line)}


def _words(text: str) -> str:
    return single_spaced(_TAG.sub("", text))


def _is_project(line: str) -> bool:
    return _words(line).endswith(":") and not _TASK.match(line)
