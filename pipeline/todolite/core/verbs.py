"""Tell from a lexicon whether a word is a to-do's opening verb."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from todolite.core.bundled import yaml_beside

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
    if word in lexicon["usually_nouns"]:
        objects = lexicon["usually_nouns"][word]
        return takes_object(word, rest) or following in objects or (bool(rest) and rest[-1] in objects)
    if not is_known_verb(word):
        return None
    if not rest:
        return word not in lexicon["nouns_when_alone"]
    return following not in lexicon["compounds"].get(word, [])
