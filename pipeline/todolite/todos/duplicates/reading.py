"""Split a normalised to-do into its verb and its topic, with no tagger."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.facets.vocabulary import actions
from todolite.todos.wording import words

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
