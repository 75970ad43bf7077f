"""Take the day or deadline out of a normalised title: "mow the lawn sat 10am"."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from typing import Any

MAX_DATES = 2  # in one title

_WEEKDAY = r"(?:mon|tues?|wed(?:s|nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_LEAD = r"(?:due|by|on|at|@|before|until|till|over|early|later|sometime|no\ later\ than|first\ thing):?\ "
_PART_OF = r"(?:(?:end|start|beginning|middle)\ of\ |mid[\ -])"
_SPAN = (
    r"(?:\d{1,3}|[a-z]{1,6}|a\ couple\ of|a\ few|half\ an)\ (?:min|hr|hour|day|wk|week|fortnight|month|year)"
)
_CLOCK = r"\d\d?(?:[:.]\d\d)?\ ?[ap]m"
# The library takes nearly any number for a date, as in "chapter 3" or "5m cable". So it is asked only about
# a phrase that opens as a day or a time does, and that ends a clause.
_PHRASE = re.compile(
    rf"""(?<![^\s(\[]) (?<!\bthe\ ) (?:(?P<lead>(?:{_LEAD}){{1,2}}) (?:the\ )?)?
    (?= (?:today|tonight|tomorrow|tmrw?|noon|eo[dwm]|this|next|(?:the\ )?day\ after|{_WEEKDAY})\b
      | {_PART_OF} | (?:with)?in\ {_SPAN} | {_SPAN}s?\ from | in\ the\ (?:morning|afternoon|evening)
      | {_MONTH}\ \d\d?(?!\d) | \d\d?(?:st|nd|rd|th)?\ (?:of\ )?{_MONTH}
      | {_CLOCK} | [012]?\d:\d\d | \d{{4}}-\d\d-\d\d | \d\d?/\d\d?/\d{{4}}
      | (?<=\bat\ ) \d\d?(?![\d.])
      | (?(lead) (?:\d\d?(?:st|nd|rd|th|[/-]\d|\ o'clock) | midnight | weekend | \w+[\ -]end | {_MONTH})
         | (?!))
    )
    (?P<date> (?:[\w:/.@' -] | ,(?=\ \d{{4}})){{1,40}}? )
    (?= \W{{0,3}}$ | [,;:)\]]\ (?!\d{{4}}) | \ (?:-|about|re|with|to|for)\  )""",
    re.VERBOSE,
)
# A date that opens a title may run on into the task, so it has to show where it ends.
_OPENING = re.compile(
    rf"(?:in {_SPAN}s?|(?:(?:{_WEEKDAY}|today|tomorrow) )?(?:at )?{_CLOCK}|(?:this|next) (?:week|{_WEEKDAY}))"
    r"(?= [^\W\d])(?! (?:at|on|to|next|this)\b)"
)
# Only whether a phrase is a date matters, so any date that the library knows can stand in for another.
_UNKNOWN_TO_LIBRARY = {
    r"\b(?:day|week|month|year)[ -]end$": "today",
    rf"\b(?:the )?{_PART_OF}(?:the |this )?(?=day|week|month|year)": "this ",
    rf"\b{_PART_OF}": "",
    r"\b(?:eo[dwm]|tmrw?|this day|(?:this |next )?weekend|in the (?:morning|afternoon|evening))\b": "today",
    rf"\b(?:(?:this coming|this|next) )?{_WEEKDAY}\b(?: (?:this|next) week)?": "monday",
    rf"^(?:(?:with)?in )?{_SPAN}s?\b(?: from (?:now|today|tomorrow|monday))?": "in 2 days",
    r"\bat (\d\d?)$|(\d\d?) o'clock": r"\1\2:00",
}


def split_dates(text: str) -> tuple[str, list[str]]:
    """Return the title without its dates, and the dates. A title that is only a date keeps it."""
    rest, dates = text, []
    for found in reversed([*islice(_PHRASE.finditer(text), MAX_DATES)]):
        if _is_date(found["date"]):
            rest = rest[: found.start()].rstrip(" ([,-") + rest[found.end() :].lstrip(")]")
            dates.append(found["date"])
    if opening := _OPENING.match(rest):
        rest, dates = rest[opening.end() :], [*dates, opening[0]]
    return (rest.strip(" ,:;-"), dates) if dates and any(map(str.isalnum, rest)) else (text, [])


@lru_cache(10_000)
def _is_date(phrase: str) -> bool:
    for wording, known in _UNKNOWN_TO_LIBRARY.items():
        phrase = re.sub(wording, known, phrase)
    return _parser()(phrase).date_obj is not None


@cache
def _parser() -> Callable[[str], Any]:
    from dateparser.date import DateDataParser  # slow to set up, and many files have no date in a title

    # A fixed leap year, so that what counts as a date does not depend on today's.
    settings = {"RELATIVE_BASE": datetime(2000, 1, 1), "TIMEZONE": "UTC"}
    return DateDataParser(languages=["en"], settings=settings).get_date_data
