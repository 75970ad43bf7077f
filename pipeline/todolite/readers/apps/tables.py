"""Each app's table: what marks it, its columns, its kinds of row and its words for done."""

import re

from todolite.core.normalise import normalise
from todolite.readers.app_tables import App, Cells, having, one_of
from todolite.readers.apps import trello
from todolite.readers.dates import read_dates
from todolite.readers.files import is_notions
from todolite.readers.markup import hashtags, todoist_labels, todoist_words, without_hashtags
from todolite.readers.states import is_finished, is_recurring, is_ticked, says_every
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import Table, fold
from todolite.readers.todo import Todo

_OPEN_BOX, _DONE_BOX = "\u25ab", "\u25aa"
_BOXED_ENTRY = re.compile(f"([{_OPEN_BOX}{_DONE_BOX}])\ufe0f?([^{_OPEN_BOX}{_DONE_BOX}\r\n]*)")
_NOTION_LINK = re.compile(r" \((?:https?://|[^()]*?(?:[\da-f]{32}|%20[\da-f]{5}\.md)).*", re.DOTALL)
_LABEL_COLOUR = re.compile(r" ?\([a-z_]*+\)$")
_UNRESOLVED = re.compile(
    r"unresolved|(?:sin|nicht|non|não|niet) .+|(?:ungel|onopg|irris|nieroz|не ?реш).+|未.+"
)


def _is_todoist(table: Table) -> bool:
    starts_alike = list(map(fold, table.columns[:2])) == ["type", "content"]
    return table.has("type", "content", "indent") or (
        starts_alike and not any(map(table.has, usual.PROGRESS_NAMES))
    )


def _todoist_depth(cells: Cells) -> int | None:
    return int(indent[0]) if (indent := re.match(r"\d\d?", cells["indent"].strip())) else None


def _ticktick_checklist(cells: Cells) -> list[tuple[str, bool]]:
    is_checklist = fold(cells["kind"]) == "checklist" or is_ticked(cells["is check list"])
    return [(text, box == _DONE_BOX) for box, text in _BOXED_ENTRY.findall(cells["content"]) if is_checklist]


def _planner_checklist(cells: Cells) -> list[tuple[str, bool]]:
    """Planner says how many entries are done, as "2/3", but not which."""
    entries = [text.strip() for text in cells["checklist items"].split(";") if text.strip()]
    all_done = cells["completed checklist items"].partition("/")[0].strip() == str(len(entries))
    return [(text, all_done) for text in entries]


def _trello_card(todo: Todo) -> Todo:
    """A label is written with its colour, as "Urgent (red)"."""
    tags = tuple(filter(None, (_LABEL_COLOUR.sub("", tag) for tag in todo.tags)))
    return todo._replace(
        tags=tags, created=todo.created or read_dates([trello.created(todo.id)], "Trello")[0]
    )


APPS = (
    App(
        "Todoist",
        _is_todoist,
        title=["content"],
        lists=usual.LIST_NAMES,
        file_is_list=True,
        other_rows={"type": one_of("section", "note", "project note", "meta")},
        recurring={"date": says_every},
        words=todoist_words,
        title_tags=todoist_labels,
        depth=_todoist_depth,
        columns=["indent"],
    ),
    App(
        "TickTick",
        having(["list name", "is check list"], ["list name", "folder name", "kind"]),
        title=["title"],
        lists=["list name"],
        other_rows={"kind": one_of("note")},
        # Versions disagree on which code is completed, archived or abandoned, but only 0 is ever open.
        done={"status": lambda cell: re.match("-?[1-9]", cell) or is_finished(cell)},
        recurring={"repeat": is_recurring},
        words=without_hashtags,
        title_tags=hashtags,
        checklist=_ticktick_checklist,
        columns=["kind", "is check list", "content"],
    ),
    App(
        "Outlook",
        having(["subject", "% complete"]),
        title=["subject"],
        lists=usual.PLAIN_LIST_NAMES,
        file_is_list=True,
        done={"status": is_finished}
        | dict.fromkeys(["% complete", "date completed", "completed date"], is_ticked),
        words=without_hashtags,
        title_tags=hashtags,
    ),
    App(
        "Taskwarrior",
        having(["uuid", "entry", "description"]),
        title=["description"],
        lists=["project"],
        ids=["uuid"],  # Its "id" is a position on the screen, and 0 for every finished task.
        created=["entry"],
        parents=(),  # Its "parent" is the template of a recurring task.
        other_rows={"status": one_of("recurring")},  # A template, whose instances have rows of their own.
        deleted={"status": one_of("deleted")},
        done={"status": is_finished},
        recurring={"recur": is_recurring},
    ),
    App(
        "OmniFocus",
        having(["task id", "type", "name", "project", "flagged"], ["task id", "type", "name", "context"]),
        title=["name"],
        lists=["project"],
        has_views=True,
        other_rows={"type": one_of("project", "folder", "single action list", "context", "tag")},
        depth=lambda cells: cells["task id"].count("."),
        columns=["task id"],
        done={"status": is_finished, "completion date": is_ticked},
    ),
    App(
        "Things",
        having(*(["uuid", "type", "title", mark] for mark in ("project title", "area title", "stop date"))),
        title=["title"],
        lists=["project title", "area title", "heading title"],
        has_views=True,
        other_rows={"type": one_of("project", "heading", "area", "tag")},
        deleted={"trashed": is_ticked},
        done={"status": is_finished},
    ),
    App(
        "Asana",
        having(["task id", "name", "section/column"], ["task id", "name", "projects", "parent task"]),
        title=["name"],
        lists=["projects"],
        done={"completed at": is_ticked},
        list_words=lambda projects: re.split(r",(?! )", projects)[0],
        inherits=("name", "parent task"),
    ),
    App(
        "Linear",
        having(["id", "team", "title", "canceled"], ["id", "team", "title", "cycle number"]),
        title=["title"],
        lists=["project"],
        done={"status": is_finished} | dict.fromkeys(["completed", "canceled", "archived"], is_ticked),
        inherits=("id", "parent issue"),
    ),
    App(
        "Planner",
        having(["task name", "bucket name"], ["task id", "task name", "bucket"]),
        title=["task name"],
        lists=["bucket name", "bucket"],
        done={"status": is_finished, "progress": is_ticked, "completed date": is_ticked},
        recurring={"is recurring": is_recurring},
        checklist=_planner_checklist,
        columns=["checklist items", "completed checklist items"],
    ),
    App(
        "Jira",
        having(["summary", "issue key"], ["summary", "key", "issue type"], ["summary", "work item key"]),
        title=["summary"],
        lists=["project name", "project", "space name", "project key"],
        ids=["issue key", "work item key", "key", "issue id", "work item id"],
        done={
            "status": is_finished,
            "status category": is_finished,
            "resolution": lambda cell: not _UNRESOLVED.fullmatch(normalise(cell)),
            "resolved": is_ticked,
        },
    ),
    App(
        "Trello",
        having(["card id", "card name", "list name", "board name"]),
        title=["card name"],
        lists=["list name"],
        ids=["card id"],
        done={"list name": is_finished, "archived": is_ticked, "due complete": is_ticked},
        mended=_trello_card,
    ),
    App(
        "Notion",
        lambda table: is_notions(table.path) and table.path.suffix.lower() != ".json",
        title=(),
        lists=usual.LIST_NAMES,
        file_is_list=True,
        done=dict.fromkeys(usual.STATUS_NAMES, is_finished)
        | dict.fromkeys(
            [*usual.DONE_NAMES, *usual.PERCENT_NAMES, *usual.CLOSED_NAMES, "checkbox"], is_ticked
        ),
        recurring=dict.fromkeys(usual.RECURRENCE_NAMES, is_recurring),
        list_words=lambda relation: _NOTION_LINK.sub("", relation),
        mended=lambda todo: todo._replace(parent=_NOTION_LINK.sub("", todo.parent)),
    ),
)
