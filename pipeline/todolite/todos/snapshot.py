"""To-dos as they are at one moment, with the indexes over them.

A change makes a new snapshot. Its indexes are put together again from what the memory holds of each text,
or extended if to-dos were only added, so they cannot drift from those of to-dos that were never changed.
"""

from todolite.core.grouping import grouped
from todolite.core.lazy import lazy
from todolite.core.normalise import normalise, normalise_list
from todolite.todos.duplicates.find import Todo
from todolite.todos.duplicates.typed import Lookalikes
from todolite.todos.memory import Memory
from todolite.todos.outline import parents
from todolite.todos.rows import Row
from todolite.todos.search import SearchIndex
from todolite.todos.word_index import indexed_words


class Snapshot:
    def __init__(self, rows: list[Row], memory: Memory) -> None:
        self.rows, self.memory = rows, memory

    @lazy
    def todos(self) -> list[Todo]:
        """Each row, normalised."""
        description, name = self.memory.cached(normalise), self.memory.cached(normalise_list)
        return [(description(row.description), name(row.list)) for row in self.rows]

    @lazy
    def people(self) -> dict[str, list[int]]:
        return grouped((row.user, at) for at, row in enumerate(self.rows))

    @lazy
    def copies(self) -> list[list[int]]:
        """The rows of each user's distinct to-dos and steps, the open ones first. A blank one is left out."""
        rows, above = self.rows, parents(self.rows)
        copies = grouped(
            ((rows[at].user, above[at], todo), at) for at, todo in enumerate(self.todos) if todo[0]
        )
        return [sorted(own, key=lambda at: rows[at].done) if own[1:] else own for own in copies.values()]

    @lazy
    def index(self) -> SearchIndex:
        """Over the `copies`."""
        memory, todos = self.memory, [self.todos[rows[0]] for rows in self.copies]
        copies = [[self.rows[at] for at in rows] for rows in self.copies]
        had = len(index.todos) if (index := memory.index) else 0
        if index and (index.todos, index.copies) == (todos[:had], copies[:had]):
            index = index.extended(todos[had:], memory.vectors(todos[had:]), copies[had:])
        else:
            index = SearchIndex(
                memory.model, todos, memory.vectors(todos), copies, memory.cached(indexed_words)
            )
        memory.index = index
        return index

    @lazy
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self.todos, self.rows, self.memory)
