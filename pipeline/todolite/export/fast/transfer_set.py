"""The to-dos that the fast encoder learns from. The teacher labels any text, so most are made up."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from todolite.core.facets.vocabulary import actions
from todolite.core.normalise import DEFAULT_LIST

Todo = tuple[str, str]
T = TypeVar("T")


class TransferSet:
    def __init__(self, todos: pa.Table, facets: pa.Table, words: Sequence[str], size: int, seed: int) -> None:
        """`words` are those that the tokenizer holds whole, the commonest first."""
        self._random, self._words, self._size = np.random.default_rng(seed), words, size
        corpus, labelled = (
            table.take(self._random.permutation(len(table))[:size]).to_pylist() for table in (todos, facets)
        )
        self._real = list(dict.fromkeys((row["description"], row["list"]) for row in (*corpus, *labelled)))
        self._topics = [(row["topic"], row["action"][0]) for row in labelled if row["action"]]
        own = facets.filter(pc.field("source").isin(["own_example", "correction"]))
        own = own.take(self._random.permutation(len(own))[: size // 4]) if len(own) else own
        self._own = [(row["description"], row["list"]) for row in own.to_pylist()]

    def draw(self) -> list[Todo]:
        kinds = {
            self._moved: 3,
            self._new_word: 3,
            self._new_list: 2,
            self._verb_in_list: 2 * bool(self._topics),
        }
        drawn = [self._real[at] for at in self._random.permutation(len(self._real))[: self._size // 2]]
        for_each = (self._size - len(drawn)) / sum(kinds.values())
        drawn += [kind() for kind, share in kinds.items() for _ in range(round(share * for_each))]
        # A sample of a large corpus would miss the few to-dos that the user labelled.
        return [*drawn, *((text, each) for text, name in self._own for each in (name, DEFAULT_LIST))]

    def spliced(self, texts: Sequence[str]) -> list[str]:
        """Long texts, each the start of one and the end of another, with one word changed."""
        long, made = [words for words in map(str.split, texts) if len(words) > 3], []
        for _ in range(min(len(long), self._size // 4)):
            start, end = self._any(long), self._any(long)
            words = (
                start[: self._random.integers(2, len(start) + 1)] + end[self._random.integers(len(end) - 1) :]
            )
            words[self._random.integers(len(words))] = self._any(self._words)
            made.append(" ".join(words))
        return made

    def _moved(self) -> Todo:
        return self._any(self._real)[0], self._some_list()

    def _new_word(self) -> Todo:
        """A word that the corpus may lack: alone, or as the end of a real to-do."""
        opening = self._any(self._real)[0].split()[: self._random.integers(3)]
        return " ".join([*opening, self._any(self._words)]), self._some_list()

    def _new_list(self) -> Todo:
        name = [
            self._any(self._any(self._real)[self._random.integers(2)].split())
            for _ in range(self._random.integers(1, 3))
        ]
        if self._random.random() < 0.5:
            name[self._random.integers(len(name))] = self._any(self._words)
        return self._any(self._topics or self._real)[0], " ".join(name)

    def _verb_in_list(self) -> Todo:
        """As people pad a list's name with other words, so do half of these."""
        topic, action = self._any(self._topics)
        name = self._any(actions()[action].lists).split()
        if self._random.random() < 0.5:
            name.append(self._any(self._any(self._real)[self._random.integers(2)].split()))
        return topic, " ".join(name)

    def _some_list(self) -> str:
        return DEFAULT_LIST if self._random.random() < 0.5 else self._any(self._real)[1]

    def _any(self, choices: Sequence[T]) -> T:
        return choices[int(self._random.integers(len(choices)))]
