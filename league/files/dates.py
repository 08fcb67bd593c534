"""Dates as people and spreadsheets write them."""

import datetime
import re

from django.utils.translation import gettext as _

from league.basics.names import sort_key

YEARS = range(1900, 2200)

_MONTH_STARTS = (
    "jan",
    "feb",
    "mar|mrz",
    "apr",
    "mai|may",
    "jun",
    "jul",
    "aug",
    "sep",
    "okt|oct",
    "nov",
    "dez|dec",
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = r"(?:[ t]\d\d?:[\d:.+z]+)?"
_SPELLINGS = [
    re.compile(pattern + _TIME, re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"(?P<day>\d\d?)[. -]+(?P<month>[a-z]+)[. -]+{_YEAR}",
        rf"(?P<month>[a-z]+)\.? (?P<day>\d\d?),? {_YEAR}",
    )
]
_WITH_SLASHES = re.compile(rf"(\d\d?)/(\d\d?)/{_YEAR}", re.ASCII)
_AMID_WORDS = re.compile(r"(?<!\d)(?:\d{4}-\d\d-\d\d|\d\d?\. ?(?:\d\d?\. ?|[^\W\d]{3,9}\.? )\d{4})(?!\d)")


def read_date(text: str) -> datetime.date | None:
    """`31.12.2025`, `2025-12-31` or `31. Dezember 2025`; with slashes, only where one reading is possible."""
    if dates := _readings_with_slashes(text):
        return dates.pop() if len(dates) == 1 else None
    match = next(filter(None, (spelling.fullmatch(sort_key(text)) for spelling in _SPELLINGS)), None)
    return _date(match["year"], match["month"], match["day"]) if match else None


def dates_in(text: str) -> set[datetime.date]:
    """Those amid other words, as in the title `Ergebnis vom 12.9.2025`."""
    return set(filter(None, map(read_date, _AMID_WORDS.findall(text))))


def no_date(text: str) -> str:
    if _readings_with_slashes(text):
        return _("In “%(text)s” it is not clear which is the day. Write it as 31.12.2025.") % {"text": text}
    return _("“%(text)s” is no date. Write it as 31.12.2025.") % {"text": text[:40]}


def _readings_with_slashes(text: str) -> set[datetime.date]:
    if not (match := _WITH_SLASHES.fullmatch(text)):
        return set()
    first, second, year = match.groups()
    return set(filter(None, (_date(year, first, second), _date(year, second, first))))


def _date(year: str, month: str, day: str) -> datetime.date | None:
    by_name = (number for number, start in enumerate(_MONTH_STARTS, 1) if re.match(start, month))
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        date = datetime.date(century + int(year), next(by_name, None) or int(month), int(day))
    except ValueError:
        return None
    return date if date.year in YEARS else None
