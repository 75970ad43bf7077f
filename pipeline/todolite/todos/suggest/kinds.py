"""The prerequisite and the goal of a kind of task, from a model-written table."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product, takewhile
from pathlib import Path

import regex

from todolite.core.verbs import after_openers, is_particle, opens_a_command
from todolite.todos.suggest.opening import may_open_with_a_verb
from todolite.todos.wording import PREPOSITIONS, stem, tokens, unaccented

NO_VERB, ANYTHING = "-", "*"
_CLAUSE_END = regex.compile(r"[,;:(]\s|\s[-(]")
_SYMPTOM = regex.compile(r"\b(not|failing|failure|crashing|causing|throwing|unable|wrong|incorrect(ly)?)\b")
_AFTER_A_PHRASE = """and or by when while if before after that so as into under during today tomorrow tonight
    asap again this next"""
_PHRASE_ENDS = PREPOSITIONS | set(_AFTER_A_PHRASE.split())


def needs_and_goals(description: str) -> tuple[list[str], list[str]]:
    """Those of the kind that has the to-do's verb and the head of its object. Most to-dos are of none."""
    clause = _CLAUSE_END.split(description.replace("e-mail", "email"))[0]
    words = after_openers(tokens(unaccented(clause)) or [description])
    for verb, rest in _readings(words):
        rest = rest[bool(rest) and rest[0] in PREPOSITIONS :]
        phrase = [*takewhile(lambda word: word not in _PHRASE_ENDS, rest)]
        for thing in (phrase[-2:], phrase[-1:], [ANYTHING]):
            if texts := _kinds().get((verb, _key(thing))):
                need, goal = ([text.replace("{}", " ".join(thing))] if text else [] for text in texts)
                return need, goal
    return needs_and_goals("fix problem") if words[0] == "fix" and _SYMPTOM.search(clause) else ([], [])


@cache
def known_things() -> set[str]:
    """The stems of the table's nouns, but for those that are also its verbs for anything."""
    verbs = {stem(verb) for verb, thing in _kinds() if thing == ANYTHING}
    return {word for _, thing in _kinds() for word in thing.split()} - verbs


def _readings(words: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    """Each verb that it may have, with the words after it."""
    first, rest = words[0], words[1:]
    if opens_a_command(first, rest) is not False:
        yield " ".join(words[:2]), words[2:]
        if not (rest and is_particle(first, rest[0])):
            yield first, rest
    if len(words) <= 3 and not may_open_with_a_verb(words, known_things()):
        yield NO_VERB, words


def _key(thing: Sequence[str]) -> str:
    return " ".join(map(stem, thing))


@cache
def _kinds() -> Mapping[tuple[str, str], list[str]]:
    _, *rows = csv.reader(Path(__file__).with_name("kinds.tsv").read_text().splitlines(), delimiter="\t")
    return {
        (verb, _key(tokens(thing))): texts
        for verbs, things, *texts in rows
        for verb, thing in product(verbs.split(", "), things.split(", "))
    }
