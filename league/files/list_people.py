"""Who the rows of a list name."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from django.utils.translation import gettext as _

from league.basics.names import same_key
from league.files.list_columns import NAME_COLUMNS, Column
from league.files.list_proposal import YES
from league.files.lists import Listing, require_layout
from league.files.people import MAX_ADDITION, Person, name_fault, with_comma
from league.files.problems import BadFile, in_row
from league.files.rows import Row

_NOTHING = {"", "-", "–", "—", "n/a", "keine", "keiner", "ohne", "none"}
_SPREADSHEET_ERROR = re.compile(r"#[A-ZÄÖÜ/0]+[!?]?")
_FOOTNOTE = re.compile(r" ?\(?\*+\)?$")


def read_player_list(listing: Listing) -> list[tuple[int, Person]]:
    """Each player with their row. One who is listed twice is taken once, unless the clubs differ."""
    require_layout(listing)
    found: dict[str, tuple[int, Person]] = {}
    problems: list[str] = []
    for row, person in people_in(listing):
        faults = list(person_problems(row, person))
        first_row, first = found.setdefault(person.key, (row.number, person))
        if person.name and len({same_key(one.club) for one in (first, person) if one.club}) > 1:
            faults.append(listed_twice(row, person, first_row))
        elif person.name and first_row != row.number:
            found[person.key] = first_row, first.joined_with(person)
            listing.remarks[row.number] = taken_once(first_row)
        if faults:
            problems += faults
            listing.faulty_rows.add(row.number)
    if problems:
        raise BadFile(*problems)
    return list(found.values())


def people_in(
    listing: Listing, occasion: Callable[[Row], Hashable] = lambda row: None
) -> list[tuple[Row, Person]]:
    """Namesakes from different villages get theirs as an addition.

    They must meet on one `occasion`, because over several evenings the column may as well name the venue.
    """
    people = [(row, person_in(listing, row)) for row in listing.rows]
    villages = defaultdict(set)
    for row, person in people:
        if person.village:
            villages[person.key, occasion(row)].add(same_key(person.village))
    shared = {key for (key, _occasion), found in villages.items() if len(found) > 1}
    return [(row, person.of_village() if person.key in shared else person) for row, person in people]


def person_in(listing: Listing, row: Row) -> Person:
    name, first, last = (_FOOTNOTE.sub("", listing.cell(row, column)) for column in NAME_COLUMNS)
    if Column.FIRST_NAME in listing.columns and Column.LAST_NAME in listing.columns:
        name = f"{first} {last}".strip() or name
    elif not (first and name.startswith(f"{first} ")) and not (last and name.endswith(f" {last}")):
        # Beside “Vorname”, the heading “Name” means the last name.
        name = " ".join(filter(None, (first, name, last)))
    categories = [*_categories(listing, row), listing.sections.get(row.number, "")]
    return Person(
        with_comma(name) if listing.last_name_first else name,
        _given(listing.cell(row, Column.ADDITION).strip("()")),
        _given(listing.cell(row, Column.CLUB)),
        tuple(dict.fromkeys(filter(None, categories))),
        village=_given(listing.cell(row, Column.VILLAGE)),
    )


def _categories(listing: Listing, row: Row) -> Iterator[str]:
    """A column either names them, or is one and has a mark."""
    for index in listing.columns.get(Column.CATEGORY, []):
        cell = row.cell(index)
        if listing.has_marks(index):
            yield listing.title_of(index) if cell.lower() in YES else ""
        else:
            yield from (_given(one.strip()) for one in re.split(r"[,;|]|(?<!\bn)/", cell))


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


def taken_once(first_row: int) -> str:
    return _("Taken for the same person as in row %(number)s.") % {"number": first_row}


def _given(text: str) -> str:
    return "" if text.lower() in _NOTHING or _SPREADSHEET_ERROR.fullmatch(text) else text
