"""A Trello board: its cards, each followed by its checklist entries."""

from collections.abc import Iterator

from todolite.readers.document import Document
from todolite.readers.json_files import Node
from todolite.readers.markup import without_at_tags, without_formatting
from todolite.readers.states import is_finished
from todolite.readers.tables.columns import fold
from todolite.readers.todo import Entry

# A column of one of these names says how far a card is, and the board says what it is about.
_STAGES = {
    *("", "todo", "todos", "backlog", "icebox", "next", "upnext", "nextup", "today", "thisweek", "later"),
    *("doing", "inprogress", "wip", "review", "inreview", "testing", "blocked", "waiting", "onhold"),
}


def recognises(document: Document) -> bool:
    return document.root.has("cards", "lists")


def read(document: Document) -> Iterator[Entry]:
    board = document.root
    columns = {column.text("id"): column for column in board.children("lists")}
    mentions = {"@" + member.text("username").lower() for member in board.children("members")} - {"@"}
    entries: dict[str, list[Node]] = {}
    for checklist in board.children("checklists"):
        entries.setdefault(checklist.text("idCard"), []).extend(checklist.children("checkItems"))

    for card in board.children("cards"):
        column = columns.get(card.text("idList")) or Node(board.path, {})
        stage = "".join(filter(str.isalnum, fold(column.text("name"))))
        name = board.text("name") if stage in _STAGES or is_finished(stage) else column.text("name")
        archived = card.flag("closed") or column.flag("closed")
        words = (word for word in card.text("name").split() if word.lower().rstrip(".,:;!?") not in mentions)
        done = archived or card.flag("dueComplete") or is_finished(stage)
        yield Entry(" ".join(words), name, card.text("id"), done)
        yield from (_entry(entry, name, archived) for entry in entries.pop(card.text("id"), []))
    for cardless in entries.values():
        yield from (_entry(entry, board.text("name"), archived=False) for entry in cardless)


def _entry(entry: Node, list_name: str, archived: bool) -> Entry:
    text = without_at_tags(without_formatting(entry.text("name")))
    return Entry(text, list_name, entry.text("id"), archived or is_finished(entry.text("state")))
