"""Reads the rows of a sheet file as they stand, before any rule of the game is applied."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.basics.names import same_key
from league.files import sheet_words as words
from league.files.numbers import read_count
from league.files.problems import BadFile, in_row, printable
from league.files.rows import Row, word_key
from league.files.sheet_layout import Layout
from league.files.spelling import looks_like_hand


class DealRow(NamedTuple):
    """`cells` has one for each player; `marks` is what follows the deal's number."""

    row: int
    number: int
    cells: list[str]
    marks: str

    def problem(self, sentence: str, code: str, who: str = "") -> str:
        deal = _("Deal %(number)s") % {"number": self.number}
        return in_row(self.row, f"{sentence} [{code}]", f"{deal}, {who}" if who else deal)


class TotalRow(NamedTuple):
    row: int
    cells: list[str]
    after_deal: int


@dataclass
class Stay:
    """When one column's player sat at the table, and in whose seat."""

    first_deal: int = 1
    last_deal: int | None = None
    replaces: int | None = None


@dataclass
class SheetRows:
    stays: list[Stay]
    deals: list[DealRow] = field(default_factory=list)
    totals: list[TotalRow] = field(default_factory=list)
    ended: bool = False
    house_rules: dict[str, str] = field(default_factory=dict)
    first_dealer: int = 0
    unranked: set[int] = field(default_factory=set)


def read_rows(layout: Layout) -> SheetRows:
    found = SheetRows([Stay() for _name in layout.names])
    for row in layout.above:
        _read_preamble(layout, row, found)
    expected = heading = None
    for row in layout.rows:
        keyword, label, cells = layout.keyword(row), layout.label(row), layout.cells(row)
        number = read_count(label.rstrip("?! "))
        if keyword in words.TOTAL | words.SUBTOTAL:
            totals = cells if label else row.filled[1:]
            found.totals.append(TotalRow(row.number, totals, len(found.deals)))
        elif keyword in words.END and len(row.filled) == 1:
            found.ended = True
        elif not any(cells) and (number is not None or not label):
            continue  # A form's numbered rows that were not played. Amid the deals, the next number tells.
        elif not label and all(map(_is_move, filter(None, cells))):
            _read_moves(layout, row, found)
        elif number is None and _is_remark(layout, row, found):
            layout.notes.append(printable(in_row(row.number, _("This is no deal and was passed over."))))
            heading = heading or (row if len(row.filled) > 1 else None)
        elif heading:
            sentence = _("Another sheet seems to begin here. Give each sheet a file or worksheet of its own.")
            raise BadFile(in_row(heading.number, sentence))
        else:
            _check_number(row, label, number, expected)
            shown = number or expected or len(found.deals) + 1
            found.deals.append(DealRow(row.number, shown, cells, label[len(label.rstrip("?! ")) :]))
            expected = number + 1 if number is not None else expected and expected + 1
    return found


def _is_remark(layout: Layout, row: Row, found: SheetRows) -> bool:
    """What stands below the total, such as places; or a line of words, such as a signature."""
    label = layout.label(row).rstrip("?! ")
    below_total = bool(found.totals) and found.totals[-1].after_deal == len(found.deals)
    if len(row.filled) > 1:
        return below_total and (bool(label) or not any(map(looks_like_hand, row.filled)))
    # A deal that was typed with another separator lands in one cell.
    hands = sum(map(looks_like_hand, re.split(r"[ ,;]+", row.filled[0])))
    if label:
        return hands < 2
    return below_total or (
        row is layout.rows[-1] and bool(found.deals) and not re.search(r"\d", row.filled[0])
    )


def _check_number(row: Row, label: str, number: int | None, expected: int | None) -> None:
    """Rows that were lost, doubled or sorted anew would change the result without a word."""
    if number is None and label.rstrip("?! "):
        sentence = _("“%(text)s” is neither the number of a deal nor “Summe”.")
        raise BadFile(in_row(row.number, sentence % {"text": label[:40]} + " [deal_number]"))
    if number is not None and expected not in (None, number):
        sentence = _("Deal %(expected)s should come here, not deal %(number)s. Check the rows' numbers.")
        raise BadFile(
            in_row(row.number, sentence % {"expected": expected, "number": number} + " [deal_number]")
        )


def _is_move(cell: str) -> bool:
    first_word, _space, name = cell.partition(" ")
    return word_key(first_word) in (words.REPLACES if name else words.LEAVES | words.JOINS)


def _read_moves(layout: Layout, row: Row, found: SheetRows) -> None:
    played = len(found.deals)
    for player, cell in enumerate(layout.cells(row)):
        stay = found.stays[player]
        if word_key(cell) in words.LEAVES:
            stay.last_deal = played
        elif cell:
            stay.first_deal = played + 1
        if name := cell.partition(" ")[2]:
            stay.replaces = _player_called(layout, row, name)
            gone = found.stays[stay.replaces]
            in_turn = gone.first_deal <= stay.first_deal and stay.replaces < player
            if not in_turn or sum(other.replaces == stay.replaces for other in found.stays) > 1:
                sentence = _("A substitute's column stands to the right of the one whose seat they take.")
                raise BadFile(in_row(row.number, sentence, layout.names[player]))
            gone.last_deal = played if gone.last_deal is None else gone.last_deal


def _read_preamble(layout: Layout, row: Row, found: SheetRows) -> None:
    keyword, values = word_key(row.filled[0]), row.filled[1:]
    if keyword in words.HOUSE_RULES:
        pairs = (value.partition("=") for value in values if "=" in value)
        found.house_rules.update({name.strip().lower(): value for name, _equals, value in pairs})
    elif keyword in words.FIRST_DEALER and values:
        found.first_dealer = _player_called(layout, row, values[0])
    elif keyword in words.UNRANKED:
        found.unranked.update(_player_called(layout, row, name) for name in values)


def _player_called(layout: Layout, row: Row, name: str) -> int:
    for player, heading in enumerate(layout.names):
        if same_key(heading) == same_key(name):
            return player
    raise BadFile(in_row(row.number, _("Nobody of this name has a column on the sheet."), name))
