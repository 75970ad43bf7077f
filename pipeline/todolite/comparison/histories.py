"""Each owner's to-dos in the order of writing, split into the known ones and the new ones to score on."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from todolite.core.catch_alls import names_a_subject
from todolite.core.hashing import text_hash

MIN_TODOS, MIN_LISTS = 30, 2  # of an owner who can be scored
MIN_QUOTA = 20  # a cap on the new to-dos leaves out whole owners sooner than give each fewer than this
# The oldest to-dos are left out, to bound the work: all but so many times that cap, and so many an owner.
KNOWN_PER_NEW, MAX_KNOWN = 5, 3000


class Filing(NamedTuple):
    """A normalised to-do. One that a model was `trained_on` is replayed, but not scored."""

    description: str
    list: str
    created: datetime | None = None
    trained_on: bool = False


class History(NamedTuple):
    owner: str
    known: list[Filing]
    new: list[Filing]

    @property
    def scored(self) -> list[Filing]:
        return [todo for todo in self.new if not todo.trained_on]

    @property
    def at_random(self) -> int:
        """The number of scored to-dos that no date puts after all the known ones."""
        latest = max(map(_time, self.known), default=datetime.min)
        return sum(_time(todo) <= latest for todo in self.scored)

    def marked(self, is_trained_on: Callable[[str], bool]) -> "History":
        known, new = (
            [todo._replace(trained_on=todo.trained_on or is_trained_on(todo.description)) for todo in part]
            for part in (self.known, self.new)
        )
        return History(self.owner, known, new)


def in_order(todos: Iterable[Filing]) -> list[Filing]:
    """Return each description as it was first filed, the oldest first, if its list names a subject.

    An undated to-do counts as old. Ties are shuffled, since a file's own order is not time.
    """
    todos = list(todos)
    subjects = set(filter(names_a_subject, {todo.list for todo in todos}))
    first: dict[str, Filing] = {}
    for todo in sorted(todos, key=lambda todo: (_time(todo), todo.list not in subjects, todo.list)):
        first.setdefault(todo.description, todo)
    usable = (todo for todo in first.values() if todo.description and todo.list in subjects)
    return sorted(usable, key=lambda todo: (_time(todo), -text_hash(f"0{todo.description}")))


def is_enough(todos: Sequence[Filing]) -> bool:
    return len(todos) >= MIN_TODOS and len({todo.list for todo in todos}) >= MIN_LISTS


def split_newest(owners: Mapping[str, list[Filing]], share: float, limit: int) -> list[History]:
    """Take that share of each owner's to-dos as new, and at most `limit` in all. They are `in_order`."""
    sizes = {owner: len(owners[owner]) for owner in sorted(owners, key=text_hash)}
    histories = []
    for owner, quota in sorted(quotas(sizes, share, limit)):
        todos = owners[owner]
        count = count_newest([todo.created for todo in todos[: -quota - 2 : -1]], quota)
        histories.append(History(owner, todos[:-count], todos[-count:]))
    for_each_new = KNOWN_PER_NEW * limit // max(1, sum(len(each.new) for each in histories))
    return [
        each._replace(known=each.known[-min(MAX_KNOWN, for_each_new * len(each.new)) :]) for each in histories
    ]


def quotas(sizes: Mapping[str, int], share: float, limit: int) -> Iterator[tuple[str, int]]:
    """Yield how many new to-dos each owner gives, until `limit` is reached."""
    capped = min(share, limit / max(1, sum(sizes.values())))
    for owner, size in sizes.items():
        wanted = max(round(capped * size), min(MIN_QUOTA, round(share * size)))
        if quota := min(wanted, limit, size - 1):
            limit -= quota
            yield owner, quota


def count_newest(times: Sequence[object], quota: int) -> int:
    """Return how many to-dos to take: `quota`, or up to half fewer if that keeps one time's to-dos together.

    `times` are the newest first, and there are more of them than `quota`.
    """
    whole = times.index(times[quota])
    return whole if 2 * whole >= quota else quota


def _time(todo: Filing) -> datetime:
    return todo.created or datetime.min
