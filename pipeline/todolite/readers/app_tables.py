"""Read an app's table by its description in `apps/tables.py`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from todolite.core.grouping import grouped
from todolite.core.normalise import normalise
from todolite.readers import doubts
from todolite.readers.document import Document, Names
from todolite.readers.files import file_list
from todolite.readers.outline import Outline
from todolite.readers.records import Layout, Records
from todolite.readers.reporting import silenced
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import Table, fold
from todolite.readers.tables.formats import open_table
from todolite.readers.tags import read_tags
from todolite.readers.todo import DELETED, LeftOut, Todo

Cells = Mapping[str, str]
Tests = Mapping[str, Callable[[str], object]]  # By column. One that holds is enough.

_NOTES = ("summary", "description")
# Apps put an apostrophe first, so that a spreadsheet does not run the text.
_unguarded = partial(re.compile(r"^'(?=[-+=@<>])").sub, "")


def having(*sets: Names) -> Callable[[Table], bool]:
    """Recognise a table that has every column of one of `sets`."""
    return lambda table: any(table.has(*names) for names in sets)


def one_of(*values: str) -> Callable[[str], bool]:
    folded = set(map(fold, values))
    return lambda cell: fold(cell) in folded


@dataclass(frozen=True)
class App:
    name: str
    marks: Callable[[Table], object]  # What only this app's table has.
    title: Names  # Empty where people name the column, and it comes first.
    lists: Names  # The first that is filled.
    ids: Names = usual.ID_NAMES
    created: Names = usual.CREATED_NAMES
    parents: Names = usual.PARENT_NAMES
    file_is_list: bool = False  # For a row with no list.
    has_views: bool = False  # Each starts with a row that lacks a title or a type, and may repeat a to-do.
    other_rows: Tests = field(default_factory=dict)  # Projects, sections and notes.
    deleted: Tests = field(default_factory=dict)
    done: Tests = field(default_factory=dict)
    recurring: Tests = field(default_factory=dict)
    words: Callable[[str], str] = str  # A title without the app's markup.
    title_tags: Callable[[str], Names] | None = None  # The tags in that markup.
    list_words: Callable[[str], str] = str
    inherits: Names = ()  # A subtask with no list repeats the first column of its parent in the second.
    depth: Callable[[Cells], int | None] = lambda cells: None  # Where a subtask only follows its parent.
    checklist: Callable[[Cells], Iterable[tuple[str, bool]]] = lambda cells: ()
    columns: Names = ()  # Those that `depth` and `checklist` read.
    mended: Callable[[Todo], Todo] = lambda todo: todo  # What else is particular to the app.

    def recognises(self, document: Document) -> object:
        return self.marks(document.table)

    def read(self, document: Document) -> Iterator[Todo | LeftOut]:
        is_named, document = bool(document.named.description), self._titled(document)
        table, person = document.table, doubts.unread_user(document)
        default = (table.sheet_list or file_list(document.path)) if self.file_is_list else ""
        inherited, has_people = self._inherited_lists(document), False
        titles, states, any_done, outline = set[str](), set[str](), False, Outline("")
        seen: set[tuple[str, str]] = set()
        for todo, cells in self._rows(document, person):
            is_todo = not _holds(self.other_rows, cells)
            if self.has_views:
                is_heading = not (todo.description.strip() and (cells["type"] or todo.list_name))
                is_todo &= not is_heading and not (todo.id and (todo.id, todo.description) in seen)
                seen.add((todo.id, todo.description))
            if (depth := self.depth(cells)) is not None:
                todo = todo._replace(parent=outline.add(depth, todo.description if is_todo else ""))
            if _holds(self.deleted, cells):
                yield DELETED
            elif is_todo:
                from_parent = inherited.get(normalise(cells[self.inherits[1]])) if inherited else ""
                name, recurring = todo.list_name or from_parent or default, _holds(self.recurring, cells)
                todo = todo._replace(list_name=name, done=_holds(self.done, cells), recurring=recurring)
                yield todo
                for text, done in self.checklist(cells):
                    step = todo._replace(id="", done=done, parent=todo.description, tags=(), value="")
                    yield step._replace(description=self.words(text))
                has_people |= bool(cells.get(person))
                any_done |= todo.done
                for sample, value in ((states, cells.get("status", "")), (titles, todo.description[:40])):
                    if len(sample) < doubts.MAX_VALUES:
                        sample.add(value)
        doubts.warn_of_columns(document, self.lists, self.done)
        doubts.warn_of_values(document, () if any_done else states, ())
        if not (self.title or is_named):
            doubts.warn_of_subject(document, self.done, titles, states)
        if has_people:
            doubts.warn_of_user(document)

    def _rows(self, document: Document, person: str = "") -> Iterator[tuple[Todo, Cells]]:
        table, named = document.table, document.named
        # The app's other columns for the list, such as a project's key, would give that answer away.
        has_own_list = not named.list_name and not usual.is_among(named.value, self.lists)
        lists = [name for name in self.lists if has_own_list and table.has(name)]
        tests = *self.other_rows, *self.deleted, *self.done, *self.recurring
        columns = [*filter(None, [*lists, *tests, *self.columns, *self.inherits, person])]
        # Categories are tags, several to a task, so the first is the list.
        by_category = usual.is_among(named.list_name, ["categories"])
        by_tags = self.title_tags and usual.is_among(named.value, usual.TAG_NAMES)
        if by_tags and not table.has(named.value or ""):
            document = replace(document, named=named._replace(value=None), opened=table)
        tag_names = [name for name in usual.TAG_NAMES if name not in lists]
        records = Records(document, Layout(self.title, (), self.ids, self.created, self.parents, tag_names))
        headers = {name: table.columns[table.positions([name])[0]] for name in lists}
        for todo, values in records.read(*([name] for name in columns)):
            cells = dict(zip(columns, values, strict=True))
            filled = [(headers[column], self.list_words(cells[column])) for column in lists if cells[column]]
            name = self.list_words(re.split("[;,]", todo.list_name)[0] if by_category else todo.list_name)
            (column, name), *others = filled or [(todo.list_column, name)]
            title, name, parent = map(_unguarded, (todo.description, name, todo.parent))
            tags = read_tags([*todo.tags, *self.title_tags(title)]) if self.title_tags else todo.tags
            title, parent = self.words(title), parent and self.words(parent)
            todo = todo._replace(description=title, list_name=name, parent=parent, tags=tags)
            todo = todo._replace(list_column=column, other_lists=tuple(others))
            if by_tags:
                todo = todo._replace(tags=(), value=todo.value or ", ".join(todo.tags))
            yield self.mended(todo), cells

    def _inherited_lists(self, document: Document) -> dict[str, str]:
        """Return the list of each row, or else of its nearest ancestor that has one."""
        if not (self.inherits and document.table.has(*self.inherits)):
            return {}
        key_column, parent_column = self.inherits
        with silenced():
            rows = [
                (normalise(cells[key_column]), normalise(cells[parent_column]), todo.list_name)
                for todo, cells in self._rows(document)
            ]
        lists = {key: name for key, _, name in reversed(rows) if key and name}
        children, waiting = grouped((parent, key) for key, parent, _ in rows if key), list(lists)
        for parent in waiting:
            for key in children.get(parent, ()):
                if key not in lists:
                    lists[key] = lists[parent]
                    waiting.append(key)
        return lists

    def _titled(self, document: Document) -> Document:
        """Settle which column holds the to-dos."""
        table = document.table
        if document.named.description or any(map(table.has, self.title)):
            return document
        if self.title:
            fix = f"It looks like {self.name}'s export. Export it again, with every column."
            raise table.missing(f"column '{self.title[0].title()}'", fix)
        titles = [name for name in usual.DESCRIPTION_NAMES if name not in _NOTES]
        free = [name for name in table.columns if fold(name) != fold(document.named.value or "")]
        candidates = [name for name in free if usual.is_among(name, titles)]
        if any(map(table.has, self.done)):  # Otherwise it may be a table of anything.
            candidates += free[:1]
        if not candidates:
            raise document.no_description()
        named = document.named._replace(description=candidates[0])
        return replace(document, named=named, opened=open_table(document.path, named.header_keys))


def _holds(tests: Tests, cells: Cells) -> bool:
    return any(test(cell) for column, test in tests.items() if (cell := cells[column].strip()))
