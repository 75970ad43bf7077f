"""Take the day or deadline out of a normalised title: "mow the lawn sat 10am"."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from typing import Any

MAX_DATES = 2  # in one title

_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_LEAD = r"(?:due|by|on|at|@|before|until|early|later|sometime):?\ "
# The library takes nearly any number for a date, as in "chapter 3" or "5m cable". So it is asked only about
# a phrase that opens as a day or a time does, and that ends a clause.
_PHRASE = re.compile(
    rf"""(?<![^\s(]) (?<!\bthe\ ) (?:(?P<lead>(?:{_LEAD}){{1,2}}) (?:the\ )?)?
    (?= (?:today|tonight|tomorrow|tmrw|noon|eo[dwm]|this|next|end\ of|(?:the\ )?day\ after|{_WEEKDAY})\b
      | in\ (?:\d{{1,3}}|[a-z]{{1,6}}|a\ couple\ of)\ (?:min|hour|day|week|fortnight|month)
      | {_MONTH}\ \d\d?(?!\d) | \d\d?(?:st|nd|rd|th)?\ (?:of\ )?{_MONTH}
      | \d\d?(?:[:.]\d\d)?\ ?[ap]m | \d\d?:\d\d | \d{{4}}-\d\d-\d\d
      | (?<=\bat\ ) \d\d?(?![\d.])
      | (?(lead) (?:\d\d?(?:st|nd|rd|th|[/-]\d) | midnight | weekend | {_MONTH}) | (?!))
    )
    (?P<date> (?:[\w:/.@' -] | ,(?=\ \d{{4}})){{1,40}}? )
    (?= \W{{0,3}}$ | [,;:)]\ (?!\d{{4}}) | \ (?:-|about|re|with|to|for)\  )""",
    re.VERBOSE,
)
_UNKNOWN_TO_LIBRARY = {
    r"\b(?:the )?end of (?:the |this )?(?=day|week|month|year)": "this ",
    r"\bend of ": "",
    r"\b(?:eo[dwm]|tmrw|this day|(?:this |next )?weekend)\b": "today",
    r"\bthurs?\b": "thu",
    r"\ba couple of\b": "2",
}


def split_dates(text: str) -> tuple[str, list[str]]:
    """Return the title without its dates, and the dates. A title that is only a date keeps it."""
    rest, dates = text, []
    for found in reversed([*islice(_PHRASE.finditer(text), MAX_DATES)]):
        if _is_date(found["date"]):
            rest = rest[: found.start()].rstrip(" (,-") + rest[found.end() :].removeprefix(")")
            dates.append(found["date"])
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
