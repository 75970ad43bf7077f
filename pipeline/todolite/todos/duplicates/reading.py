"""Split a normalised to-do into its verb and its other words, with no tagger."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from todolite.core.catch_alls import names_a_subject
from todolite.core.facets.vocabulary import actions
from todolite.core.grouping import grouped
from todolite.core.verbs import opens_a_command
from todolite.todos.duplicates.dates import split_dates
from todolite.todos.wording import FILLER, NEGATIONS, stem, tokens, unaccented, words

# Words that one wording of a task may have, and another lack.
WHEN = {"today", "tonight", "tomorrow", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
WHEN |= {"sunday"}
OPTIONAL = (FILLER - {"his", "her", "their"}) | WHEN | {"more", "appointment", "appt"}
OPPOSITES = {"on": "off", "in": "out", "to": "from", "for": "from", "up": "down", "with": "without"}
OPPOSITES |= {"and": "or", "open": "close", "start": "stop", "add": "remove", "before": "after"}
OPPOSITES |= {"import": "export", "enable": "disable", "upload": "download", "show": "hide", "buy": "sell"}
OPPOSITES |= {"increase": "decrease", "login": "logout", "create": "delete", "send": "receive"}

_URGING = r"please|pls|plz|asap|urgent(?:ly)?|important"
_BEFORE = re.compile(
    rf"""^(?:\W*+\b(?:{_URGING}|i|we|really|still|maybe|must|should|gotta|todo|to[ -]do(?=:)|reminder(?=:)
    |(?:needs?|have|has|got|want|try|remember|reminder|remind\ me|make\ sure|be\ sure)\ to
    |remember|(?:don'?t|do\ not)\ forget(?:\ to)?)(?!-\w)[\s:,!-]+(?=\S))*+""",
    re.VERBOSE,
)
_AFTER = re.compile(
    rf"(?:[\s,(]|(?<!\w)-)(?:{_URGING}|soon|now|later|as soon as possible|right away|if possible)\W{{0,9}}$"
)
_CODES = re.compile(r"(?<=\d)[a-z]++\b|\b[a-z]++(?=-\d)")  # in "5a" and in "ops-12"
_PART = re.compile(r"[^\W_]+")
_PATH = re.compile(r"(?<!^w)(?<=[^\W_])(?:[/\\._]|::)(?=[^\W_])")  # "w/ann" is short for "with ann"
_AS_CODE = re.compile(r"""(?:(?:--|[/.@$])[a-z]++|([`"'])[a-z]++\1|[a-z]++\(\))\W*+""")  # --with, at()
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ENDING = 40  # characters


class Reading(NamedTuple):
    tokens: list[str]  # without "need to", "asap" and the like
    verb: str
    topic: list[str]  # the tokens but the verb's
    actions: set[str]  # that the verb, or else the list, can name
    subject: list[str]  # the words of a list such as "kitchen", but not "today" or "to buy"
    numbers: list[str]  # and codes, which must be the same to the letter
    names: list[str]  # paths and the like, as their letters: "utilsmapjs"
    letters: str  # all of them, to look for the other's names in
    when: frozenset[object]  # the words of its days, or of its deadline
    has_comma: bool


def read(todo: tuple[str, str]) -> Reading:
    description, list_name = todo
    text, dates = split_dates(_without_urging(description))
    text = _without_urging(text) if dates else text
    found, by_list = tokens(_THOUSANDS.sub("", text)), _actions_by("lists").get(list_name, set())
    subject = words(list_name) if names_a_subject(list_name) and not by_list else []
    verb, topic = _split(found)
    named = _actions_by("verbs", "loose").get(verb, set()) if verb else by_list
    numbers = [word.replace(" ", "") for word in found if any(map(str.isdigit, word))] + _CODES.findall(text)
    numbers += [word for word in text.split() if "://" in word or "=" in word[1:-1]]
    names = [_letters(word) for word in text.split() if _is_name(word)]
    days = [*WHEN.intersection(found), *tokens(_ORDINAL.sub("", " ".join(dates)))]
    when = frozenset(
        min(synonym_sets(word), default=word)
        for word in days
        if word not in ("at", "on", "of", "the", "this")
    )
    has_comma = any(mark in text for mark in ",(:")
    return Reading(found, verb, topic, named, subject, numbers, names, _letters(text), when, has_comma)


def ask_the_same(first: str, second: str) -> bool:
    one, other = (
        word_sets("verbs.txt").get(verb.removesuffix(" to").removesuffix(" for"), ())
        for verb in (first, second)
    )
    return first == second or not set(one).isdisjoint(other)


def says_otherwise(first: Iterable[str], second: Iterable[str]) -> bool:
    """Whether only one has a negation, or one has a word whose opposite is in the other."""
    one, other = set(first), set(second)
    only = one - other, other - one
    return not NEGATIONS.isdisjoint(one ^ other) or any(
        OPPOSITES.get(word) in theirs or f"un{word}" in theirs
        for own, theirs in (only, only[::-1])
        for word in own
    )


def synonym_sets(word: str) -> list[int]:
    return word_sets("synonyms.txt").get(stem(unaccented(word)), [])


def _without_urging(text: str) -> str:
    text = _BEFORE.sub("", text, 1)
    end = len(text)
    while (ending := _AFTER.search(text, max(1, end - _ENDING), end)) and text[: ending.start()].strip():
        end = ending.start()
    return text[:end]


def _is_name(word: str) -> bool:
    """Whether it is a path, an identifier or a compound such as "check-in", in which every part counts."""
    if word.isalnum():
        return False
    parts = _PART.findall(word)
    if not any(map(str.isalpha, parts)):
        return False
    if _AS_CODE.fullmatch(word):
        return parts[0] in OPTIONAL
    return bool(_PATH.search(word)) or ("-" in word.strip("-") and not FILLER.isdisjoint(parts))


def _letters(text: str) -> str:
    return "".join(_PART.findall(unaccented(text)))


def _split(found: list[str]) -> tuple[str, list[str]]:
    def is_listed(verb: str) -> bool:
        return verb in word_sets("verbs.txt") or verb in _actions_by("verbs", "loose")

    if len(found) > 2:  # "pick up kids", and "pick kids up"
        for verb, topic in ((found[:2], found[2:]), ([found[0], found[-1]], found[1:-1])):
            if is_listed(" ".join(verb)):
                return " ".join(verb), topic
    if len(found) > 1:
        is_verb = opens_a_command(found[0], found[1:])
        if is_verb or (is_verb is None and is_listed(found[0])):
            return found[0], found[1:]
    return "", found


@cache
def _actions_by(*kinds: str) -> Mapping[str, set[str]]:
    """The actions that each verb, or each list name, can stand for."""
    pairs = (
        (text, name) for name, action in actions().items() for kind in kinds for text in getattr(action, kind)
    )
    return {text: set(names) for text, names in grouped(pairs).items()}


@cache
def word_sets(file: str) -> Mapping[str, list[int]]:
    """Return the lines of a file that each entry is on. Commas part verbs, and spaces part words to stem."""
    lines = Path(__file__).with_name(file).read_text().splitlines()[1:]
    sets = (line.split(", ") if "," in line else map(stem, line.split()) for line in lines)
    return grouped((word, number) for number, each in enumerate(sets) for word in each)
