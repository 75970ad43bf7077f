"""What each of a person's lists says for a new to-do: by its members, their words, and its name."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from todolite.core.grouping import grouped
from todolite.todos.calibrated import unit
from todolite.todos.wording import stems

FEATURES = ("centre", "nearest", "name", "size", "words", "prefix")
SHORTLIST, MAX_COMPARED = 24, 400  # lists for a to-do, and members of a list
MIN_SHARE = 0.15  # of a word's uses: a list with less gets no vote
WORD_LEAD = 0.3  # what a unanimous word is worth in cosine, when the shortlist is drawn up

# "atlas: ...", "[atlas] ...", "atlas - ...", or a ticket's "atl-12 ..."
_PREFIX = re.compile(
    r"[\[(]([^\])]{1,30})[\])]|([^\W\d][^:]{0,29}?)(?::|\s[-\u2013\u2014|>/])\s|([a-z]+)-\d+\b"
)


Wording = tuple[set[str], set[str]]


def wording(text: str) -> Wording:
    """Its stems, and its prefix if it has one."""
    found = _PREFIX.match(text)
    return stems(text), {found[found.lastindex or 0]} if found else set()


class Texts(NamedTuple):
    vectors: np.ndarray
    words: Sequence[set[str]]
    prefixes: Sequence[set[str]]

    @classmethod
    def of(cls, texts: Sequence[str], vectors: np.ndarray, read: Callable[[str], Wording] = wording) -> Self:
        found = list(map(read, texts))
        return cls(vectors, [each[0] for each in found], [each[1] for each in found])

    def take(self, rows: np.ndarray) -> "Texts":
        return Texts(self.vectors[rows], *([each[row] for row in rows] for each in self[1:]))


class Evidence:
    def __init__(self, members: Texts, labels: np.ndarray, names: Texts) -> None:
        """`labels` are the members' lists. A list's name counts as one more of its members."""
        self._names, own = names.vectors, grouped(zip(labels.tolist(), range(len(labels)), strict=True))
        rows = [own.get(label, []) for label in range(len(self._names))]
        self._sizes = np.array(list(map(len, rows))) + 1
        on_list = [members.vectors[each] for each in rows]
        self._centres = unit(np.array([each.sum(0) for each in on_list]) + self._names)
        self._members = [each[-MAX_COMPARED:] for each in on_list]
        with_names = [*labels.tolist(), *range(len(rows))]
        self._by_word = _Votes([*members.words, *names.words], with_names)
        self._by_prefix = _Votes([*members.prefixes, *names.prefixes], with_names)

    def features(self, new: Texts) -> tuple[np.ndarray, np.ndarray]:
        """Each to-do's likeliest lists, and the FEATURES of each of those."""
        centre = new.vectors @ self._centres.T
        words, prefix = self._cast(new.words, self._by_word), self._cast(new.prefixes, self._by_prefix)
        count = min(SHORTLIST, len(self._names))
        lists = np.argpartition(centre + WORD_LEAD * (words + prefix), -count, 1)[:, -count:]
        name = (self._names[lists] @ new.vectors[:, :, None])[:, :, 0]
        nearest, order = name.flatten(), lists.argsort(None)
        labels, starts = np.unique(lists.flat[order], return_index=True)
        for label, cells in zip(labels, np.split(order, starts[1:]), strict=True):
            cosines = new.vectors[cells // count] @ self._members[label].T
            nearest[cells] = np.maximum(nearest[cells], cosines.max(1, initial=-1))
        centre, words, prefix = (np.take_along_axis(each, lists, 1) for each in (centre, words, prefix))
        sizes = self._sizes[lists]
        # The fewer members a list has, the more its name counts.
        columns = centre, nearest.reshape(lists.shape), name / np.sqrt(sizes), np.log(sizes), words, prefix
        return lists, np.stack(columns, -1)

    def _cast(self, keys: Sequence[set[str]], votes: "_Votes") -> np.ndarray:
        cast = np.zeros((len(keys), len(self._names)), np.float32)
        for row, own in enumerate(keys):
            for label, vote in (each for key in sorted(own) for each in votes.of(key)):
                cast[row, label] += vote * (1 - cast[row, label])
        return cast


class _Votes:
    """A word speaks for a list the more, the more of its uses are there. Each is counted when asked for."""

    def __init__(self, keys: Sequence[set[str]], labels: Sequence[int]) -> None:
        self._uses = grouped((key, label) for own, label in zip(keys, labels, strict=True) for key in own)
        self._counted: dict[str, list[tuple[int, float]]] = {}

    def of(self, key: str) -> list[tuple[int, float]]:
        if key not in self._counted and (uses := self._uses.get(key)):
            shares = ((label, count / (len(uses) + 1)) for label, count in Counter(uses).items())
            self._counted[key] = [(label, share**2) for label, share in shares if share >= MIN_SHARE]
        return self._counted.get(key, [])
