"""The one spelling of a text that every stage compares and counts."""

import unicodedata

import regex

DEFAULT_LIST = "inbox"

_STRAIGHT_QUOTES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc", "'") | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
)
# Control and format characters that are no white space, surrogates, and variation selectors.
_INVISIBLE = regex.compile(r"(?![\s\x1c-\x1f])[\p{Cc}\p{Cf}\p{Cs}\ufe0e\ufe0f]")
# Normalising sorts a letter's marks in quadratic time. Unicode's stream-safe format allows 30.
_EXCESS_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")


def normalise(text: str) -> str:
    """Return `text` in NFKC and lower case, with straight quotes, single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    # Lowering or dropping a character can let its neighbours compose, so repeat until stable.
    while (cleaned := _clean(text)) != text:
        text = cleaned
    return text


def normalise_list(name: str | None) -> str:
    """Normalise a list name. A to-do without a list of its own is in the inbox."""
    name = normalise(name or "")
    return DEFAULT_LIST if name in ("", "default list") else name


def normalised_length(text: str, limit: int) -> int:
    """Return the length to hold against `limit`. NFKC can make a text 18 times as long."""
    return len(text) if text.isascii() or len(text) > limit else max(len(text), len(normalise(text)))


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFKC", _EXCESS_MARKS.sub(r"\1", text)).lower().translate(_STRAIGHT_QUOTES)
    return " ".join(_INVISIBLE.sub("", text).split())
