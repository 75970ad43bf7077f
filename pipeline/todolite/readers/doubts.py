"""Warn where a table's columns may not mean what their names suggest, or mean more than is read."""

import re
from collections.abc import Collection, Iterable

from todolite.readers.document import Document
from todolite.readers.reporting import listed, log
from todolite.readers.states import is_finished, is_open
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import fold, spellings
from todolite.readers.tables.translations import english

MAX_VALUES = 20

_WEAK_NAMES = ("name", "text", "item")  # A name can be a person's, and an item a number.
_OTHER_KINDS = ("project", "list", "folder", "area", "section", "heading", "note", "comment", "reward")
_LIKE_LIST = re.compile(
    r"(?:task|todo|parent)?(?:list|liste|project|projekt|category|categories|kategorien?|folder|section|bucket"
    r"|board|column|lane|area|group|notebook|calendar)s?(?:/column|name|title|key|code|number|no|ref|id|uuid|uid)?"
)
# Beside a category, any of these may be what a tracker's tasks are filed under.
_LIKE_PROJECT = re.compile(
    rf"{_LIKE_LIST.pattern}|(?:proj|product|client|customer|component|module|repo|repository|milestone|epic"
    r"|team|workstream|programm?e?|application|system)s?(?:name|title|key|code|number|no|ref|id)?"
)
_LIKE_USER = re.compile(
    r"(?:user|owner|person|people|member|assignee|assign|assigned(?:to)?|responsible|who)s?(?:name|id|email)?"
)
_LIKE_DONE = re.compile(
    r"done|complet|finish|closed|resol|checked|ticked|erledigt|status|(?<!e)state$|^stage$"
)
_NEXT_PAGE = re.compile(r"(?:next(?:page(?:token)?|link|cursor|url)?|hasmore)$")
_PAGING_KEYS = ("meta", "links", "paging", "pagination", "page info")
_DAY = re.compile(
    r"@?(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|(?:day|week) \d+|(?:\w+ )?[\d ,./-]{6,})"
)


def warn_of_columns(
    document: Document, lists: Iterable[str], done: Iterable[str], none_done: bool = False
) -> None:
    """Name the columns that look like a list or a done flag, if `lists` or `done` have given none."""
    table, used = document.table, set(map(fold, done))
    if not (document.named.list_name or any(map(table.has, lists))):
        for name in _free(document, _LIKE_LIST)[:1]:
            message = "%s: '%s' is not read as the list. If it is one, give %s."
            log.warning(message, table, name, document.setting("list"))
    if none_done or not any(map(table.has, used)):
        unused = [name for name in _free(document) if used.isdisjoint(spellings(name))]
        for name in [name for name in unused if _LIKE_DONE.search(fold(name))][:1]:
            log.warning("%s: '%s' is not read as the done flag. If it is one, rename it 'done'.", table, name)


def warn_of_vague_list(document: Document, column: str) -> None:
    """A category may be only a kind of work, so name a column that could be the list instead."""
    if not document.named.list_name and usual.is_among(column, usual.VAGUE_LIST_NAMES):
        for name in [each for each in _free(document, _LIKE_PROJECT) if each != column.strip()][:1]:
            message = "%s: lists are read from '%s', not '%s'. To choose, name the column with %s."
            log.warning(message, document.table, column, name, document.setting("list"))


def warn_of_language(document: Document, done: Iterable[str]) -> None:
    """Say what is missed in a table whose headers are in a language that is not known."""
    foreign = [name for name in _free(document) if not name.isascii() and not english(name)]
    if document.named.description and foreign and not any(map(document.table.has, done)):
        message = "%s: no to-do is read as done, as columns such as '%s' are not known. %s"
        log.warning(message, document.table, foreign[0], "Export it in English, or rename the flag 'done'.")


def warn_of_more_pages(document: Document) -> None:
    """An API answers a page at a time, and says so where another follows."""
    root = document.root
    paging = [root.child(key) for key in _PAGING_KEYS if root.holds(key, dict)]
    lists = document.objects("value") or [each for each in root.objects("items") if each.has("items")]
    keys = (key for node in (root, *paging, *lists) for key, value in node.fields.items() if value)
    if key := next((key for key in keys if _NEXT_PAGE.search(fold(key))), ""):
        fix = "If they are not read too, save every page in one folder, and give that."
        log.warning("%s: more pages follow this one (it has '%s'). %s", document.path, key[:40], fix)


def warn_of_description(document: Document) -> None:
    free = {fold(name): name for name in _free(document)}
    titles = [free[key] for key in map(fold, usual.DESCRIPTION_NAMES) if key in free]
    if not document.named.description and len(titles) > 1 and fold(titles[0]) in _WEAK_NAMES:
        message = "%s: to-dos are read from '%s', not '%s'. To choose, name the column with %s."
        log.warning(message, document.table, *titles[:2], document.setting("description"))


def warn_of_subject(
    document: Document, done: Iterable[str], titles: Collection[str], states: Collection[str]
) -> None:
    """A Notion database has a name or a title, whatever its rows are: books, contacts or a diary's days."""
    if re.search("task|todo", fold(document.named.description or "")):
        return
    unfinished = [each for each in states if each and not is_finished(each)]
    signs = {
        "has no status or done column": not any(map(document.table.has, done)),
        "has days for titles": 2 * sum(bool(_DAY.fullmatch(each.lower())) for each in titles) > len(titles),
        "has no status such as 'To do'": unfinished and not any(map(is_open, unfinished)),
    }
    if sign := next(filter(signs.get, signs), ""):
        log.warning("%s %s, but is read as to-dos. If it holds none, leave it out.", document.table, sign)


def unread_user(document: Document) -> str:
    """Return a column that looks like the user, if none is read as that."""
    if document.named.user or any(map(document.table.has, usual.USER_NAMES)):
        return ""
    return next(iter(_free(document, _LIKE_USER)), "")


def warn_of_user(document: Document) -> None:
    if name := unread_user(document):
        message = "%s: '%s' is not read as the user. To keep people apart in a command, give %s."
        log.warning(message, document.table, name, document.setting("user"))


def warn_of_values(document: Document, states: Iterable[str], kinds: Iterable[str]) -> None:
    """Name the states that may mean done, and the kinds of row that may be no to-dos."""
    if unknown := [repr(each[:20]) for each in sorted(states) if not is_open(each)]:
        message = "%s: no to-do is read as done. Write 'done' in place of any of these that means it: %s."
        log.warning(message, document.table, listed(unknown))
    if others := [repr(each) for each in sorted(kinds) if each in _OTHER_KINDS]:
        message = "%s: rows of the type %s are read as to-dos. If they are none, delete them."
        log.warning(message, document.table, listed(others))


def _free(document: Document, like: re.Pattern[str] | None = None) -> list[str]:
    taken = {fold(name) for name in document.named if name}
    names = (column.strip() for column in document.table.columns if fold(column) not in taken)
    return [name for name in names if not like or like.fullmatch(fold(name))]
