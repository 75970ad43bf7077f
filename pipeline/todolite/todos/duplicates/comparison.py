"""Split two normalised to-dos into verb and topic, with no tagger, and compare their words."""

from collections.abc import Container, Mapping
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.facets.vocabulary import actions
from todolite.core.grouping import grouped
from todolite.todos.wording import PREFIX, TYPO, likeness, stem, words

CALENDAR = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
CALENDAR |= {"january", "february", "march", "april", "may", "june", "july", "august"}
CALENDAR |= {"september", "october", "november", "december"}
OPPOSITES = {"on": "off", "in": "out", "to": "from", "up": "down", "open": "close", "start": "stop"}
OPPOSITES |= {"lend": "borrow", "deposit": "withdraw", "add": "remove", "join": "leave"}
NEGATIONS = {"don't", "dont", "not", "never"}
ABOUT_PEOPLE = {"call", "email", "contact", "meet"}
LONGEST_NAME = 7  # after such a verb, "kirsten" is no typo of "kristen"
LONGEST_VERB, MAX_WORDS = 3, 40


class Reading(NamedTuple):
    tokens: list[str]
    verb: str
    actions: set[str]  # that the verb, or else the list, can name
    possible_actions: set[str]  # that its first words can name, however unlikely
    topic: list[str]  # the words after the verb
    list_words: list[str]
    list_is_topic: bool  # as "kitchen" is, and "today" and "to buy" are not


def read(todo: tuple[str, str], likely: set[str]) -> Reading:
    """A verb or a list name counts only if it can stand for one of the `likely` actions."""
    description, list_name = todo
    tokens, by_list = description.split()[:MAX_WORDS], _actions_by("lists").get(list_name, set())
    about_list = words(list_name)[:MAX_WORDS], not by_list and list_name not in CATCH_ALLS
    possible: set[str] = set()
    for length in range(min(LONGEST_VERB, len(tokens) - 1), 0, -1):
        verb, topic = " ".join(tokens[:length]), " ".join(tokens[length:])
        named = _actions_by("verbs", "loose").get(verb, set())
        possible |= named
        if likely & named:
            return Reading(tokens, verb, named, possible, words(topic)[:MAX_WORDS], *about_list)
    named = by_list if likely & by_list else set()
    return Reading(tokens, "", named, possible, words(" ".join(tokens))[:MAX_WORDS], *about_list)


@cache
def _actions_by(*kinds: str) -> Mapping[str, set[str]]:
    """The actions that each verb, or each list name, can stand for."""
    named: dict[str, set[str]] = {}
    for name, action in actions().items():
        for text in chain.from_iterable(getattr(action, kind) for kind in kinds):
            named.setdefault(text, set()).add(name)
    return named


def compare(first: Reading, second: Reading, common: Container[str]) -> dict[str, float]:
    own = _unmatched(first, second, common), _unmatched(second, first, common)
    size, left = len(first.topic) + len(second.topic), len(own[0]) + len(own[1])
    return {
        "conflict": _names_another(first, second, *own) or _says_otherwise(first, second),
        "agreement": 1 - left / max(1, size),
        "one_word_swapped": len(own[0]) == len(own[1]) == 1,
        "words_swapped": all(own),
        "no_shared_word": left == size,
        "words_added": bool(left) and not all(own),
        "no_verb": not first.verb and not second.verb,
        "other_list": first.list_is_topic and second.list_is_topic and first.list_words != second.list_words,
    }


def _names_another(first: Reading, second: Reading, only_first: list[str], only_second: list[str]) -> bool:
    """Another person, thing, number or day, or a sibling list such as "client acme" and "client globex"."""
    swaps_one = len(only_first) == len(only_second) == 1  # a rewording changes more, or moves it
    if swaps_one and first.topic.index(only_first[0]) == second.topic.index(only_second[0]):
        return True
    if all(
        any(word in CALENDAR or not word.isalpha() for word in each) for each in (only_first, only_second)
    ):
        return True
    one, other = set(first.list_words), set(second.list_words)
    return first.list_is_topic and second.list_is_topic and all((one & other, one - other, other - one))


def _says_otherwise(first: Reading, second: Reading) -> bool:
    """Another action, an opposite, or the same words the other way round."""
    if _disagree(first.actions, second.actions):
        return True
    if first.tokens[1:] == second.tokens[1:] and _disagree(first.possible_actions, second.possible_actions):
        return True
    only = set(first.tokens) - set(second.tokens), set(second.tokens) - set(first.tokens)
    for one, other in (only, only[::-1]):
        if any(OPPOSITES.get(word) in other or f"un{word}" in other for word in one):
            return True
    if NEGATIONS.isdisjoint(first.tokens) != NEGATIONS.isdisjoint(second.tokens):
        return True
    if any(only):
        return False
    numbers = [[word for word in each.topic if word.isdigit()] for each in (first, second)]
    goals = [" ".join(each.tokens).partition(" to ")[2] for each in (first, second)]
    return numbers[0] != numbers[1] or (all(goals) and set(goals[0].split()).isdisjoint(goals[1].split()))


def _disagree(first: set[str], second: set[str]) -> bool:
    return bool(first and second) and first.isdisjoint(second)


def _unmatched(todo: Reading, other: Reading, common: Container[str]) -> list[str]:
    """The words of a to-do's topic that another to-do has nowhere, even joined or split."""
    theirs = {*other.topic, *other.list_words, *map("".join, pairwise(other.topic))}
    joined = {word for pair in pairwise(todo.topic) if "".join(pair) in theirs for word in pair}
    stems = set(map(stem, {*theirs, *joined, *([] if todo.verb else other.verb.split())}))
    may_be_name = not ABOUT_PEOPLE.isdisjoint(todo.actions | other.actions | todo.possible_actions)
    return [
        word
        for word in todo.topic
        if stem(word) not in stems
        and not any(_alike(word, each, common, may_be_name) for each in other.topic)
    ]


def _alike(first: str, second: str, common: Container[str], may_be_name: bool) -> bool:
    if not set(_synonyms().get(stem(first), ())).isdisjoint(_synonyms().get(stem(second), ())):
        return True
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    may_abbreviate = short[0] == long[0] and len(short) < len(long) - 1 and short not in common
    if may_abbreviate and short.isalpha() and LCSseq.similarity(short, long) == len(short):
        return True  # "appt" and "appointment"
    score = likeness(short, long, common)
    is_name = may_be_name and len(long) <= LONGEST_NAME
    return (score == PREFIX and long in CALENDAR) or (score == TYPO and not is_name)


@cache
def _synonyms() -> Mapping[str, list[int]]:
    """The lines of the list that each stem is on."""
    lines = Path(__file__).with_name("synonyms.txt").read_text().splitlines()[1:]
    return grouped((stem(word), number) for number, line in enumerate(lines) for word in line.split())
