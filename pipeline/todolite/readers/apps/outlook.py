"""Outlook's task CSV, in English or German: one file for each folder."""

import re
from collections.abc import Iterator

from todolite.readers.document import Document
from todolite.readers.files import file_list
from todolite.readers.markup import without_hashtags
from todolite.readers.states import is_finished, is_ticked
from todolite.readers.tables.column_names import PLAIN_LIST_NAMES
from todolite.readers.tables.columns import fold
from todolite.readers.todo import Todo

_SUBJECT = ("subject", "betreff")
_PROGRESS = ("% complete", "% erledigt")
_COMPLETED_ON = ("date completed", "erledigt am")


def recognises(document: Document) -> bool:
    return any(map(document.table.has, _SUBJECT, _PROGRESS))


def read(document: Document) -> Iterator[Todo]:
    folder = document.table.sheet_list or file_list(document.path)
    # Categories are tags, several to a task, so the first is the list only on request.
    by_category = fold(document.named.list_name or "") in ("categories", "kategorien")
    for row, cells in document.records(_SUBJECT, PLAIN_LIST_NAMES, ["status"], _PROGRESS, _COMPLETED_ON):
        subject, list_name, user, todo_id, status, progress, completed_on = cells
        list_name = re.split("[;,]", list_name)[0] if by_category else list_name
        done = is_finished(status) or is_ticked(progress) or is_ticked(completed_on)
        yield Todo(row, without_hashtags(subject), list_name or folder, 1, todo_id.strip(), user, done)
