"""Find the to-dos that one more would repeat, fast enough for each keystroke."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from todolite.core.grouping import grouped
from todolite.core.lazy import lazy
from todolite.core.normalise import normalise
from todolite.todos.duplicates.comparison import differences, is_emoji
from todolite.todos.duplicates.confidence import MAX_REWORDED, confidence
from todolite.todos.duplicates.find import MIN_COSINE, Todo
from todolite.todos.duplicates.occurrences import Occurrence, are_apart, occurrences
from todolite.todos.duplicates.reading import OPTIONAL, Reading, read, synonym_sets
from todolite.todos.memory import Memory
from todolite.todos.neighbours import NEIGHBOURS
from todolite.todos.rows import Row
from todolite.todos.spelling import Spelling, deletions, may_slip
from todolite.todos.wording import stem, unaccented


class Lookalikes:
    def __init__(self, todos: Sequence[Todo], rows: Sequence[Row], memory: Memory) -> None:
        """Index one person's rows, whose normalised texts are `todos`."""
        self._memory, self._rows, self._of_rows = memory, rows, todos
        self._todos = [todo for todo in dict.fromkeys(todos) if todo[0]]
        self._readings = list(map(memory.cached(read), self._todos))
        self._spelling = Spelling(each.tokens for each in self._readings)

    @lazy
    def _latest(self) -> dict[Todo, list[Occurrence]]:
        """The last occurrence of each series. Most typed to-dos match nothing, and need none."""
        return grouped((series[-1].todo, series[-1]) for series in occurrences(self._of_rows, self._rows))

    def of(self, new: Todo, parent: str, threshold: float) -> Iterator[tuple[int, float]]:
        """Give the position of each to-do that is the same task, and the confidence in that."""
        for todo, sure in self._alike(new, threshold):
            for latest in self._latest[todo]:
                is_sibling = normalise(self._rows[latest.places[0]].parent or "") == parent
                if is_sibling and not are_apart(latest, Occurrence(new, [], latest.parent)):
                    yield from ((place, sure) for place in latest.places)

    def _alike(self, new: Todo, threshold: float) -> Iterator[tuple[Todo, float]]:
        if new in self._todos:
            yield new, 1.0
        reading = read(new)
        # As `find_duplicates` would count them, were it added.
        spelling = self._spelling if new in self._todos else self._spelling.including(reading.tokens)
        candidates = self._by_words(reading) | (self._nearest(new) if threshold <= MAX_REWORDED else set())
        compared = ((at, differences(self._readings[at], reading, spelling)) for at in sorted(candidates))
        if kept := [(at, kinds) for at, kinds in compared if kinds is not None and self._todos[at] != new]:
            own, *others = self._memory.see([new, *(self._todos[at] for at, _ in kept)])
            for (at, kinds), seen in zip(kept, others, strict=True):
                sure = confidence(kinds, (self._readings[at], reading), (seen, own))
                if sure >= threshold and sure > 0:
                    yield self._todos[at], sure

    def _by_words(self, new: Reading) -> set[int]:
        """Those in which each word but the verb may stand for one of its words. No other has the same."""
        keys, joined = self._memory.cached(_keys), "".join(new.tokens)
        own = set[Hashable]().union(*map(_keys, new.tokens + new.subject))
        allowed = OPTIONAL | {
            word for word in self._spelling.uses if word in joined or not own.isdisjoint(keys(word))
        }
        allowed |= set(filter(is_emoji, (word for word in self._spelling.uses if not word.isascii())))
        return {at for at, each in enumerate(self._readings) if allowed.issuperset(each.topic)}

    def _nearest(self, new: Todo) -> set[int]:
        meanings = self._memory.model.meanings(self._memory.vectors([*self._todos, new]))
        cosines = meanings[:-1] @ meanings[-1]
        best = np.argsort(-cosines, kind="stable")[: NEIGHBOURS + (new in self._todos)]
        return set(best[cosines[best] >= MIN_COSINE].tolist())


def _keys(word: str) -> tuple[Hashable, ...]:
    """Inflections, synonyms and typos of each other have one of these in common."""
    plain = unaccented(word)
    singulars = (plain.removesuffix(ending) for ending in ("s", "es", "ies"))
    slips = deletions(plain) if may_slip(plain) else (plain[:-1],)
    return tuple({plain, stem(plain), *singulars, *slips, *synonym_sets(word)})
