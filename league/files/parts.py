"""Reads any file that can be imported into its parts, each of which is added or skipped as a whole."""

import datetime
from dataclasses import dataclass, field
from enum import Enum, auto

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.files.dates import dates_in
from league.files.day_checks import check_day
from league.files.day_format import MovedDay, is_day_file, read_day
from league.files.limits import MAX_IN_ONE_IMPORT
from league.files.list_columns import Column
from league.files.lists import find_listing, list_header, read_player_list
from league.files.people import Person
from league.files.problems import MAX_SHOWN, BadFile, printable, within
from league.files.rows import Page, read_pages
from league.files.sheet_layout import find_header, holds_deals
from league.files.sheets import SheetFile, read_sheet
from league.files.totals import Sitting, TotalLine, has_totals, read_totals
from league.rules.options import Options


class Kind(Enum):
    SHEETS = auto()
    TOTALS = auto()
    PLAYERS = auto()
    DAY = auto()


@dataclass(kw_only=True)
class Part:
    """In a file with rows, `rows` has that of each of `people`, and `title_dates` stand above the header."""

    label: str
    people: list[Person]
    rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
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


def read_files(files: list[tuple[str, bytes]], rules: Options, kind: Kind | None = None) -> list[Part]:
    """Without a `kind`, each file's content tells it. Raises `BadFile` with the problems of all files."""
    parts: list[Part] = []
    problems: list[str] = []
    for name, data in files:
        try:
            parts += _read_file(printable(name), data, rules, kind)
        except BadFile as error:
            problems += error.problems
        if len(problems) > MAX_SHOWN:
            break
    if problems:
        raise BadFile(*problems)
    if max(len(parts), len({person.key for part in parts for person in part.people})) > MAX_IN_ONE_IMPORT:
        too_many = _("One import takes at most %(most)s players and as many sheets. Split it.")
        raise BadFile(too_many % {"most": MAX_IN_ONE_IMPORT})
    return parts


def _read_file(name: str, data: bytes, rules: Options, kind: Kind | None) -> list[Part]:
    with within(name):
        if kind is Kind.DAY or (kind is None and is_day_file(data)):
            return [_day_part(name, read_day(data))]
        pages = read_pages(data)
        kinds = [_kind_of(page) for page in pages]
        # One kind from a workbook, since its other worksheets tend to repeat the results as an overview.
        kind = kind or next((kind for kind in Kind if kind in kinds), None) or _likeliest(pages[0])
    chosen = [page for page, its_kind in zip(pages, kinds, strict=True) if its_kind is kind]
    chosen = chosen or [next((page for page, one in zip(pages, kinds, strict=True) if one), pages[0])]
    parts: list[Part] = []
    for page in chosen:
        label = f"{name}, {printable(page.name)}" if len(pages) > 1 else name
        with within(label):
            parts += _read_page(label, page, rules, kind)
    taken = {page.name for page in chosen}
    if others := [page.name for page in pages if page.name not in taken]:
        passed_over = _("These worksheets were passed over: %(names)s.") % {"names": ", ".join(others)}
        parts[0].notes.append(printable(passed_over))
    return parts


def _kind_of(page: Page) -> Kind | None:
    if holds_deals(page):
        return Kind.SHEETS
    if header := list_header(page):
        return Kind.TOTALS if has_totals(header) else Kind.PLAYERS
    return None


def _likeliest(page: Page) -> Kind:
    """The reader of that kind will say what is missing."""
    if all(len(row.filled) == 1 for row in page.rows):
        return Kind.PLAYERS
    if (header := find_header(page)) and len(header.filled) > 4:
        return Kind.SHEETS
    raise BadFile(
        _(
            "This is neither a sheet (the players' names, then a row a deal) "
            "nor a list with the heading “Name”."
        )
    )


def _read_page(label: str, page: Page, rules: Options, kind: Kind) -> list[Part]:
    if kind is Kind.SHEETS:
        sheet = read_sheet(page, rules)
        people, rows = [Person(name) for name in sheet.names], [sheet.header_row] * len(sheet.names)
        dates = _dates_above(page, sheet.header_row)
        return [
            SheetPart(
                label=label, people=people, rows=rows, notes=sheet.notes, title_dates=dates, sheet=sheet
            )
        ]
    listing = find_listing(page)
    if kind is Kind.PLAYERS:
        listed = read_player_list(listing)
        people, rows = [person for _row, person in listed], [row for row, _person in listed]
        if Column.TOTAL in listing.columns:
            listing.notes.append(
                _("Only the players are taken, no results. Results need the columns “Games” and “Points”.")
            )
        return [ListPart(label=label, people=people, rows=rows, notes=listing.notes)]
    parts: list[Part] = [_totals_part(label, *sitting) for sitting in read_totals(listing).items()]
    parts[0].notes += listing.notes
    parts[0].title_dates = _dates_above(page, listing.header.number)
    return parts


def _dates_above(page: Page, header_row: int) -> set[datetime.date]:
    above = (cell for row in page.rows if row.number < header_row for cell in row.filled)
    return {date for cell in above for date in dates_in(cell)}


def _totals_part(label: str, sitting: Sitting, lines: list[TotalLine]) -> TotalsPart:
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


def _day_part(label: str, day: MovedDay) -> DayPart:
    check_day(day)
    people = [
        Person(**one.model_dump(exclude={"categories"}), categories=tuple(one.categories))
        for one in day.players
    ]
    return DayPart(label=label, people=people, day=day)
