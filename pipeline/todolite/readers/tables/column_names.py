"""The usual names of a to-do table's columns, and the names that a user gives in their place."""

from collections.abc import Sequence
from typing import NamedTuple

from todolite.readers.tables.columns import fold, spellings


def _names(listing: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in listing.split(","))


# In order of preference. "description" is last: beside a title, it is the long note.
DESCRIPTION_NAMES = _names("""title, task title, task name, task, todo, todo title, content, task content,
    subject, summary, card name, item name, name, text, item, tasks, todos, task summary, issue summary,
    issue title, task description, description""")
PLAIN_LIST_NAMES = _names("list, list name, list title, task list, todo list")
PROJECT_NAMES = _names("project name, project title, project, projects, project code, project key")
VAGUE_LIST_NAMES = _names("category, categories, folder, folder name")
LIST_NAMES = (*PLAIN_LIST_NAMES, *PROJECT_NAMES, *VAGUE_LIST_NAMES)
USER_NAMES = _names("user, user id, owner id, account id")
ID_NAMES = (
    *_names("task id, todo id, id, uuid, uid"),
    *(f"{kind} {key}" for kind in ("task", "issue", "ticket") for key in _names("key, id, number, no, code")),
    *_names("item id, work item id, ticket, key, ref"),
)
CREATED_NAMES = (
    *_names("""created, created at, created on, created date, created time, created date time, date created,
        creation date, creation time, create date, create time, time created, created utc, creation"""),
    *(
        form.format(verb)
        for verb in _names("added, opened, entered, inserted, raised, reported, submitted")
        for form in _names("{} at, {} on, {} date, date {}")
    ),
    *_names("added, opened, timestamp"),
)
PARENT_NAMES = _names("""parent title, parent name, parent summary, parent task name, parent task title,
    parent, parent task, parent todo, parent item, parent issue, parent description, subtask of, parent id,
    parent task id, parent todo id, parent item id, parent key, parent uuid, parent uid""")
TAG_NAMES = _names("tags, tag, tag names, labels, label, label names, contexts, context, categories")
COUNT_NAMES = ("count",)
STATUS_NAMES = _names("status, state, task status")
DONE_NAMES = _names("""done, done?, is done, completed, completed?, is completed, complete, checked,
    completed at, completed on, completed date, date completed, completion date, finished, finished?,
    is finished, is complete, is checked, ticked, erledigt, ✓, ✔, ✅, done at, done on, done date, date done,
    finished at, finished on, completed time""")
PERCENT_NAMES = _names("% complete, % completed, % done, percent complete, percent done, progress")
CLOSED_NAMES = _names("archived, is archived, closed, closed at, resolved, cancelled, canceled")
RECURRENCE_NAMES = _names(
    "recurring, is recurring, recurrence, recurrence rule, recur, repeat, rrule, repeat after"
)
NUMBER_NAMES, PROGRESS_NAMES = (*ID_NAMES, *COUNT_NAMES), (*STATUS_NAMES, *DONE_NAMES)
DETAIL_NAMES = (*CREATED_NAMES, *PARENT_NAMES, *TAG_NAMES)
OTHER_NAMES = (*LIST_NAMES, *USER_NAMES, *NUMBER_NAMES, *PROGRESS_NAMES)


def is_among(header: str | None, names: Sequence[str]) -> bool:
    return any(fold(name) in spellings(header or "") for name in names)


class NamedColumns(NamedTuple):
    description: str | None = None
    list_name: str | None = None
    user: str | None = None
    value: str | None = None  # The column to predict, which is then read as nothing else.

    @property
    def header_keys(self) -> Sequence[str]:
        return [self.description] if self.description else DESCRIPTION_NAMES
