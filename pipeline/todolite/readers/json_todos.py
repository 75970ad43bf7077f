"""Tell apart the things that a .json file can hold."""

from collections.abc import Iterator
from pathlib import Path

from todolite.readers.apps import google_tasks, graph, trello, wunderlist_2017, wunderlist_2020
from todolite.readers.json_files import Node, has_object_lines, load_json
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.json_tables import json_table, open_json_lines
from todolite.readers.tables.table_todos import read_tables
from todolite.readers.todo import Todo, numbered

_APPS = (google_tasks, trello, graph, wunderlist_2017)


def read(path: Path, named: NamedColumns) -> Iterator[Todo]:
    if has_object_lines(path):
        return read_tables(open_json_lines(path, named.header_keys), named)
    document = load_json(path)
    if isinstance(document, dict):
        root = Node(path, document)
        entries = next((app.read(root) for app in _APPS if app.recognises(root)), None)
    elif isinstance(document, list) and wunderlist_2020.recognises(document):
        entries = wunderlist_2020.read(Node(path, each, f"[{at}]") for at, each in enumerate(document))
    else:
        entries = None
    if entries is None:
        return read_tables([json_table(path, document)], named)
    named.warn_unused(path)
    return numbered(entries)
