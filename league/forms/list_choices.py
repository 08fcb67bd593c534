"""The grid of a list in the preview of an import: what it shows, and what the organiser has chosen in it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.actions.match_days.totals import MOST_GAMES
from league.files.list_choices import Choices, Use
from league.files.list_columns import Column, column_letter
from league.files.lists import Listing
from league.files.numbers import read_count
from league.files.rows import Row
from league.queries.transfer.past_imports import remembered_choices

# Together. Each has a tick box, and a request has room for 20,000 fields.
MOST_ROWS, MOST_COLUMNS = 3100, 60
ROLE_LABELS = {
    Column.IGNORE: _("not used"),
    Column.NAME: _("Name"),
    Column.FIRST_NAME: _("First name"),
    Column.LAST_NAME: _("Last name"),
    Column.ADDITION: _("Addition to the name"),
    Column.VILLAGE: _("Village (for namesakes)"),
    Column.CLUB: _("Club"),
    Column.CATEGORY: _("Category"),
    Column.POINTS: _("Points"),
    Column.TOTAL: _("Total (only checked)"),
    Column.GAMES: _("Number of games"),
    Column.DATE: _("Date"),
    Column.ROUND: _("Round"),
    Column.TABLE: _("Table"),
    Column.DEAL: _("Deal (rows are added up)"),
    Column.UNRANKED: _("Outside the ranking"),
}
USE_LABELS = {Use.TAKE: _("Import it"), Use.CATEGORY: _("Only as a category"), Use.SKIP: _("Leave it out")}


def chosen_in(sent: QueryDict, key: str, worksheet: str, header: Row) -> Choices:
    """What is not sent, or makes no sense, is as it was remembered or proposed."""
    usual = remembered_choices(worksheet, header)
    use = sent.get(f"{key}-use", "")
    chosen_use = Use(use) if use in USE_LABELS else usual.use
    if f"{key}-shown" not in sent:
        return Choices(usual.columns, {}, usual.games, usual.last_name_first, chosen_use, usual.is_remembered)
    indexes = _numbers([name.removeprefix(f"{key}-role-") for name in sent])
    roles = ((index, sent.get(f"{key}-role-{index}")) for index in indexes)
    shown, ticked = _numbers(str(sent[f"{key}-shown"]).split()), _numbers(sent.getlist(f"{key}-row"))
    was_ticked = _numbers(sent.get(f"{key}-ticked", "").split())
    games = read_count(sent.get(f"{key}-games", "")[:9])
    return Choices(
        {index: Column(role) for index, role in roles if role in ROLE_LABELS},
        # Only where the organiser has had a say, since another choice of columns may make other rows players.
        {row: row in ticked for row in shown if (row in ticked) != (row in was_ticked)},
        games if games and 0 < games <= MOST_GAMES else None,
        {"last": True, "first": False}.get(sent.get(f"{key}-order", "")),
        chosen_use,
        usual.is_remembered,
    )


def _numbers(texts: Sequence[str]) -> set[int]:
    return {int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 9}


class GridColumn(NamedTuple):
    at: int
    letter: str
    heading: str
    role: Column


class GridRow(NamedTuple):
    """`cells` are pairs of a text and whether it is used. A row above the headings has no tick box."""

    number: int
    cells: list[tuple[str, bool]]
    is_player: bool
    is_heading: bool
    is_above: bool
    remark: str
    has_fault: bool


class ListGrid:
    def __init__(self, listing: Listing, among: int) -> None:
        self.listing = listing
        roles = listing.roles
        used_first = sorted(listing.filled_columns, key=lambda index: roles[index] is Column.IGNORE)
        indexes = sorted(used_first[:MOST_COLUMNS])
        self.columns = [
            GridColumn(one, column_letter(one), listing.header.cell(one), roles[one]) for one in indexes
        ]
        self.columns_left = len(used_first) - len(indexes)
        above = [row for row in listing.page.rows if row.number <= listing.header.number]
        room = max(MOST_ROWS // among, 10)
        special = [
            row for row in listing.body[room:] if row.number in listing.remarks.keys() | listing.faulty_rows
        ]
        self._players = {row.number for row in listing.rows}
        self.rows = [self._row(row) for row in (*above, *listing.body[:room], *special[:room])]
        self.rows_left = len(above) + len(listing.body) - len(self.rows)

    def _row(self, row: Row) -> GridRow:
        listing, number = self.listing, row.number
        is_heading = any(one.number == number for one in listing.heading_rows)
        is_above = number <= listing.header.number and not is_heading
        cells = [(row.cell(one.at)[:80], one.role is not Column.IGNORE) for one in self.columns]
        remark, has_fault = listing.remarks.get(number, ""), number in listing.faulty_rows
        return GridRow(number, cells, number in self._players, is_heading, is_above, remark, has_fault)

    @property
    def shown(self) -> str:
        return " ".join(str(row.number) for row in self.rows if not row.is_above)

    @property
    def ticked(self) -> str:
        """The rows that would be ticked if the organiser had chosen none."""
        chosen = self.listing.choices.rows
        return " ".join(str(row.number) for row in self.rows if row.is_player != (row.number in chosen))
