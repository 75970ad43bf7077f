"""A Trello or Wekan board: its cards, each followed by its checklist entries."""

import re
from collections.abc import Iterator

from todolite.core.grouping import grouped
from todolite.readers.document import Document
from todolite.readers.entries import Entry, parent_title
from todolite.readers.json_files import Node
from todolite.readers.markup import without_at_tags, without_formatting
from todolite.readers.states import is_finished
from todolite.readers.tables.columns import fold

# A column of one of these names says how far a card is, and the board says what it is about.
_STAGES = {
    *("", "todo", "todos", "backlog", "icebox", "next", "upnext", "nextup", "today", "thisweek", "later"),
    *("doing", "inprogress", "wip", "review", "inreview", "testing", "blocked", "waiting", "onhold"),
}
_OBJECT_ID = re.compile(r"([4-7][\da-f]{7})[\da-f]{16}")


def recognises(document: Document) -> bool:
    cards = document.root.objects("cards")
    return document.root.has("cards", "lists") and (not cards or any(card.has("idList") for card in cards))


def is_wekan(document: Document) -> bool:
    return document.root.has("lists") and any(
        each.has("title", "listId") for each in document.root.objects("cards")
    )


def read(document: Document) -> Iterator[Entry]:
    board = document.root
    columns = {column.text("id"): column for column in board.children("lists")}
    mentions = {"@" + member.text("username").lower() for member in board.children("members")} - {"@"}
    people = {member.text("id"): member.name("fullName", "username") for member in board.children("members")}
    labels = {label.name("id"): label.name("name") for label in board.objects("labels")}
    entries: dict[str, list[Node]] = {}
    for checklist in board.children("checklists"):
        entries.setdefault(checklist.text("idCard"), []).extend(checklist.children("checkItems"))

    for card in board.children("cards"):
        column = columns.get(card.text("idList")) or Node(board.path, {})
        name, in_done = _placed(board.text("name"), column.text("name"))
        archived = card.flag("closed") or column.flag("closed")
        words = (word for word in card.text("name").split() if word.lower().rstrip(".,:;!?") not in mentions)
        done = archived or card.flag("dueComplete") or in_done
        title, card_id = " ".join(words), card.text("id")
        tags = [each.name("name") for each in card.objects("labels")] or _named(card, "idLabels", labels)
        fields = card.fields | {"members": _named(card, "idMembers", people)}
        yield Entry(title, name, card_id, done, created=created(card_id), tags=tags, fields=fields)
        yield from (_entry(entry, name, archived, title) for entry in entries.pop(card_id, []))
    for cardless in entries.values():
        yield from (_entry(entry, board.text("name"), archived=False) for entry in cardless)


def read_wekan(document: Document) -> Iterator[Entry]:
    board = document.root
    columns = {column.text("id"): column for column in board.children("lists")}
    entries = grouped((entry.text("cardId"), entry) for entry in board.children("checklistItems"))

    titles = {card.text("id"): without_formatting(card.text("title")) for card in board.children("cards")}
    people = {user.name("id"): user.name("username") for user in board.objects("users")}
    labels = {label.name("id"): label.name("name") for label in board.objects("labels")}

    def checklist(card_id: str, list_name: str, archived: bool) -> Iterator[Entry]:
        for entry in entries.pop(card_id, []):
            text, done = without_formatting(entry.text("title")), archived or entry.flag("isFinished")
            added, parent = entry.name("createdAt"), parent_title(card_id, titles)
            yield Entry(text, list_name, entry.text("id"), done, created=added, parent=parent)

    for card in board.children("cards"):
        column = columns.get(card.text("listId")) or Node(board.path, {})
        name, in_done = _placed(board.text("title"), column.text("title"))
        archived = card.flag("archived") or column.flag("archived")
        yield Entry(
            without_formatting(card.text("title")),
            name,
            card.text("id"),
            archived or in_done,
            created=card.name("createdAt"),
            parent=parent_title(card.name("parentId"), titles),
            tags=_named(card, "labelIds", labels),
            fields=card.fields | {key: _named(card, key, people) for key in ("members", "assignees")},
        )
        yield from checklist(card.text("id"), name, archived)
    for cardless in list(entries):
        yield from checklist(cardless, board.text("title"), archived=False)


def created(object_id: str) -> str:
    """Trello exports no creation time, but each id starts with it, in Unix time."""
    return str(int(start[1], 16)) if (start := _OBJECT_ID.fullmatch(object_id)) else ""


def _named(card: Node, key: str, names: dict[str, str]) -> list[str]:
    return [names.get(each, each) for each in card.names(key)]


def _placed(board: str, column: str) -> tuple[str, bool]:
    """Return the list of a column's cards, and whether being there makes them done."""
    stage = "".join(filter(str.isalnum, fold(column)))
    return board if stage in _STAGES or is_finished(stage) else column, is_finished(stage)


def _entry(entry: Node, list_name: str, archived: bool, card: str = "") -> Entry:
    text = without_at_tags(without_formatting(entry.text("name")))
    entry_id, done = entry.text("id"), archived or is_finished(entry.text("state"))
    return Entry(text, list_name, entry_id, done, created=created(entry_id), parent=card)
