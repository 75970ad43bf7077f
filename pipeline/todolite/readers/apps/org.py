"""Org mode: headings with a keyword such as TODO, and checkboxes."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from todolite.core.errors import TodoliteError
from todolite.readers.document import Document
from todolite.readers.entries import Entry, with_sections
from todolite.readers.files import OUTLINE_LIMIT, file_list, read_text
from todolite.readers.markup import single_spaced
from todolite.readers.outline import Outline
from todolite.readers.todo import BLANK, IN_CODE, LeftOut

if TYPE_CHECKING:
    from orgparse.node import OrgNode, OrgRootNode

MAX_HEADING = 2000  # The library's patterns are quadratic in it.
_MAX_SECTIONS = 5  # As many as can stand above a Markdown heading.

# Most people set their keywords in Emacs, where a file's reader cannot see them.
_OPEN = [
    *("TODO", "NEXT", "STARTED", "STRT", "DOING", "IN-PROGRESS", "INPROGRESS", "NOW", "LATER"),
    *("WAIT", "WAITING", "HOLD", "BLOCKED", "DELEGATED", "DEFERRED", "SOMEDAY", "MAYBE", "IDEA"),
]
_DONE = ["DONE", "CANCELLED", "CANCELED", "KILL"]

_HEADING = re.compile(r"\*+ ")
_TASK_HEADING = re.compile(rf"\*+ (?:{'|'.join(_OPEN + _DONE)}) ")
_KEYWORDS = re.compile(r"\s*+#\+(?:SEQ_|TYP_)?TODO:", re.IGNORECASE)
_TITLE = re.compile(r"^#\+TITLE:(.*)", re.IGNORECASE | re.MULTILINE)
_CHECKBOX = re.compile(r"(?:\s*+(?:[-+]|\d++[.)])|\s++\*) +(?:\[@\d+\] *)?\[([ xX-])\](?: |$)")
_ITEM_OR_META = re.compile(r"\s*+(?:(?:[-+*]|\d++[.)]) |[:#|])")
_LIKE_TASK = re.compile(r"[A-Z][A-Z_-]{3,} .*[a-z]")  # A keyword that is set in Emacs alone.
_BLOCK_EDGE = re.compile(r"\s*+#\+(BEGIN|END)_(?:SRC|EXAMPLE|COMMENT)", re.IGNORECASE)
_PLANNED = re.compile(r"\b(?:SCHEDULED|DEADLINE):")
_TIMESTAMP = re.compile(r"(?:\b(?:SCHEDULED|DEADLINE|CLOSED): *|--)?[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]*+[>\]]")
_REPEATER = re.compile(r"<\d{4}-[^<>\n]*?\+\d+[hdwmy]")
_PROPERTY = re.compile(r"^[ \t]*+:([\w-]++):[ \t]++(.+)", re.MULTILINE)
# Capture templates note the time on a line of its own, or as the property CREATED.
_NOTED = re.compile(r"^[ \t]*+\[(\d{4}-\d\d-\d\d)(?: [^\s\d\]]++)?(?: (\d\d?:\d\d))?\][ \t]*+$", re.MULTILINE)
_COOKIE = re.compile(r"\[\d*+(?:%|/\d*+)\]")
_LINK = re.compile(r"\[(?:\[[^\[\]]++\])?\[([^\[\]]++)\]\]")
_EMPHASIS = re.compile(r"(?<![^\s(])([*/_=~+])(?=\S)([^*/_=~+]++)(?<=\S)\1(?![^\s.,;:!?)])")
_NO_KEYWORD = LeftOut(
    "a heading with no keyword", "If it is a to-do, write TODO, or name its own in '#+TODO:'."
)


class _Context(NamedTuple):
    list_name: str
    task: str = ""
    archived: bool = False
    headings: tuple[str, ...] = ()  # The nearest few that have no keyword. The last is the list.


def recognises(document: Document) -> bool:
    first, lines = document.lines[0], document.lines
    return first.startswith("#+") or (first.startswith(("* ", "# ")) and any(map(_TASK_HEADING.match, lines)))


def read(document: Document) -> Iterator[Entry | LeftOut]:
    return with_sections(_found(document))


def _found(document: Document) -> Iterator[Entry | LeftOut]:
    text = read_text(document.path, OUTLINE_LIMIT).replace("\xa0", " ")  # Pasted text has no-break spaces.
    lines, title = text.split("\n"), _TITLE.search(text)
    root = _outline(document, lines)
    nodes: list[OrgNode] = list(root[1:])
    starts = [*(node.linenumber - 1 for node in nodes), len(lines)]
    outline = Outline(top := _Context((title and _words(title[1])) or file_list(document.path)))
    yield from _checkboxes(lines[: starts[0]], 1, top, recurring=False)
    for node, end, following in zip(nodes, starts[1:], [*nodes[1:], None], strict=False):
        above = outline.above(node.level)
        row, words, body = node.linenumber, _words(node.heading), lines[node.linenumber : end]
        here = above._replace(archived=above.archived or "ARCHIVE" in node.shallow_tags)
        if node.todo:
            here = here._replace(task=words)
        else:
            here = here._replace(list_name=words, headings=(*here.headings[-_MAX_SECTIONS:], words))
        outline.add(node.level, here)
        section = "\n".join(lines[row - 1 : end])
        recurring = bool(node.todo and _REPEATER.search(section))
        boxes = list(_checkboxes(body, row + 1, here, recurring))
        is_leaf = following is None or following.level <= node.level
        is_marked = _PLANNED.search(section) or node.priority or _LIKE_TASK.match(words)
        if node.todo:
            fields = {key.lower(): value.strip() for key, value in reversed(_PROPERTY.findall(section))}
            created = _NOTED.search(fields.get("created", "").replace("<", "[").replace(">", "]") or section)
            entry = Entry(
                words,
                here.list_name,
                fields.get("id", ""),
                here.archived or node.todo in root.env.done_keys,
                recurring,
                created=" ".join(filter(None, created.groups())) if created else fields.get("created", ""),
                parent=above.task,
                tags=sorted(node.shallow_tags - {"ARCHIVE"}, key=lines[row - 1].rfind),
                fields=fields | {"priority": node.priority},
                row=row,
                section=here.headings[:-1],
            )
            yield entry if words else BLANK
        elif is_leaf and not boxes and (is_marked or not "".join(body).strip()):
            yield _NO_KEYWORD._replace(row=row)  # One with text under it and no mark is a note.
        yield from boxes


def _outline(document: Document, lines: list[str]) -> "OrgRootNode":
    """Parse only headings and keywords: the library stops a file over one impossible date."""
    from orgparse import OrgEnv, loadi

    def kept(row: int, line: str) -> str:
        if _KEYWORDS.match(line):  # With no bar, the last keyword means done.
            return line if "|" in line else " | ".join(line.rsplit(maxsplit=1))
        if not _HEADING.match(line):
            return ""
        if len(line) > MAX_HEADING:
            raise TodoliteError(
                f"{document.path}, line {row}: a heading is over {MAX_HEADING:,} characters. Shorten it."
            )
        return single_spaced(_TIMESTAMP.sub("", line)) + " "

    outline = [kept(row, line) for row, line in enumerate(lines, 1)]
    env = OrgEnv(filename="")
    env.add_todo_keys(_OPEN, _DONE)
    try:
        return loadi(outline, filename="", env=env)
    except ValueError as error:
        raise TodoliteError(f"{document.path} is not valid Org ({error}). Correct its headings.") from error


def _checkboxes(
    lines: list[str], first_row: int, here: _Context, recurring: bool
) -> Iterator[Entry | LeftOut]:
    in_code, outline = False, Outline(here.task)
    for row, line in enumerate(lines, first_row):
        if edge := _BLOCK_EDGE.match(line):
            in_code = edge[1].upper() == "BEGIN"
        elif box := _CHECKBOX.match(line):
            text = " ".join([line[box.end() :], *_wrapped(lines, row - first_row)])
            words, done = _words(text), here.archived or box[1] in "xX"
            parent = outline.add(len(line) - len(line.lstrip()), words)
            todo = Entry(words, here.list_name, done=done, recurring=recurring, parent=parent, row=row)
            todo = todo._replace(section=here.headings[:-1])
            yield IN_CODE._replace(row=row) if in_code else todo if words else BLANK


def _wrapped(lines: list[str], first: int) -> Iterator[str]:
    """Yield the rest of an item that Emacs has filled over several lines."""
    indent = len(lines[first]) - len(lines[first].lstrip())
    for at in range(first + 1, len(lines)):
        if not lines[at].strip() or lines[at][: indent + 1].strip() or _ITEM_OR_META.match(lines[at]):
            return
        yield lines[at]


def _words(text: str) -> str:
    text = _LINK.sub(r"\1", _COOKIE.sub("", _TIMESTAMP.sub("", text)))
    return single_spaced(_EMPHASIS.sub(r"\2", text))
