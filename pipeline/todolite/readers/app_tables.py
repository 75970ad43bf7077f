"""Read an app's table by its description in `apps/tables.py`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from todolite.core.normalise import normalise
from todolite.readers import doubts
from todolite.readers.document import Document, Names
from todolite.readers.files import file_list
from todolite.readers.records import Layout, Records
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import Table, fold
from todolite.readers.tables.formats import open_table
from todolite.readers.todo import DELETED, LeftOut, Todo

Cells = Mapping[str, str]
Tests = Mapping[str, Callable[[str], object]]  # By column. One that holds is enough.

_NOTES = ("summary", "description")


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
    file_is_list: bool = False  # For a row with no list.
    other_rows: Tests = field(default_factory=dict)  # Projects, sections and notes.
    deleted: Tests = field(default_factory=dict)
    done: Tests = field(default_factory=dict)
    recurring: Tests = field(default_factory=dict)
    words: Callable[[str], str] = str  # A title without the app's markup.
    list_words: Callable[[str], str] = str
    parent: tuple[str, str] | None = None  # A subtask's column, and the column of its parent that it repeats.
    checklist: Callable[[Cells], Iterable[tuple[str, bool]]] = lambda cells: ()
    checklist_columns: Names = ()

    def recognises(self, document: Document) -> object:
        return self.marks(document.table)

    def read(self, document: Document) -> Iterator[Todo | LeftOut]:
        is_named, document = bool(document.named.description), self._titled(document)
        table, person = document.table, doubts.unread_user(document)
        default = (table.sheet_list or file_list(document.path)) if self.file_is_list else ""
        inherited, has_people = self._inherited_lists(document), False
        states, any_done = set[str](), False
        for todo, cells in self._rows(document, person):
            if _holds(self.deleted, cells):
                yield DELETED
            elif not _holds(self.other_rows, cells):
                from_parent = self.parent and inherited.get(normalise(cells[self.parent[0]]))
                name, recurring = todo.list_name or from_parent or default, _holds(self.recurring, cells)
                yield (
                    todo := todo._replace(list_name=name, done=_holds(self.done, cells), recurring=recurring)
                )
                for text, done in self.checklist(cells):
                    yield todo._replace(description=self.words(text), id="", done=done)
                has_people |= bool(cells.get(person))
                any_done |= todo.done
                states.add(cells.get("status", "") if len(states) < doubts.MAX_VALUES else "")
        doubts.warn_of_columns(document, self.lists, self.done)
        doubts.warn_of_values(document, () if any_done else states, ())
        if not (self.title or is_named or any(map(table.has, self.done))):
            doubts.warn_of_subject(document)
        if has_people:
            doubts.warn_of_user(document)

    def _rows(self, document: Document, person: str = "") -> Iterator[tuple[Todo, Cells]]:
        lists = () if document.named.list_name else [name for name in self.lists if document.table.has(name)]
        tests = *self.other_rows, *self.deleted, *self.done, *self.recurring
        columns = [*filter(None, [*lists, *tests, *self.checklist_columns, *(self.parent or ()), person])]
        # Categories are tags, several to a task, so the first is the list.
        by_category = fold(document.named.list_name or "") in ("categories", "kategorien")
        records = Records(document, Layout(self.title, (), self.ids))
        for row, values, (created, _, tags, value) in records.read(*([name] for name in columns)):
            title, name, user, todo_id, *others = values
            cells = dict(zip(columns, others, strict=True))
            name = re.split("[;,]", name)[0] if by_category else name
            name = self.list_words(name or next(filter(None, map(cells.get, lists)), ""))
            yield (
                Todo(
                    row,
                    self.words(title),
                    name,
                    id=todo_id.strip(),
                    user=user,
                    created=created,
                    tags=tags,
                    value=value,
                ),
                cells,
            )

    def _inherited_lists(self, document: Document) -> dict[str, str]:
        """Return the list of each row, or else of its nearest ancestor that has one."""
        if not (self.parent and document.table.has(*self.parent)):
            return {}
        parent_column, key_column = self.parent
        rows = [
            (normalise(cells[key_column]), normalise(cells[parent_column]), todo.list_name)
            for todo, cells in self._rows(document)
        ]
        lists = {key: name for key, _, name in reversed(rows) if key and name}
        while found := {key: lists[up] for key, up, _ in rows if key and key not in lists and up in lists}:
            lists |= found
        return lists

    def _titled(self, document: Document) -> Document:
        """Settle which column holds the to-dos."""
        table = document.table
        if document.named.description or any(map(table.has, self.title)):
            return document
        if self.title:
            fix = f"It looks like {self.name}'s export. Export it again, with every column."
            raise table.missing(f"column '{self.title[0].title()}'", fix)
        titles = {fold(name) for name in usual.DESCRIPTION_NAMES if name not in _NOTES}
        candidates = [name for name in table.columns if fold(name) in titles]
        if any(map(table.has, self.done)):  # Otherwise it may be a table of anything.
            candidates += table.columns[:1]
        if not candidates:
            raise document.no_description()
        named = document.named._replace(description=candidates[0])
        return replace(document, named=named, opened=open_table(document.path, named.header_keys))


def _holds(tests: Tests, cells: Cells) -> bool:
    return any(test(cell) for column, test in tests.items() if (cell := cells[column].strip()))
