"""Say how the wordings of two to-dos differ, or that they cannot be one task."""

from collections.abc import Sequence
from itertools import pairwise, permutations, product

from todolite.todos.duplicates.reading import OPTIONAL, Reading, ask_the_same, says_otherwise, synonym_sets
from todolite.todos.duplicates.rewording import rewording
from todolite.todos.spelling import Spelling, is_english
from todolite.todos.wording import PREPOSITIONS, stem, unaccented

ABOUT_PEOPLE = {"call", "email", "contact", "meet"}
LONGEST_NAME = 7  # after such a verb, "kirsten" is no typo of "kristen"
MAX_DIFFERENT = 8  # words of one to-do


def differences(first: Reading, second: Reading, spelling: Spelling) -> set[str] | None:
    """Their kinds, or None if the two conflict."""
    if first.numbers != second.numbers or _are_siblings(first.subject, second.subject):
        return None
    if any(name not in other.letters for one, other in permutations((first, second)) for name in one.names):
        return None
    if first.when and second.when and first.when != second.when:
        return None
    ways = [_Alignment(first, second, spelling, False)]
    if ways[0].is_loose and (first.verb or second.verb):
        ways.insert(0, _Alignment(first, second, spelling, True))
    found = (kinds for way in ways if (kinds := way.kinds()) is not None)
    if (kinds := next(found, None)) is None:
        kinds = rewording(first, second)
    if kinds is not None and first.subject and second.subject and first.subject != second.subject:
        kinds.add("other_list")
    return kinds


class _Alignment:
    """The words of two to-dos, matched with each other. `apart` sets their verbs aside."""

    def __init__(self, first: Reading, second: Reading, spelling: Spelling, apart: bool) -> None:
        self._todos, self._spelling, self._apart = (first, second), spelling, apart
        one, other = (each.topic if apart else each.tokens for each in self._todos)
        self._kinds: set[str] = set()
        one, other = _joined(one, other), _joined(other, one)
        only = _without(one, other), _without(other, one)
        same: dict[str, str] = {}
        for word, each in product(*only) if max(map(len, only)) <= MAX_DIFFERENT else ():
            if each not in same and word not in same.values() and (kind := self._likeness(word, each)):
                same[each] = word
                self._kinds.add(kind)
        other = [same.get(word, word) for word in other]
        self._words = one, other
        self._only = _without(one, other), _without(other, one)
        self._shared = [word for word in _without(one, self._only[0]) if word not in OPTIONAL]
        self._left = self._unexplained(0), self._unexplained(1)
        self.is_loose = any(self._left) or self._is_reordered()

    def kinds(self) -> set[str] | None:
        first, second = self._todos
        if (
            any(self._left)
            or says_otherwise(*self._words)
            or not (self._shared or self._words[0] == self._words[1])
        ):
            return None
        if self._apart and first.verb and second.verb:
            if not ask_the_same(first.verb, second.verb):
                return None
            self._kinds.add("other_verb")
        elif first.actions and second.actions and first.actions.isdisjoint(second.actions):
            return None
        elif self._apart or (not first.verb and not second.verb and first.actions != second.actions):
            self._kinds.add("no_verb")
        return None if self._is_reordered() else self._kinds

    def _likeness(self, first: str, second: str) -> str | None:
        short, long = sorted((first, second), key=len)
        if unaccented(first) == second or unaccented(second) == first:
            return "accent"
        short, long = unaccented(short), unaccented(long)
        if (
            (len(short) > 4 or is_english(short))
            and len(short) > 2
            and long in (f"{short}s", f"{short}es", f"{short[:-1]}ies")
        ):
            return "plural"
        if stem(short) != stem(long) and not set(synonym_sets(first)).isdisjoint(synonym_sets(second)):
            return "synonym"
        # "renew" may stand for "renewal", and yet a "dress" is no "dressing".
        may_inflect = all(len(each.tokens) > 2 for each in self._todos) or short in (
            each.verb for each in self._todos
        )
        if may_inflect and short != long and stem(short) == stem(long):
            return "inflection"
        is_name = len(long) <= LONGEST_NAME and all(
            each.actions & ABOUT_PEOPLE and each.topic[0] in (first, second) for each in self._todos
        )
        is_name = is_name and (len(long) < 4 or self._spelling.is_real(short) == self._spelling.is_real(long))
        return "typo" if not is_name and self._spelling.is_typo(first, second) else None

    def _unexplained(self, side: int) -> list[str]:
        """A to-do's own words, but for those that add nothing, and those that the other's list says."""
        last, their_list = self._words[side][-1], set(map(stem, self._todos[1 - side].subject))
        left = [word for word in self._only[side] if word not in OPTIONAL or word == last == "a"]
        if not any(map(is_emoji, self._only[1 - side])):
            left = [word for word in left if not is_emoji(word)]
        if not OPTIONAL.issuperset(self._only[1 - side]):
            return left  # "red shoes" are not "red hats", even on "hats and shoes"
        if (rest := [word for word in left if stem(unaccented(word)) not in their_list]) != left:
            self._kinds.add("list_words")
        return rest

    def _is_reordered(self) -> bool:
        """Thus "flights to rome" are "rome flights", but "chocolate milk" is not "milk chocolate"."""
        verbs = {word for each in self._todos for word in (*each.verb.split(), each.verb.replace(" ", ""))}
        shared = set(self._shared).difference(verbs, (word for word in self._shared if stem(word) in verbs))
        one, other = ([word for word in each if word in shared] for each in self._words)
        if one == other:
            return False
        first, second = (
            todo.has_comma or not PREPOSITIONS.isdisjoint(words)
            for todo, words in zip(self._todos, self._words, strict=True)
        )
        self._kinds.add("order")
        return first == second or sorted(one) != sorted(other)


def _are_siblings(first: Sequence[str], second: Sequence[str]) -> bool:
    """Lists such as "client acme" and "client globex"."""
    one, other = set(first), set(second)
    return all((one & other, one - other, other - one))


def _joined(words: Sequence[str], others: Sequence[str]) -> list[str]:
    """With "back up" as one word, if the other to-do has it so."""
    wholes = {"".join(pair) for pair in pairwise(words)}.intersection(others).difference(words)
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] + word in wholes:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _without(words: Sequence[str], others: Sequence[str]) -> list[str]:
    theirs = set(others)
    return [word for word in words if word not in theirs]


def is_emoji(word: str) -> bool:
    return word > "\u2600" and not any(map(str.isalnum, word))
