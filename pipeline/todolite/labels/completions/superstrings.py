"""Find the longer descriptions that contain a short one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence


class SuperstringIndex:
    """Each description files itself under its own sub-phrases, so no two descriptions are ever compared."""

    def __init__(
        self, todos: Iterable[tuple[str, str, int]], tokens: Mapping[str, Sequence[str]], limit: int
    ) -> None:
        """`todos` are the candidates as (description, list, count); `tokens` has every text to look up."""
        self._tokens, self._limit = tokens, limit
        wanted = {tuple(words) for words in tokens.values()}
        totals: Counter[str] = Counter()
        lists = defaultdict(list)
        for description, list_name, count in todos:
            totals[description] += count
            lists[description].append(list_name)

        self._found: dict[tuple[tuple[str, ...], str | None], list[str]] = defaultdict(list)
        for longer in sorted(totals, key=lambda text: (-totals[text], len(tokens[text]), text)):
            for phrase in wanted.intersection(_sub_phrases(tokens[longer])):
                for scope in (None, *lists[longer]):
                    if len(best := self._found[phrase, scope]) < limit:
                        best.append(longer)

    def find(self, description: str, list_name: str) -> list[str]:
        """Those on the same list first, then the most frequent."""
        phrase = tuple(self._tokens[description])
        ranked = [*self._found.get((phrase, list_name), []), *self._found.get((phrase, None), [])]
        return list(dict.fromkeys(ranked))[: self._limit]


def _sub_phrases(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for length in range(1, len(tokens)):
        for start in range(len(tokens) - length + 1):
            yield tuple(tokens[start : start + length])
