"""Google Keep in Takeout: a file for each note, whose checklist is a list."""

from collections.abc import Iterator
from contextlib import suppress

from todolite.core.errors import TodoliteError
from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.json_files import Node
from todolite.readers.markup import hashtags, without_hashtags
from todolite.readers.todo import BLANK, DELETED, LeftOut


def recognises(document: Document) -> bool:
    return any(map(_is_note, [document.root, *document.objects()]))


def is_labels(document: Document) -> bool:
    """Takeout puts the names of the labels beside the notes, one a line."""
    if document.path.stem.lower() != "labels":
        return False
    with suppress(TodoliteError):
        notes = document.path.parent.glob("*.json")
        return any(recognises(Document(path, ".json", document.named)) for path in notes)
    return False


def read(document: Document) -> Iterator[Entry | LeftOut]:
    for note in document.nodes() or [document.root]:
        for item in note.children("listContent"):
            done = item.flag("isChecked") or note.flag("isArchived")
            text, created = item.text("text"), note.name("createdTimestampUsec")
            entry = Entry(without_hashtags(text), note.text("title"), done=done, created=created)
            entry = entry._replace(tags=[*note.names("labels"), *hashtags(text)], fields=note.fields)
            yield DELETED if note.flag("isTrashed") else entry if entry.description else BLANK


def _is_note(node: Node) -> bool:
    marks = "listContent", "userEditedTimestampUsec"
    return (
        any(map(node.has, marks))
        or node.has("isTrashed", "isArchived", "color")
        or node.has("isTrashed", "textContent")
    )
