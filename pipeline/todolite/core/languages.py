"""Tell English to-dos from others, by script and by dictionary: they are too short for a language model."""

from collections.abc import Container, Iterable, Iterator
from functools import cache

import regex

from todolite.core.drops import Drops
from todolite.core.verbs import is_known_verb

MULTILINGUAL_ADVICE = "For other languages, train one with `todolite init DIR --preset multilingual`."

_LATIN, _OTHER = (
    regex.compile(r"\p{Latin}+"),
    regex.compile(r"(?V1)[\p{L}--\p{Latin}][\p{L}\p{M}--\p{Latin}]*"),
)
_GREEK_LETTER = regex.compile(r"\p{Greek}|\p{Common}")
_WORD = regex.compile(r"\p{L}{2,}")


@cache
def english_words() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def is_foreign_script(text: str) -> bool:
    """Whether a quarter of its words or more are not in Latin letters. Beside those, "π" is a symbol."""
    if text.isascii():
        return False
    latin, other = _LATIN.findall(text), _OTHER.findall(text)
    return bool(other) and 3 * sum(not _GREEK_LETTER.fullmatch(word) for word in other) >= len(latin)


def is_other_language(text: str, multilingual: bool) -> bool:
    """In an English corpus, a Latin word that the dictionary lacks is taken for a name."""
    if is_foreign_script(text):
        return True
    words = _WORD.findall(text) if multilingual else []
    if not words or is_known_verb(words[0]):
        return False
    return 2 * sum(word in english_words() for word in words) <= len(words)


def in_english(texts: Iterable[str], multilingual: bool, dropped: Drops) -> Iterator[str]:
    for text in texts:
        if is_other_language(text, multilingual):
            dropped.note("other_language", text)
        else:
            yield text
