"""Join pairs of duplicates into clusters, each with one to keep."""

from collections.abc import Iterator, Sequence

from todolite.core.catch_alls import names_a_subject
from todolite.core.grouping import grouped
from todolite.core.normalise import normalise
from todolite.todos.duplicates.find import Duplicate, Todo
from todolite.todos.duplicates.reading import read
from todolite.todos.outline import Unsure, parents
from todolite.todos.rows import Row
from todolite.todos.spelling import is_english, may_slip


def join_pairs(
    pairs: Sequence[Duplicate], rows: Sequence[Row], todos: Sequence[Todo]
) -> Iterator[dict[int, float]]:
    """Each cluster's positions, the one to keep first, with the confidence that they are that one.

    Pairs are not chained, and the one that says most is kept: "bike" may repeat "buy bike" or "sell bike".
    One with steps that the kept one lacks stays out of its cluster, since they would be deleted with it.
    """
    above = parents(rows)
    steps = {
        at: set(own) for at, own in grouped(zip(above, (todo[0] for todo in todos), strict=True)).items()
    }
    may_have_steps = {normalise(rows[key.step].parent or "") for key in above if isinstance(key, Unsure)}

    def merit(at: int) -> tuple[object, ...]:
        row, reading = rows[at], read(todos[at])
        slips = sum(may_slip(word) and not is_english(word) for word in reading.tokens)
        is_unfiled = not names_a_subject(todos[at][1])
        standing = row.done, not row.recurring, -len(steps.get(at, ()))
        return *standing, not reading.when, slips, not reading.verb, is_unfiled, at

    def may_go(at: int, kept: int) -> bool:
        loses_steps = todos[at][0] in may_have_steps or steps.get(at, set()) - steps.get(kept, set())
        return not (at == kept or rows[at].recurring or loses_steps)

    both_ways = [(one, other, sure) for *pair, sure in pairs for one, other in (pair, pair[::-1])]
    keys = {at: at for at, _, _ in both_ways}  # the first of each one's exact copies
    keys |= {copy: first for first, copy, _ in pairs if todos[first] == todos[copy]}
    copies = grouped((keys[at], at) for at in sorted(keys))
    partners = grouped((keys[one], (keys[other], sure)) for one, other, sure in both_ways)
    for kept in sorted(keys, key=merit):
        own = {keys[kept]: 1.0} | dict(partners[keys[kept]]) if keys[kept] in copies else {}
        members = {at: sure for key, sure in own.items() for at in copies.pop(key, ())}
        others = {at: members[at] for at in sorted(members) if may_go(at, kept)}
        if others:
            yield {kept: 1.0} | others
