"""Read the dates on which to-dos were written, as people and apps write them."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from todolite.readers.reporting import log
from todolite.readers.tables.columns import as_text

if TYPE_CHECKING:
    from dateutil.parser import parser

_YEARS = range(1971, 2200)  # Apps write 0001, 1970 or 4501 for a date that is not set.
_MAX_LENGTH = 100
_BLANKS = {"", "-", "n/a", "na", "nan", "nat", "<na>", "none", "null"}
_NUMBER = re.compile(r"\d{5,19}+(?:[.,]\d++)?(?:[eE]\+?\d\d?)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)(?:[/-]|\. ?)(\d\d?)(?:[/-]|\. ?)(?:\d{4}|\d\d)(?![\d:])")
_IN_PAIRS = re.compile(r"(\d\d)[-/.](?:0\d|1[0-2])[-/.](\d\d)(?![\d:])")
_MINUTES = re.compile(r"(?<=\d):([0-5]\d)(?::([0-5]\d(?:\.\d++)?))?")
# JavaScript's "GMT+0100 (Central European Time)", whose sign the library would read as POSIX does.
_ZONE_WORDS = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|\([^()]*+\)|@")
_EAST_ASIAN = re.compile(r"(\d{4})[年년] ?(\d\d?)[月월] ?(\d\d?)[日일]")
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONE_HOURS |= {"BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9, "AEST": 10, "AEDT": 11}
_OTHER_MONTHS = (  # In German, Spanish, French, Portuguese, Italian, Dutch, Polish and Russian.
    "januar jänner enero ene janvier janv janeiro gennaio gen januari sty янв",
    "februar febrero février févr fevereiro fev febbraio februari lut фев",
    "märz mär mrz marzo mars março maart mrt мар",
    "abril abr avril avr aprile kwi апр",
    "mai mayo maio maggio mag mei maj мая май",
    "juni junio juin junho giugno giu cze июн",
    "juli julio juillet juil julho luglio lug lip июл",
    "agosto ago août augustus sie авг",
    "septiembre septembre setembro settembre set wrz сен",
    "oktober okt octubre octobre outubro out ottobre ott paź окт",
    "noviembre novembre novembro lis ноя",
    "dezember dez diciembre dic décembre déc dezembro dicembre gru дек",
)


def read_dates(values: Sequence[object], source: str) -> list[datetime | None]:
    """Read a column of texts, dates or timestamps. A time with a zone comes back in UTC, without it."""
    column = DateColumn(source, lambda: values)
    dates = list(map(column.read, values))
    column.report()
    return dates


class DateColumn:
    """Reads a cell at a time. It looks through `cells` only to settle which number is the day."""

    def __init__(self, source: str, cells: Callable[[], Iterable[object]]) -> None:
        self._source, self._cells = source, cells
        self._unread: dict[str, tuple[str, int]] = {}  # For each message, the first example and the count.

    def read(self, cell: object) -> datetime | None:
        if (text := as_text(cell).strip()).lower() in _BLANKS:
            return None
        day_first = False
        if _IN_PAIRS.match(text) and self._is_year_first:
            text = f"20{text}"
        elif numbers := _DAY_AND_MONTH.search(text):
            orders = _orders(numbers) or self._orders
            if len(orders) != 1:
                self._count(text, "could be day-first or month-first")
                return None
            [day_first] = orders
        if not (moment := _parsed(text, day_first)):
            self._count(text, "cannot be read")
        return moment

    def report(self) -> None:
        for fault, (example, count) in self._unread.items():
            message = "%s: dates such as %r %s, and are not used (%d in all). Write them as 2024-01-31."
            log.warning(message, self._source, example[:40], fault, count)

    @cached_property
    def _orders(self) -> set[bool]:
        found = filter(None, (_DAY_AND_MONTH.search(as_text(cell)) for cell in self._cells()))
        return {order for numbers in found for order in _orders(numbers)}

    @cached_property
    def _is_year_first(self) -> bool:
        """In 24-01-25 and 24-02-03 the year comes first, since days vary more than years do."""
        found = filter(None, (_IN_PAIRS.match(as_text(cell).strip()) for cell in self._cells()))
        ends = {(int(each[1]), int(each[2])) for each in found} or {(0, 0)}
        firsts, lasts = zip(*ends, strict=True)
        return min(firsts) > 12 and 2 * (max(firsts) - min(firsts) + 1) < max(lasts) - min(lasts)

    def _count(self, text: str, fault: str) -> None:
        example, count = self._unread.get(fault, (text, 0))
        self._unread[fault] = example, count + 1


def _orders(numbers: re.Match[str]) -> set[bool]:
    """Return whether the day comes first, or nothing if the date does not tell."""
    first, second = int(numbers[1]), int(numbers[2])
    return {first > second} if 1 <= min(first, second) <= 12 < max(first, second) <= 31 else set()


def _parsed(text: str, day_first: bool) -> datetime | None:
    try:
        moment = _counted(text) or _written(text, day_first)
        moment = moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, ArithmeticError):
        return None
    return moment if moment.year in _YEARS else None


def _counted(text: str) -> datetime | None:
    """Read a spreadsheet's day number, or Unix time in seconds or any of their thousandths."""
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    if number < 100_000:
        return datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400))
    seconds = (number / unit for unit in (1, 1e3, 1e6, 1e9))
    return next((datetime.fromtimestamp(each, UTC) for each in seconds if 3e8 < each < 5e9), None)


def _written(text: str, day_first: bool) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        if len(text) > _MAX_LENGTH:
            raise
    # The library is slow beside the rest of a row, so it reads each hour once.
    if not (past := _MINUTES.search(text)):
        return _hour(text, day_first)
    hour = _hour(f"{text[: past.start()]}:00{text[past.end() :]}", day_first)
    return hour + timedelta(minutes=int(past[1]), seconds=float(past[2] or 0))


@lru_cache(maxsize=2**16)
def _hour(text: str, day_first: bool) -> datetime:
    def offset(zone: str | None, seconds: int | None) -> int:
        return _ZONE_HOURS.get(zone or "", 0) * 3600 if seconds is None else seconds

    # A text with no year gets the year 1, which is no date.
    text = _ZONE_WORDS.sub(" ", _EAST_ASIAN.sub(r"\1-\2-\3 ", text))
    return _parser().parse(text, datetime.min, dayfirst=day_first, tzinfos=offset)


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    months = [(*own, *others.split()) for own, others in zip(parserinfo.MONTHS, _OTHER_MONTHS, strict=True)]
    fillers = [*parserinfo.JUMP, "de", "um", "à", "uhr"]
    return parser(type("Words", (parserinfo,), {"MONTHS": months, "JUMP": fillers})())
