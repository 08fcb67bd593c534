"""The parts of an import, each of which is added or skipped as a whole."""

import datetime
from dataclasses import dataclass, field
from enum import Enum, auto

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.files.day_format import MovedDay
from league.files.people import Person
from league.files.problems import printable
from league.files.sheets import SheetFile
from league.files.totals import Sitting, TotalLine


class Kind(Enum):
    SHEETS = auto()
    TOTALS = auto()
    PLAYERS = auto()
    DAY = auto()


@dataclass(kw_only=True)
class Part:
    """In a file with rows, `rows` has that of each of `people`, and `title_dates` stand outside the table.

    `list_notes` say what a preview's grid shows anyway.
    """

    label: str
    people: list[Person]
    rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    list_notes: list[str] = field(default_factory=list)
    title_dates: set[datetime.date] = field(default_factory=set)


@dataclass(kw_only=True)
class ListPart(Part):
    pass


@dataclass(kw_only=True)
class SheetPart(Part):
    sheet: SheetFile


@dataclass(kw_only=True)
class TotalsPart(Part):
    sitting: Sitting
    lines: list[TotalLine]


@dataclass(kw_only=True)
class DayPart(Part):
    day: MovedDay


def totals_part(label: str, sitting: Sitting, lines: list[TotalLine]) -> TotalsPart:
    labels = [
        label,
        date_format(sitting.date, "SHORT_DATE_FORMAT") if sitting.date else "",
        sitting.round and _("Round %(number)s") % {"number": sitting.round[:20]},
        sitting.table and _("Table %(number)s") % {"number": sitting.table[:20]},
    ]
    return TotalsPart(
        label=printable(", ".join(filter(None, labels))),
        people=[line.person for line in lines],
        rows=[line.row for line in lines],
        sitting=sitting,
        lines=lines,
    )


def day_part(label: str, day: MovedDay) -> DayPart:
    people = [
        Person(**one.model_dump(exclude={"categories"}), categories=tuple(one.categories))
        for one in day.players
    ]
    return DayPart(label=label, people=people, day=day)
