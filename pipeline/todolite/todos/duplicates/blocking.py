"""Find the to-dos that may have the same words, in time that grows with their number alone."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from todolite.core.grouping import grouped
from todolite.todos.duplicates.reading import OPTIONAL, Reading, synonym_sets
from todolite.todos.spelling import Spelling, deletions, may_slip
from todolite.todos.wording import stem, unaccented

WINDOW = 10  # of the to-dos that share a key, or the words that share a deletion, each meets so many


def alike_pairs(
    todos: Sequence[Reading], parents: Sequence[Hashable], spelling: Spelling
) -> set[tuple[int, int]]:
    """Return pairs of positions that have the same parent, the lower first."""
    roots = _roots(spelling)
    optional = {roots[word] for word in OPTIONAL & roots.keys()}

    def keys(todo: Reading) -> Iterator[Hashable]:
        yield "".join(word for word in todo.tokens if word not in OPTIONAL).removesuffix("s")
        yield "".join(word for word in todo.topic if word not in OPTIONAL).removesuffix("s")
        for words in (
            todo.tokens,
            todo.topic,
            todo.topic + todo.subject,
            [todo.verb.replace(" ", ""), *todo.topic],
        ):
            kept = (roots.get(word) or stem(word) for word in words if any(map(str.isalnum, word)))
            yield frozenset(kept) - optional

    # Those of one list come together, so that the window holds them.
    order = sorted(range(len(todos)), key=lambda at: (todos[at].subject, todos[at].topic))
    # Each day also has its own blocks, or a long log of one task would push its copies out of the window.
    blocks = grouped(
        ((parents[at], when, key), at)
        for at in order
        for key, when in product(set(keys(todos[at])), {frozenset(), todos[at].when})
    )
    return {(min(pair), max(pair)) for block in blocks.values() for pair in _windows(block)}


def _roots(spelling: Spelling) -> dict[str, str]:
    """One word for all that may stand for each other: inflections, synonyms and typos."""
    parents: dict[str, str] = {}

    def root(word: str) -> str:
        while (parent := parents.get(word, word)) != word:
            parents[word] = word = parents.get(parent, parent)
        return word

    plain = {word: unaccented(word) for word in spelling.uses}
    distinct = list(dict.fromkeys(plain.values()))
    links = [(word, stem(word)) for word in distinct]
    links += [(word, f"synonyms {line}") for word in distinct for line in synonym_sets(word)]
    links += [(word, word[:-1]) for word in distinct if len(word) > 3 and word.endswith("s")]
    near = grouped((key, word) for word in filter(may_slip, distinct) for key in deletions(word))
    links += [pair for block in near.values() for pair in _windows(block) if spelling.is_typo(*pair)]
    for first, second in links:
        parents[root(first)] = root(second)
    return {word: root(each) for word, each in plain.items()}


def _windows(block: Sequence) -> Iterator[tuple]:
    return ((earlier, each) for at, each in enumerate(block) for earlier in block[max(0, at - WINDOW) : at])
