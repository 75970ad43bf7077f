"""Split normalised texts into words."""

import unicodedata
from functools import lru_cache

import regex
from Stemmer import Stemmer

PREPOSITIONS = {"to", "for", "of", "at", "on", "in", "with", "w", "from", "about", "re"}
FILLER = {"a", "an", "the", "my", "our", "his", "her", "their", "some", "s", "it", "is", "and", "or"}
FILLER |= PREPOSITIONS
NEGATIONS = {"don't", "dont", "not", "never", "no"}

_TOKEN = regex.compile(
    r"""
    (?:(?<!\w)[-.]|\p{Sc}\ ?)? \d+ (?:[.,:/-]\d+)* (?:\ ?[%\p{Sc}](?!\ ?\d))?  # a number, a date or a price
    | [\p{L}\p{M}]+ (?:'t\b|[+\#]+(?!\w))?  # a word, "don't" or "c++"
    | \p{Regional_Indicator}{2} | [\p{So}\p{Sc}] | [<>]=? | [!=]=
    """,
    regex.VERBOSE,
)
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")
_UNMARKED = str.maketrans(
    {"\u0451": "\u0435", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
)
_STEMMER = Stemmer("english", 0)  # its own cache is not safe between threads


def tokens(text: str) -> list[str]:
    """Words, whole numbers and emoji, or else whatever stands between spaces."""
    return _TOKEN.findall(text) or text.split()


def words(text: str) -> list[str]:
    """The tokens that carry meaning, or all of them if none does, without accents."""
    found = tokens(unaccented(text))
    ends_in_a = ["a"] if found[-1:] == ["a"] else []  # as "vitamin a" does
    return [word for word in found if word not in FILLER] + ends_in_a or found


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(
        _UNMARKED
    )


@lru_cache(100_000)
def stem(word: str) -> str:
    return _STEMMER.stemWord(word)


def stems(text: str) -> set[str]:
    return set(map(stem, words(text)))
