"""Finds a sheet on a page: its header, its columns, and which row is what."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.basics.names import same_key
from league.files import sheet_words as words
from league.files.list_columns import name_columns
from league.files.numbers import read_count
from league.files.people import name_fault
from league.files.problems import BadFile, in_row, printable
from league.files.rows import Page, Row, beyond_header, join_halves, word_key
from league.files.spelling import looks_like_hand
from league.rules.hands import sits_out

MAX_PLAYERS = 40
_HEADER_WITHIN = 50


@dataclass
class Layout:
    """`columns` has the column of each of `names`; `notes` says what was passed over."""

    above: list[Row]
    header: Row
    number_column: int | None
    columns: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def label(self, row: Row) -> str:
        return row.cell(self.number_column)

    def cells(self, row: Row) -> list[str]:
        return [row.cell(column) for column in self.columns]

    def keyword(self, row: Row) -> str:
        """Where there is no column for the deal's number, `Summe` opens its row all the same."""
        return word_key(self.label(row) or row.filled[0])


def holds_deals(page: Page) -> bool:
    """Tells a workbook's sheets from its notes, lists and unused forms."""
    header = find_header(page)
    if header is None:
        return False
    below = [row for row in page.rows[: 2 * _HEADER_WITHIN] if row.number > header.number]
    if (names := name_columns(header)) and not any(is_entry(row.cell(names[0])) for row in below[:3]):
        return False
    if _number_heading(header) is not None:
        return any(len(row.filled) > 2 for row in below)
    return any(map(_is_deal, below))


def find_header(page: Page) -> Row | None:
    """The last row with `Spiel` above the first deal; failing that, the fullest one."""
    above: list[Row] = []
    has_deals = False
    for row in page.rows[:_HEADER_WITHIN]:
        if has_deals := _is_deal(row):
            break
        above.append(row)
    titled = [row for row in above if _number_heading(row) is not None and len(row.filled) > 2]
    if titled:
        return titled[-1]
    named = [
        row
        for row in above
        if len(row.filled) > 1
        and sum(map(is_entry, row.filled)) < 2
        and word_key(row.filled[0]) not in words.HOUSE_RULES | words.FIRST_DEALER | words.UNRANKED
    ]
    if not has_deals:
        # Only the header, or deals that are all unreadable: that is for the deals' own checks to say.
        named = named if len(named) == len(above) else []
    return max(named, key=lambda row: len(row.filled), default=None)


def find_layout(page: Page) -> Layout:
    header = find_header(page)
    if header is None:
        raise BadFile(_("No sheet was found. It begins with a row of the players' names, then a row a deal."))
    below = [row for row in page.rows if row.number > header.number and row.cells != header.cells]
    layout = Layout([row for row in page.rows if row.number < header.number], header, _number_heading(header))
    if layout.number_column is None and below:
        # No hand is worth 1, so such a column counts the deals, whatever its heading.
        first = next(column for column, cell in enumerate(below[0].cells) if cell)
        if read_count(below[0].cells[first].rstrip("?! ")) == 1:
            layout.number_column = first
    layout.rows = [_rejoined(layout, row) if page.split_at_commas else row for row in below]
    _choose_columns(layout)
    _check_names(layout)
    return layout


def _number_heading(row: Row) -> int | None:
    return next((column for column, cell in enumerate(row.cells) if word_key(cell) in words.NUMBER), None)


def _is_deal(row: Row) -> bool:
    """Two numbers among words, as in `Tisch;12;Spiele;30`, are a title."""
    hands = sum(map(is_entry, row.filled))
    others = len(row.filled) - hands
    return (hands > max(2, others) or (hands == 2 and others < 2)) and _number_heading(row) is None


def is_entry(cell: str) -> bool:
    says_who_pays = word_key(cell.strip("*")) in words.PAYS | words.SAFE
    return looks_like_hand(cell) or says_who_pays or words.place_in(cell) is not None


def _rejoined(layout: Layout, row: Row) -> Row:
    """Undoes what unquoted decimal commas did. No hand is worth 5, so `30,5` is always one cell."""
    if layout.keyword(row) in words.TOTAL | words.SUBTOTAL:
        return join_halves(row, len(layout.header.cells) + (layout.number_column is None))
    cells: list[str] = []
    for cell in row.cells:
        follows_30 = cells and len(cells) - 1 != layout.number_column and re.search(r"(^|= ?)30$", cells[-1])
        if follows_30 and re.fullmatch(r"50? ?\*?", cell):
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return Row(row.number, cells)


def _choose_columns(layout: Layout) -> None:
    header = layout.header
    deals = [row for row in layout.rows if layout.keyword(row) not in words.TOTAL | words.SUBTOTAL]
    filled: dict[int, list[Row]] = {column: [] for column, cell in enumerate(header.cells) if cell}
    for row in deals:
        for column, cell in enumerate(row.cells):
            if cell:
                filled.setdefault(column, []).append(row)
    for column, rows in sorted(filled.items()):
        if column == layout.number_column:
            continue
        heading = header.cell(column)
        entry = next((row for row in rows if is_entry(row.cells[column])), None)
        if not heading:
            if entry:
                raise BadFile(beyond_header(entry, entry.cells[column]))
        elif not _holds_remarks(heading, [row.cells[column] for row in rows]):
            layout.columns.append(column)
            layout.names.append(heading)
        else:
            passed_over = _("The column “%(heading)s” holds no hands and was passed over.")
            layout.notes.append(printable(passed_over % {"heading": heading[:40]}))


def _holds_remarks(heading: str, cells: list[str]) -> bool:
    """A slip or two in a player's column must be refused, never taken for remarks."""
    if word_key(heading) in words.REMARKS:
        # Geber is a surname too, and the number of a table can look like a hand.
        never_changes = len(cells) > 2 and len(set(cells)) == 1 and not sits_out(cells[0])
        return (never_changes and word_key(heading) in words.PLACE) or not any(map(is_entry, cells))
    return len(cells) > 2 and not any(is_entry(cell) or re.search(r"\d", cell) for cell in cells)


def _check_names(layout: Layout) -> None:
    def refuse(sentence: str, code: str, name: str = "") -> BadFile:
        return BadFile(in_row(layout.header.number, f"{sentence} [{code}]", name))

    if not 2 <= len(layout.names) <= MAX_PLAYERS:
        sentence = _("A sheet has a column for each of 2 to %(most)s players.") % {"most": MAX_PLAYERS}
        raise refuse(sentence, "player_count")
    seen = set()
    for name in layout.names:
        if fault := name_fault(name):
            raise refuse(fault, "invalid_name", name)
        if same_key(name) in seen:
            sentence = _("This name is there twice. Each player needs a name of their own.")
            raise refuse(sentence, "duplicate_player", name)
        seen.add(same_key(name))
