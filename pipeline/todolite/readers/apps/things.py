"""Things, as things.py and things-cli write it, or in the JSON of its own URL scheme."""

from collections.abc import Iterable, Iterator

from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.json_files import Node
from todolite.readers.states import is_finished
from todolite.readers.todo import DELETED, LeftOut

_LISTS, _TODOS = ("area", "project"), ("to-do", "checklist-item")
_CREATED = ("created", "creation date")
_LIST_KEYS = ("project title", "area title", "list")


def recognises(document: Document) -> bool:
    # "all" puts the items in views, such as Inbox and Today, that have no type.
    items = [
        each
        for top in document.objects()
        for each in ([top] if _type(top) or not top.has("items") else top.objects("items"))
    ]
    is_marked = any(each.has("uuid", "title") or each.holds("attributes", dict) for each in items)
    return is_marked and all(_type(each) in ("heading", *_TODOS, *_LISTS) for each in items)


def read(document: Document) -> Iterator[Entry | LeftOut]:
    found = list(_walk(document.nodes(), ""))
    # A to-do under a heading names only that, and "all" repeats a to-do in each view that shows it.
    lists = {item.text("uuid"): name for _, item, name, _ in found if name and item.text("uuid")}
    seen = set()
    for kind, item, name, owner in found:
        if kind not in _TODOS or (uuid := item.text("uuid")) in seen:
            continue
        seen |= {uuid} - {""}
        name = lists.get(owner.text("uuid")) or name or lists.get(owner.text("heading"), "")
        done = is_finished(item.text("status")) or item.flag("completed") or item.flag("canceled")
        entry = Entry(item.text("title"), name or owner.text("heading title"), uuid, done)
        parent, created = (
            "" if owner is item else owner.text("title"),
            item.name(*_CREATED) or owner.name(*_CREATED),
        )
        entry = entry._replace(created=created, parent=parent, tags=item.names("tags"), fields=item.fields)
        yield DELETED if owner.flag("trashed") else entry


def _walk(
    nodes: Iterable[Node], around: str, todo: Node | None = None
) -> Iterator[tuple[str, Node, str, Node]]:
    """Yield each item's type, fields and list, and the to-do whose checklist it is on, or else itself."""
    for node in nodes:
        kind = "checklist-item" if todo else _type(node)
        item = node.child("attributes") if node.holds("attributes", dict) else node
        name = (
            item.text("title") if kind in _LISTS else next(filter(None, map(item.text, _LIST_KEYS)), around)
        )
        yield kind, item, name, todo or item
        yield from _walk(item.objects("items"), name)
        # Unless the export was recursive, "checklist" only says whether there is one.
        yield from _walk(item.objects("checklist") or item.objects("checklist items"), name, item)


def _type(node: Node) -> str:
    return node.text("type").lower() if node.holds("type", str) else ""
