"""Tables with a row for each player: a player list, and the frame of a list of totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.files import sheet_words as words
from league.files.list_columns import NAME_COLUMNS, Column, columns_of, name_columns
from league.files.people import MAX_ADDITION, Person, name_fault
from league.files.problems import BadFile, in_row, printable
from league.files.rows import Page, Row, beyond_header, join_halves, word_key

_HEADER_WITHIN = 50
_NOTHING = {"", "-", "–", "—", "n/a", "keine", "keiner", "ohne", "none"}
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ/0]+[!?]?")


@dataclass
class Listing:
    header: Row
    columns: dict[Column, list[int]]
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def cell(self, row: Row, column: Column) -> str:
        return row.cell(self.columns[column][0]) if column in self.columns else ""


def list_header(page: Page) -> Row | None:
    """The row with the most known headings, so that a title such as `Spieler` is not taken for it."""
    named = [row for row in page.rows[:_HEADER_WITHIN] if name_columns(row)]
    return max(named, key=lambda row: (len(columns_of(row)), len(row.filled)), default=None)


def find_listing(page: Page) -> Listing:
    header = list_header(page)
    if header is not None:
        listing = Listing(header, columns_of(header))
    elif all(len(row.filled) == 1 and row.cells[0] for row in page.rows):
        first, *rest = page.rows
        is_title = bool(rest) and rest[0].number > first.number + 1
        listing = Listing(Row(first.number if is_title else 0, ["Name"]), {Column.NAME: [0]})
        listing.notes.append(_("There is no heading “Name”, so every row was taken for a name."))
        if is_title:
            listing.notes.append(in_row(first.number, _("This is no player and was passed over.")))
    else:
        raise BadFile(
            _("No row of headings was found. A list needs a column “Name”, or “First name” and “Last name”.")
        )
    header = listing.header
    for column, indexes in listing.columns.items():
        if len(indexes) > 1 and column in (*NAME_COLUMNS, Column.CLUB):
            raise BadFile(doubled(header, indexes))
    for row in page.rows:
        if row.number > header.number and row.cells != header.cells:
            _take(listing, _rejoined(row, header) if page.split_at_commas else row)
    if not listing.rows:
        raise BadFile(_("The list has headings, but no players below them."))
    return listing


def doubled(header: Row, indexes: list[int]) -> str:
    sentence = _("The columns %(headings)s mean the same. Keep one, or give the others another heading.")
    return in_row(header.number, sentence % {"headings": ", ".join(header.cells[index] for index in indexes)})


def read_player_list(listing: Listing) -> list[tuple[int, Person]]:
    """Each player with their row. One who is listed twice alike is taken once."""
    found: dict[str, tuple[int, Person]] = {}
    problems: list[str] = []
    for row in listing.rows:
        person = person_in(listing, row)
        problems += person_problems(row, person)
        first_row, first = found.setdefault(person.key, (row.number, person))
        if person.name and person[2:] != first[2:]:
            problems.append(listed_twice(row, person, first_row))
    if problems:
        raise BadFile(*problems)
    return list(found.values())


def person_in(listing: Listing, row: Row) -> Person:
    name, first, last = (listing.cell(row, column) for column in NAME_COLUMNS)
    if Column.FIRST_NAME in listing.columns and Column.LAST_NAME in listing.columns:
        name = f"{first} {last}".strip() or name
    elif not (first and name.startswith(f"{first} ")) and not (last and name.endswith(f" {last}")):
        # Beside “Vorname”, the heading “Name” means the last name.
        name = " ".join(filter(None, (first, name, last)))
    listed = (row.cell(index) for index in listing.columns.get(Column.CATEGORY, []))
    categories = (_given(one.strip()) for cell in listed for one in re.split(r"[,;|]|(?<!\bn)/", cell))
    return Person(
        name,
        _given(listing.cell(row, Column.ADDITION).strip("()")),
        _given(listing.cell(row, Column.CLUB)),
        tuple(dict.fromkeys(filter(None, categories))),
    )


def person_problems(row: Row, person: Person) -> Iterator[str]:
    if not any(map(str.isalnum, person.name)) or _SPREADSHEET_ERROR.fullmatch(person.name):
        yield in_row(row.number, _("A name is missing. Please enter it."))
    for text in (person.name, person.club, *person.categories):
        if fault := name_fault(text):
            yield in_row(row.number, fault, text)
    if fault := name_fault(person.addition, MAX_ADDITION):
        yield in_row(row.number, fault, person.addition)


def listed_twice(row: Row, person: Person, first_row: int) -> str:
    sentence = _(
        "This name is in row %(number)s too. Delete one row, or tell two people apart in a column “Addition”."
    )
    return in_row(row.number, sentence % {"number": first_row}, person.full_name)


def _given(text: str) -> str:
    return "" if text.lower() in _NOTHING or _SPREADSHEET_ERROR.fullmatch(text) else text


def _rejoined(row: Row, header: Row) -> Row:
    """Undoes what unquoted commas did: in `Huber, Anna` in a file of one column, and in `2348,5`."""
    if len(header.cells) == 1:
        return Row(row.number, [", ".join(row.filled)])
    mended = join_halves(row, len(header.cells))
    if beyond := [cell for cell in mended.cells[len(header.cells) :] if cell]:
        raise BadFile(beyond_header(row, beyond[0]))
    return mended


def _take(listing: Listing, row: Row) -> None:
    names = [word_key(listing.cell(row, column)) for column in NAME_COLUMNS]
    is_total = any(key in words.TOTAL | words.SUBTOTAL for key in (*names, word_key(row.filled[0])))
    if is_total or (not any(names) and len(row.filled) == 1):
        listing.notes.append(printable(in_row(row.number, _("This is no player and was passed over."))))
    else:
        listing.rows.append(row)
