"""A table with a row for each player, and what each of its columns and rows is taken for."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from league.basics.names import search_key
from league.files import sheet_words as words
from league.files.list_choices import Choices, Use
from league.files.list_columns import (
    LAST_NAME_FIRST,
    NAME_COLUMNS,
    RESULT_COLUMNS,
    Column,
    column_letter,
    column_named,
    heading_key,
    is_category,
)
from league.files.list_header import header_rows, joined
from league.files.list_proposal import NO, YES, propose_columns
from league.files.problems import BadFile, in_row, printable
from league.files.rows import Page, Row, beyond_header, join_halves, word_key

_NO_NAME = re.compile(
    r"(summe|gesamtsumme|zwischensumme|durchschnitt|mittelwert|average|mean|ø)\b|\*|.*:( |$)"
    r"|(stand|as of|teilnehmer|anzahl)\b.*\d|(schnitt|maximum|minimum|anzahl|teilnehmer)$"
)
_MOST_WORDS_IN_A_NAME = 7
_ONCE = (*NAME_COLUMNS, Column.CLUB)


@dataclass
class Listing:
    """`header` joins the `heading_rows`. `body` is all below them, and `rows` are those taken for players.

    By a row's number, `remarks` says what is special about it, and `sections` under which category it stands.
    `problems` are those of the layout. The fields after it are filled in while a whole file is read.
    """

    page: Page
    choices: Choices
    heading_rows: list[Row]
    header: Row
    body: list[Row]
    roles: list[Column]
    rows: list[Row] = field(default_factory=list)
    remarks: dict[int, str] = field(default_factory=dict)
    sections: dict[int, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    faulty_rows: set[int] = field(default_factory=set)
    key: str = ""
    label: str = ""
    proposed_use: Use = Use.TAKE
    # No hand is worth nothing, so outside token games a 0 stands for a round that was missed.
    zero_is_missed: bool = False

    @cached_property
    def columns(self) -> dict[Column, list[int]]:
        found = defaultdict(list)
        for index, role in enumerate(self.roles):
            found[role].append(index)
        return dict(found)

    @cached_property
    def filled_columns(self) -> list[int]:
        rows = (self.header, *self.body)
        return [index for index in range(len(self.roles)) if any(row.cell(index) for row in rows)]

    @property
    def use(self) -> Use:
        return self.choices.use or self.proposed_use

    @property
    def is_taken(self) -> bool:
        return self.use is Use.TAKE

    @property
    def hidden_players(self) -> list[int]:
        return [row.number for row in self.rows if row.number in self.page.hidden_rows]

    @property
    def has_results(self) -> bool:
        return Column.POINTS in self.columns

    @property
    def needs_games(self) -> bool:
        return self.has_results and not {Column.GAMES, Column.DEAL} & self.columns.keys()

    @property
    def has_whole_names(self) -> bool:
        return [role for role in NAME_COLUMNS if role in self.columns] == [Column.NAME]

    @cached_property
    def last_name_first(self) -> bool:
        heading = self.cell(self.header, Column.NAME)
        chosen = self.choices.last_name_first
        return self.has_whole_names and (
            heading_key(heading) in LAST_NAME_FIRST if chosen is None else chosen
        )

    def cell(self, row: Row, column: Column) -> str:
        return row.cell(self.columns[column][0]) if column in self.columns else ""

    def has_marks(self, index: int) -> bool:
        """Whether a column of categories is itself one."""
        return index in self._marked_columns

    @cached_property
    def _marked_columns(self) -> set[int]:
        found = self.columns.get(Column.CATEGORY, [])
        named = {index for index in found if column_named(self.header.cell(index)) is Column.CATEGORY}
        return {
            one for one in set(found) - named if all(row.cell(one).lower() in YES | NO for row in self.rows)
        }

    def title_of(self, index: int) -> str:
        return self.header.cell(index)[:40] or _("column %(letter)s") % {"letter": column_letter(index)}

    @property
    def notes(self) -> list[str]:
        """For whoever does not see the grid: nothing is left out without a word."""
        notes = [in_row(number, remark) for number, remark in sorted(self.remarks.items())]
        if not self.heading_rows:
            notes.insert(0, _("There is no heading “Name”, so every row was taken for a name."))
        if unused := [self.title_of(one) for one in self.filled_columns if self.roles[one] is Column.IGNORE]:
            notes.append(_("These columns are not used: %(names)s.") % {"names": ", ".join(unused)})
        return list(map(printable, notes))


def find_listing(page: Page, choices: Choices | None = None, *, results: bool | None = None) -> Listing:
    """`results` says whether any are wanted. Without that, the columns tell."""
    choices = choices or Choices()
    page = _with_merged_cells(page)
    headings = header_rows(page, [name for name in choices.columns if isinstance(name, str)])
    if any(choices.rows.get(row.number) for row in headings):
        headings = []
    header = joined(headings)
    repeated = [row.cells for row in headings]
    body, problems = [], []
    for row in page.rows:
        if row.number > header.number and row.cells not in repeated:
            mended = _rejoined(row, header, page) if page.split_at_commas else row
            beyond = [cell for cell in mended.cells[len(header.cells) :] if cell]
            if beyond and page.split_at_commas and headings and choices.rows.get(row.number, True):
                problems.append(beyond_header(row, beyond[0]))
            body.append(mended)
    roles = propose_columns(header, body, wants_results=bool(results))
    if not headings and all(len(row.filled) == 1 and row.cells[0] for row in body):
        roles = [Column.NAME, *roles[1:]]
    listing = Listing(page, choices, headings, header, body, roles, problems=problems)
    _settle_roles(listing, results)
    _sort_rows(listing)
    listing.problems += _layout_problems(listing)
    return listing


def _with_merged_cells(page: Page) -> Page:
    """A cell that is merged downwards, such as a club's, holds for each of its rows."""
    rows = {row.number: Row(row.number, list(row.cells)) for row in page.rows} if page.merged else {}
    for first, last, column in page.merged:
        for number in range(first + 1, last + 1):
            if first in rows and number in rows and column < len(rows[number].cells):
                rows[number].cells[column] = rows[first].cell(column)
    return page._replace(rows=list(rows.values())) if rows else page


def _rejoined(row: Row, header: Row, page: Page) -> Row:
    """Undoes what unquoted commas did: in `Huber, Anna` in a file of one column, and in `2348,5`."""
    if len(header.cells) == 1:
        return Row(row.number, [", ".join(row.filled)])
    return join_halves(row, len(header.cells or page.rows[0].cells))


def _settle_roles(listing: Listing, results: bool | None) -> None:
    roles = listing.roles
    chosen = {index: role for name, role in listing.choices.columns.items() for index in _find(listing, name)}
    # A command names a role's columns, and means no others. The preview goes through them one by one.
    displaced = {role for name, role in listing.choices.columns.items() if isinstance(name, str)} - {
        Column.CATEGORY
    }
    for index, role in enumerate(roles):
        roles[index] = chosen.get(index, Column.IGNORE if role in displaced else role)
    if Column.POINTS not in roles and Column.TOTAL in roles:
        roles[roles.index(Column.TOTAL)] = Column.POINTS
    unwanted: tuple[Column, ...] = ()
    if results is False or Column.POINTS not in roles:
        unwanted = tuple(role for role in RESULT_COLUMNS if results is False or role not in chosen.values())
    elif Column.DEAL not in chosen.values() and not _has_repeated_names(listing):
        unwanted = (Column.DEAL,)
    roles[:] = [Column.IGNORE if role in unwanted else role for role in roles]


def _has_repeated_names(listing: Listing) -> bool:
    named = [index for index, role in enumerate(listing.roles) if role in NAME_COLUMNS]
    names = [name for row in listing.body if any(name := tuple(map(row.cell, named)))]
    return len(set(names)) < len(names)


def _find(listing: Listing, name: int | str) -> list[int]:
    every = range(len(listing.roles))
    if isinstance(name, int):
        return [name] if name in every else []
    by_heading = [index for index in every if word_key(listing.header.cell(index)) == word_key(name)]
    found = by_heading or [index for index in every if column_letter(index) == name.strip().upper()]
    if not found:
        missing = _("There is no column “%(name)s”. The headings are: %(headings)s.")
        listing.problems.append(missing % {"name": name, "headings": ", ".join(listing.header.filled)})
    return found


def _sort_rows(listing: Listing) -> None:
    section, previous = "", 0
    for position, row in enumerate(listing.body):
        is_section = len(row.filled) == 1 and is_category(row.filled[0].rstrip(":"))
        is_title = not (position or listing.heading_rows) and _stands_apart(row, listing.body[1:2])
        proposed = not (is_section or is_title or _is_no_player(listing, row))
        if listing.choices.rows.get(row.number, proposed):
            # A section ends at the first empty row after one of its players.
            section = "" if previous and row.number > previous + 1 else section
            listing.rows.append(row)
            listing.sections[row.number], previous = section, row.number
            if row.number in listing.page.hidden_rows:
                listing.remarks[row.number] = _(
                    "This row is hidden in the workbook, and is taken all the same."
                )
        elif is_section:
            section, previous = row.filled[0].rstrip(":"), 0
            listing.remarks[row.number] = _("The players below get the category “%(name)s”.") % {
                "name": section
            }
        else:
            previous = previous and row.number if proposed else previous
            listing.remarks[row.number] = (
                _("Left out.") if proposed else _("This is no player and was passed over.")
            )


def _stands_apart(row: Row, following: list[Row]) -> bool:
    return len(row.filled) == 1 and any(one.number > row.number + 1 or one.filled[1:] for one in following)


def _is_no_player(listing: Listing, row: Row) -> bool:
    name = " ".join(filter(None, (listing.cell(row, column) for column in NAME_COLUMNS)))
    opening = next(index for index, cell in enumerate(row.cells) if cell)
    is_label = not name or listing.roles[opening] is Column.IGNORE
    labels = [name, *([row.cells[opening]] if is_label else [])]
    if any(word_key(label) in words.TOTAL | words.SUBTOTAL for label in labels):
        return True
    is_remark = len(row.filled) == 1 and (not name or len(name.split()) > _MOST_WORDS_IN_A_NAME)
    return is_remark or bool(_NO_NAME.match(search_key(name or row.cells[opening])))


def _layout_problems(listing: Listing) -> list[str]:
    if not listing.columns.keys() & NAME_COLUMNS:
        return [
            _("No column was taken for the names. Choose it in the preview, or with --column name=HEADING.")
        ]
    problems = [doubled(listing, found) for role in _ONCE if len(found := listing.columns.get(role, [])) > 1]
    return problems if listing.rows else [_("The list has headings, but no players below them.")]


def doubled(listing: Listing, indexes: list[int]) -> str:
    sentence = _("The columns %(headings)s mean the same. Keep one, or give the others another role.")
    return in_row(listing.header.number, sentence % {"headings": ", ".join(map(listing.title_of, indexes))})


def require_layout(listing: Listing) -> None:
    if listing.problems:
        raise BadFile(*listing.problems)
