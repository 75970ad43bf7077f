"""Tell from a lexicon whether a word is a to-do's opening verb."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from todolite.core.bundled import yaml_beside
from todolite.core.clauses import PREPOSITIONS, is_a_statement

_OBJECT_OPENERS = {"the", "a", "an", "my", "our", "your", "all", "some", "it", "them", "him", "her"}


@cache
def _lexicon() -> dict[str, Any]:
    entries = yaml_beside(__file__, "verbs.yaml")
    return {name: set(entry.split()) if isinstance(entry, str) else entry for name, entry in entries.items()}


def is_known_verb(word: str) -> bool:
    return _is_among(word, _lexicon()["verbs"])


def is_verb_before_a_phrase(word: str) -> bool:
    return _is_among(word, _lexicon()["verbs_before_a_phrase"])


def _is_among(word: str, verbs: set[str]) -> bool:
    return word in verbs or (word.startswith(("re", "un")) and len(word) > 5 and word[2:] in verbs)


def is_opener(word: str) -> bool:
    """Whether it may come before the verb."""
    return word in _lexicon()["openers"]


def after_openers(words: Sequence[str]) -> Sequence[str]:
    """Return a command without "please", "need to" and the like."""
    start = next((at for at, word in enumerate(words) if not is_opener(word)), 0)
    return words[start:] if opens_a_command(words[start], words[start + 1 :]) else words


def may_be_a_name(word: str) -> bool:
    """Whether a verb is as often the start of a product's or a feature's name."""
    return word in _lexicon()["also_names"] or is_verb_before_a_phrase(word)


def is_a_change(verb: str) -> bool:
    """Whether a verb is one such as "fix" or "update", which no name opens with."""
    return verb in _lexicon()["changes"]


def is_particle(verb: str, word: str) -> bool:
    return word in _lexicon()["particles"] or verb in _lexicon()["particle_verbs"].get(word, [])


def leading_verb(phrase: str) -> str:
    """The verb, with any particle, of a phrase that is known to open with one."""
    first, *rest = phrase.split()
    return f"{first} {rest[0]}" if rest and is_particle(first, rest[0]) else first


def takes_object(word: str, rest: Sequence[str]) -> bool:
    """Whether an article, a pronoun or a particle follows."""
    return bool(rest) and (rest[0] in _OBJECT_OPENERS or is_particle(word, rest[0]))


def opens_a_command(word: str, rest: Sequence[str]) -> bool | None:
    """None where the lexicon does not know."""
    lexicon, following = _lexicon(), rest[0] if rest else ""
    if following in ("of", "'s") and word not in ("dispose", "think"):
        return False
    if word == "thank" and following == "you":
        return False
    if following in lexicon["compounds"].get(word, []):
        return False
    may_be_a_subject = may_be_a_name(word) or word in lexicon["also_subjects"]
    if may_be_a_subject and not takes_object(word, rest) and is_a_statement([word, *rest]):
        return False
    if word in lexicon["usually_nouns"]:
        objects = lexicon["usually_nouns"][word]
        return takes_object(word, rest) or following in objects or (bool(rest) and rest[-1] in objects)
    if not is_known_verb(word):
        return None
    return bool(rest) or word not in lexicon["nouns_when_alone"]


def base_form(word: str) -> str | None:
    """Return the known verb of which a word is an inflected form."""
    return _base_forms().get(word, (None,))[0]


def inflected_verb(words: Sequence[str]) -> str | None:
    """Return the base form of a verb that opens a task inflected: "fixing login", and not "baking soda"."""
    lexicon, (first, *rest) = _lexicon(), words
    verb, ending = _base_forms().get(first, (None, None))
    rest = rest[1:] if ending == "ing" and rest[:1] == ["of"] else rest
    if not verb or not rest or is_a_statement(words) or rest[0] in lexicon["compounds"].get(first, []):
        return None
    if len(rest) > 1 and (
        takes_object(verb, rest) or verb in lexicon["prepositional_verbs"].get(rest[0], [])
    ):
        return None if ending == "s" and not is_a_change(verb) else verb
    if ending == "ing" and len(rest) > 2 and rest[0] in ("and", "&", "/"):
        return verb if inflected_verb(rest[1:]) else None
    phrase = [*takewhile(lambda word: word not in PREPOSITIONS and word[0].isalnum(), rest)]
    if not phrase or phrase[0] in ("and", "or", "after", "before", "when", "while", "if"):
        return None
    if ending != "ing":
        return verb if is_a_change(verb) and len(rest) > 1 else None
    if is_a_change(verb) or verb in lexicon["plain_gerunds"]:
        return verb
    return verb if len(phrase) > 1 and len(rest) > 3 and first not in lexicon["fields"] else None


@cache
def _base_forms() -> dict[str, tuple[str, str]]:
    """Each regular form of a known verb, with the verb and the ending. A misspelt form does no harm."""
    lexicon, forms = _lexicon(), dict[str, tuple[str, str]]()
    verbs = set().union(*(lexicon[name] for name in ("verbs", "verbs_before_a_phrase", "plain_gerunds")))
    for verb in sorted(verbs - {"be", "have"}):
        stem = f"{verb[:-1]}i" if verb.endswith("y") else verb.removesuffix("e")
        for ending, stems in {
            "ing": (verb, verb.removesuffix("e"), verb + verb[-1]),
            "ed": (verb, stem, verb + verb[-1]),
            "s": (verb, f"{stem}e"),
        }.items():
            forms |= {each + ending: (verb, ending) for each in stems}
    return forms
