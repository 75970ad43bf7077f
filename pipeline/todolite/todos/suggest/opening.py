"""Whether a normalised to-do has a verb, with no tagger."""

from collections.abc import Container, Sequence

from todolite.core.verbs import is_known_verb, opens_a_command
from todolite.todos.spelling import is_english
from todolite.todos.wording import FILLER, NEGATIONS, PREPOSITIONS, stem

MAX_WORDS = 4  # a longer to-do says enough
_PAST = "bought brought did found gave got made met paid sent sold took wrote"


def lacks_a_verb(words: Sequence[str], things: Container[str]) -> bool:
    """False where in doubt. `things` are the stems of words that are known as nouns."""
    if len(words) > MAX_WORDS or any(opens_a_command(word, words[at + 1 :]) for at, word in enumerate(words)):
        return False
    return not may_open_with_a_verb(words, things) and PREPOSITIONS.isdisjoint(words[:2])


def may_open_with_a_verb(words: Sequence[str], things: Container[str]) -> bool:
    first, *rest = words
    if (known := opens_a_command(first, rest)) is not None:
        return known
    if first in NEGATIONS or (rest and rest[0] in FILLER - PREPOSITIONS):
        return True
    if first.endswith(("ed", "ing")) and first != stem(first):
        return is_known_verb(stem(first)) or is_known_verb(f"{stem(first)}e") or stem(first) not in things
    if stem(first) in things:
        return False
    # A word that the dictionary lacks may be a new verb, such as "rebase".
    forms = f"{first.removesuffix('e')}ing", f"{first}{first[-1]}ing"
    return first in _PAST.split() or any(map(is_english, forms)) or (bool(rest) and not is_english(first))
