"""Find the task in a normalised title, past a prefix and an inflected verb: "atlas hr: fixing login bug"."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from todolite.core.clauses import PREPOSITIONS, TIME_WORDS, is_a_statement
from todolite.core.verbs import (
    after_openers,
    base_form,
    inflected_verb,
    is_a_change,
    is_known_verb,
    may_be_a_name,
    opens_a_command,
    takes_object,
)

MAX_PREFIXES = 3
MAX_NAME = 3  # words

_PREFIX = re.compile(
    r"""
    (?: \[ ([^\]]{1,80}) \] | \( ([^)]{1,80}) \)  # "[atlas] ..."
      | ([a-z]{2,12}) - \d{1,9} \b (?![.-]\w)  # a ticket's "atl-12 ..."
      | ( (?=\d{0,4}[^\W\d]) [^:]{1,80}? )  # "atlas: ..." and "atlas - ..."
        (?: :(?=\s|[^\W\d]{2}) | \s?--\s | \s[-\u2013\u2014|>]\s | -\s(?!and\b|or\b) )
    ) [-\u2013\u2014:|>\s]{0,5}
    """,
    re.VERBOSE,
)
_PRODUCTS = {"admin", "api", "app", "crm", "dashboard", "hr", "mobile", "platform", "portal", "ui", "web"}
_REMARKS = TIME_WORDS | {"urgent", "asap", "ongoing", "continued", "misc", "various", "part", "phase", "v"}
_ASIDE = re.compile(
    r"(but|though|and|or) |see (the |also )?(attach|note|plan|below|above|comment|de[st]|task|\W)"
)


class Part(NamedTuple):
    text: str  # up to the next separator
    onwards: str  # up to the title's end


def split_prefix(title: str, longest: int = 40) -> tuple[str, str]:
    """Split a title at its first prefix, which is empty if there is none or nothing follows it.

    A ticket's prefix is its project's key, without the number.
    """
    found = _PREFIX.match(title)
    if not found or found.end() == len(title):
        return "", title
    prefix = found[found.lastindex or 0].strip()
    return (prefix, title[found.end() :]) if 0 < len(prefix) <= longest else ("", title)


def parts(title: str) -> list[Part]:
    """Split a title at its separators, leaving out remarks such as "week 12" and "see notes"."""
    found = list(_split(title))
    return [part for part in found if not _is_a_remark(part.text)] or found[-1:]


def past_prefix(title: str, is_verb: Callable[[str], bool] = lambda word: False) -> str:
    """Return a title from where its task starts. `is_verb` knows verbs that the lexicon lacks."""
    *prefixes, last = found = parts(title)
    if not prefixes:
        return last.onwards
    commands = [part for part in found if _opens_with_a_verb(part, is_verb)]
    for part in commands:
        if part is last and _lacks_an_object(last):
            return f"{last.text} {prefixes[-1].text}"  # "passport - renew"
        if part is last or not _is_a_name(part, is_followed=part is not commands[-1]):
            return part.onwards
    verb = prefixes[-1].text
    if opens_a_command(verb, []) and not may_be_a_name(verb) and not is_a_statement(last.text.split()):
        return f"{verb} {last.onwards}"  # "buy: milk"
    return next((part for part in prefixes if len(part.text.split()) > MAX_NAME), last).onwards


def in_base_form(task: str) -> str | None:
    """Return "fix login bug" for "fixing login bug", and None unless an inflected verb opens the task."""
    words = task.split()
    if not (verb := inflected_verb(words)):
        return None
    rest = words[2:] if words[1] == "of" else words[1:]
    if rest[0] in ("and", "&", "/") and (second := in_base_form(" ".join(rest[1:]))):
        rest[1:] = [second]
    return " ".join([verb, *rest])


def _split(title: str) -> Iterator[Part]:
    for _ in range(MAX_PREFIXES):
        prefix, rest = split_prefix(title, longest=80)
        if not prefix:
            break
        yield Part(prefix, title)
        title = rest
    yield Part(title, title)


def _is_a_remark(text: str) -> bool:
    return _REMARKS.issuperset(re.findall(r"[^\W\d]+", text)) or bool(_ASIDE.match(text))


def _words(part: Part) -> Sequence[str]:
    return after_openers(re.findall(r"[^\s/.]+", re.sub(r"\bre-", "re", part.text)) or [part.text])


def _opens_with_a_verb(part: Part, is_verb: Callable[[str], bool]) -> bool:
    first, *rest = words = _words(part)
    known = opens_a_command(first, rest)
    return bool(known or (known is None and is_verb(first)) or inflected_verb(words))


def _lacks_an_object(part: Part) -> bool:
    rest = _words(part)[1:]
    return not rest or (rest[0] in ("and", "&") and len(rest) == 2 and is_known_verb(rest[1]))


def _is_a_name(prefix: Part, is_followed: bool) -> bool:
    """Whether a prefix that opens with a verb is a name all the same. `is_followed` is by another command."""
    first, *rest = words = _words(prefix)
    if len(words) > MAX_NAME or takes_object(first, rest) or not PREPOSITIONS.isdisjoint(rest):
        return False
    if not rest or is_a_change(base_form(first) or first):
        return not rest
    is_plain_verb = (is_known_verb(first) and not may_be_a_name(first)) or inflected_verb(words)
    return is_followed or not _PRODUCTS.isdisjoint(rest) or not is_plain_verb
