"""Tell English to-dos from others: by script, by dictionary, and with a language detector."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import islice

import regex

from todolite.core.drops import Drops
from todolite.core.normalise import normalise
from todolite.core.verbs import is_known_verb

MULTILINGUAL_ADVICE = "For other languages, train one with `todolite init DIR --preset multilingual`."
TOGETHER, OPENING = 1000, 200  # the to-dos that are judged together, and the characters read of each
MIN_WORDS_ALONE, MIN_WORDS_TOGETHER = 3, 4  # that the dictionary lacks; fewer may be names and jargon
NOISE = 1 / 500  # the share of English to-dos that may look foreign even so, such as people's full names

_LATIN, _OTHER = (
    regex.compile(r"\p{Latin}+"),
    regex.compile(r"(?V1)[\p{L}--\p{Latin}][\p{L}\p{M}--\p{Latin}]*"),
)
_GREEK_LETTER = regex.compile(r"\p{Greek}|\p{Common}")
_UNBORROWED = regex.compile(r"[\u0100-\u0151\u0154-\u017e]")  # Latin Extended-A, less œ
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


def count_not_english(texts: Iterable[str]) -> int:
    """Count the to-dos in another script, or in another language that has Latin letters."""
    count, texts = 0, iter(texts)
    while some := list(islice(texts, TOGETHER)):
        latin = [text for text in some if not is_foreign_script(text)]
        by_letters = sum(map(_has_foreign_letters, latin))
        by_company = _count_in_latin_letters([*map(_plain_words, latin)])
        count += len(some) - len(latin) + max(by_company, by_letters * (by_letters > NOISE * len(some)))
    return count


def _has_foreign_letters(text: str) -> bool:
    """Whether it has a letter that English does not borrow and no English word, and is no full name."""
    if not _UNBORROWED.search(text := text[:OPENING]):
        return False
    words = _WORD.findall(text)
    return len(words) > 1 and words[-1].islower() and _unknown_words(" ".join(words).lower()) == len(words)


def _plain_words(text: str) -> str:
    """Without numbers, paths and codes."""
    words = (word.strip('.,;:!?()"') for word in normalise(text[:OPENING]).split())
    return " ".join(filter(str.isalpha, words))


def _count_in_latin_letters(texts: list[str]) -> int:
    """Most to-dos are too short to judge alone, so each is judged by the company that it keeps."""
    if _other_language(" ".join(texts), guess=True):
        others = [text for text in texts if is_other_language(text, True)]
        if 2 * len(others) > len(texts) and _unknown_words(" ".join(others)) >= MIN_WORDS_TOGETHER:
            return len(others)
    # Among English ones, a language counts once some to-do is plainly in it. An accent is evidence too.
    in_use = {
        language
        for text in texts
        if text.count(" ") + 1 >= MIN_WORDS_ALONE
        and (language := _other_language(text, guess=not text.isascii()))
        and _unknown_words(text) + (not text.isascii()) >= MIN_WORDS_ALONE
        and is_other_language(text, True)
    }
    in_those = (text for text in texts if in_use and _other_language(text, guess=True) in in_use)
    count = sum(is_other_language(text, True) for text in in_those)
    return count if count > NOISE * len(texts) else 0


def _other_language(words: str, guess: bool) -> str | None:
    """CLD2's code for the language, or None if it is English or unknown."""
    import pycld2

    _, _, ((_, code, *_), *_) = pycld2.detect(words, isPlainText=True, bestEffort=guess)
    return None if code in ("en", "un") else code


def _unknown_words(words: str) -> int:
    return sum(word not in english_words() for word in words.split())
