"""Reads any files that can be imported into their parts."""

import datetime
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.basics.names import same_key
from league.files.dates import dates_in
from league.files.day_checks import check_day
from league.files.day_format import is_day_file, read_day
from league.files.limits import MAX_IN_ONE_IMPORT
from league.files.list_choices import Choices, Use
from league.files.list_columns import NAME_COLUMNS
from league.files.list_header import header_rows, joined
from league.files.list_people import people_in, read_player_list
from league.files.list_proposal import is_name
from league.files.lists import Listing, find_listing
from league.files.parts import Kind, ListPart, Part, SheetPart, day_part, totals_part
from league.files.people import Person
from league.files.problems import MAX_SHOWN, BadFile, printable, within
from league.files.rows import Page, Row, read_pages
from league.files.sheet_layout import find_header, holds_deals, is_entry
from league.files.sheets import read_sheet
from league.files.totals import read_totals
from league.files.worksheets import proposed_uses
from league.rules.options import Options

_NAMES_SHOWN = 5
# Gets a list's key, its worksheet's name and its headings.
Chooser = Callable[[str, str, Row], Choices]


@dataclass
class Reading:
    """Without a `kind`, each file's content tells it. If `worksheets` are named, no others are taken."""

    rules: Options
    kind: Kind | None = None
    choose: Chooser = lambda key, worksheet, header: Choices()
    worksheets: Collection[str] = ()
    parts: list[Part] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # Whether a problem is one that no choice about a list can mend.
    is_hopeless: bool = False

    def read(self, files: list[tuple[str, bytes]]) -> "Reading":
        for number, (name, data) in enumerate(files):
            try:
                self._read_file(number, printable(name), data)
            except BadFile as error:
                self.problems += error.problems
                self.is_hopeless = True
            if len(self.problems) > MAX_SHOWN and self.is_hopeless:
                break
        people = {person.key for part in self.parts for person in part.people}
        if max(len(self.parts), len(people)) > MAX_IN_ONE_IMPORT:
            too_many = _("One import takes at most %(most)s players and as many sheets. Split it.")
            self.problems.append(too_many % {"most": MAX_IN_ONE_IMPORT})
            self.is_hopeless = True
        self.problems = BadFile(*self.problems).problems
        return self

    def checked_parts(self) -> list[Part]:
        if self.problems:
            raise BadFile(*self.problems[: MAX_SHOWN + 1])
        return self.parts

    def _read_file(self, number: int, name: str, data: bytes) -> None:
        with within(name):
            if self.kind is Kind.DAY or (self.kind is None and is_day_file(data)):
                check_day(day := read_day(data))
                self.parts.append(day_part(name, day))
                return
            pages = read_pages(data)
            wanted = self._wanted(pages)
        first = len(self.parts)
        labels = {page.name: f"{name}, {printable(page.name)}" if pages[1:] else name for page in pages}
        if sheets := self._sheets_among(wanted):
            for page in sheets:
                with within(labels[page.name]):
                    self.parts.append(_sheet_part(labels[page.name], page, self.rules))
        else:
            listings = [
                self._listing(f"{number}-{pages.index(page)}", labels[page.name], page) for page in wanted
            ]
            sheets = self._read_lists(listings)
        if parts := self.parts[first:]:
            parts[0].notes += _file_notes(parts, pages, sheets)

    def _wanted(self, pages: list[Page]) -> list[Page]:
        """A text file has no worksheets to choose from."""
        if not (self.worksheets and pages[0].name):
            return pages
        by_name = {same_key(page.name): page for page in pages}
        if missing := [name for name in self.worksheets if same_key(name) not in by_name]:
            sentence = _("There is no worksheet “%(name)s”. There are: %(names)s.")
            raise BadFile(sentence % {"name": missing[0], "names": ", ".join(page.name for page in pages)})
        return [page for page in pages if same_key(page.name) in map(same_key, self.worksheets)]

    def _sheets_among(self, pages: list[Page]) -> list[Page]:
        """Beside sheets, the other worksheets tend to repeat the results as an overview."""
        if self.kind not in (None, Kind.SHEETS):
            return []
        if self.kind is Kind.SHEETS:
            return [page for page in pages if holds_deals(page)] or pages[:1]
        if sheets := [page for page in pages if holds_deals(page) and not _is_list(page)]:
            return sheets
        if any(find_listing(page).columns.keys() & NAME_COLUMNS for page in pages):
            return []
        # Its reader will say what is wrong with it.
        header = find_header(pages[0])
        return pages[:1] if header and len(header.filled) > 4 and not any(map(_has_names, pages)) else []

    def _listing(self, key: str, label: str, page: Page) -> Listing:
        choices = self.choose(key, page.name, joined(header_rows(page)))
        listing = find_listing(page, choices, results=self.kind and self.kind is Kind.TOTALS)
        listing.key, listing.label, listing.zero_is_missed = key, label, not self.rules.has_tokens
        return listing

    def _read_lists(self, listings: list[Listing]) -> list[Page]:
        """Returns the pages that were taken."""
        self.listings += listings
        _settle_uses(listings, is_chosen=bool(self.worksheets))
        first = len(self.parts)
        for listing in listings:
            try:
                with within(listing.label):
                    self.parts += self._list_parts(listing) if listing.is_taken else []
            except BadFile as error:
                self.problems += error.problems
        for listing in listings:
            if listing.use is Use.CATEGORY:
                _add_category(self.parts[first:], listing)
        return [listing.page for listing in listings if listing.use is not Use.SKIP]

    def _list_parts(self, listing: Listing) -> list[Part]:
        parts: list[Part]
        if listing.has_results or self.kind is Kind.TOTALS:
            parts = [totals_part(listing.label, *sitting) for sitting in read_totals(listing).items()]
            taken = {row.number for row in (*listing.heading_rows, *listing.rows)}
            parts[0].title_dates = _dates_on([row for row in listing.page.rows if row.number not in taken])
        else:
            listed = read_player_list(listing)
            people, rows = [person for _row, person in listed], [row for row, _person in listed]
            parts = [ListPart(label=listing.label, people=people, rows=rows)]
        parts[0].list_notes = listing.notes
        return parts


def _has_names(page: Page) -> bool:
    rows = page.rows[1:20]
    return 2 * sum(any(map(is_name, row.filled)) for row in rows) > len(rows)


def _is_list(page: Page) -> bool:
    has_hands = any(2 * sum(map(is_entry, row.filled)) >= len(row.filled) for row in page.rows[1:20])
    return _lists_results(page) or (_has_names(page) and not has_hands)


def _lists_results(page: Page) -> bool:
    """Points for places look like hands, but they stand beside names and below rounds."""
    listing = find_listing(page)
    names = [listing.cell(row, column) for row in listing.rows[:20] for column in NAME_COLUMNS]
    return (
        bool(listing.heading_rows)
        and listing.has_results
        and 2 * sum(map(is_name, names)) > len(listing.rows[:20])
    )


def _settle_uses(listings: list[Listing], *, is_chosen: bool) -> None:
    """One kind is taken from a workbook: totals, or else lists with headings, or else its first page."""
    with_names = [one for one in listings if one.heading_rows and one.columns.keys() & NAME_COLUMNS]
    totals = [one for one in with_names if one.has_results]
    proposed = dict(zip(map(id, totals), proposed_uses(totals), strict=True)) if totals[1:] else {}
    for listing in listings:
        is_of_kind = any(listing is one for one in totals or with_names or listings[:1])
        listing.proposed_use = proposed.get(id(listing), Use.TAKE if is_of_kind or is_chosen else Use.SKIP)


def _add_category(parts: list[Part], listing: Listing) -> None:
    named = {person.key for _row, person in people_in(listing)}
    category = Person("", categories=(listing.page.name,))
    for part in parts:
        part.people = [one.joined_with(category) if one.key in named else one for one in part.people]
    if parts:
        only = _("The worksheet “%(name)s” gives only the category, so that nobody counts twice.")
        parts[0].notes.append(printable(only % {"name": listing.page.name}))


def _file_notes(parts: list[Part], pages: list[Page], taken: list[Page]) -> list[str]:
    notes = []
    if others := [page.name for page in pages if page.name not in (one.name for one in taken)]:
        notes.append(_("These worksheets were passed over: %(names)s.") % {"names": ", ".join(others)})
    texts = (text for part in parts for one in part.people for text in (one.full_name, one.club))
    if not pages[0].is_unicode and (names := [text for text in dict.fromkeys(texts) if not text.isascii()]):
        check = _(
            "Are these names spelt right? %(names)s. If their umlauts are garbled, "
            "save the table as XLSX and import that."
        )
        notes.append(check % {"names": ", ".join(names[:_NAMES_SHOWN])})
    return list(map(printable, notes))


def _sheet_part(label: str, page: Page, rules: Options) -> SheetPart:
    sheet = read_sheet(page, rules)
    people, rows = [Person(name) for name in sheet.names], [sheet.header_row] * len(sheet.names)
    dates = _dates_on([row for row in page.rows if row.number < sheet.header_row])
    return SheetPart(label=label, people=people, rows=rows, notes=sheet.notes, title_dates=dates, sheet=sheet)


def _dates_on(rows: list[Row]) -> set[datetime.date]:
    return {date for row in rows for cell in row.filled for date in dates_in(cell)}
