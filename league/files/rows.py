"""The one way from a file's bytes to rows of tidy text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from league.basics.names import search_key, tidy_name
from league.files.limits import MAX_CELLS, MAX_ROWS, require_size, too_many_cells
from league.files.problems import BadFile, in_row
from league.files.workbooks import is_workbook, worksheets

# In a CSV file, an apostrophe before one of these keeps a spreadsheet from taking text for a formula.
FORMULA_STARTS = frozenset("=+-@＝＋－＠'")

_SEPARATORS = ("\t", ";", ",")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad"))
_NOT_A_ROW = re.compile(r"sep=.?|```\w*", re.IGNORECASE)
_LAST_LINE = "\ufeff"


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Page(NamedTuple):
    """A worksheet or a text file, without its empty rows.

    Each of `merged` is the first and last row of a merged cell, and its column.
    """

    name: str
    rows: list[Row]
    split_at_commas: bool = False
    is_unicode: bool = True
    merged: Sequence[Sequence[int]] = ()
    hidden_rows: frozenset[int] = frozenset()


def read_pages(data: bytes) -> list[Page]:
    require_size(data)
    if is_workbook(data):
        pages = [
            Page(name, _tidy_rows(rows), merged=merged, hidden_rows=frozenset(hidden))
            for name, rows, merged, hidden in worksheets(data)
        ]
    else:
        pages = [_text_page(data)]
    if filled := [page for page in pages if page.rows]:
        return filled
    raise BadFile(_("The file is empty."))


def word_key(text: str) -> str:
    """Equal for the ways to type one heading or keyword."""
    return re.sub(r"[\s.:_/-]", "", search_key(text[:60]))


def word_keys(words: str) -> frozenset[str]:
    return frozenset(map(word_key, words.split()))


def join_halves(row: Row, width: int, first_column: int = 0) -> Row:
    """Mends a row that an unquoted `2348,5` has made too long, where there is just one way to."""
    cells = list(row.cells)
    halves = [
        column
        for column in range(first_column + 1, len(cells))
        if cells[column] in ("5", "50") and re.fullmatch(r"[0-9.']+", cells[column - 1])
    ]
    if len(halves) == len(cells) - width:
        for column in reversed(halves):
            cells[column - 1 : column + 1] = [f"{cells[column - 1]},5"]
    return Row(row.number, cells)


def beyond_header(row: Row, text: str) -> str:
    sentence = _(
        "“%(text)s” stands in a column without a heading. "
        "Give the column one, or put an entry that holds a comma in quotation marks."
    )
    return in_row(row.number, sentence % {"text": text[:40]})


def _text_page(data: bytes) -> Page:
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise BadFile(_("This is neither text nor a workbook. Save the table as XLSX, ODS or “CSV UTF-8”."))
    text = str(decoded)
    separator = max(_SEPARATORS, key=lambda separator: _rows_parted(text, separator))
    rows = _tidy_rows(_split(text, separator))
    for row in rows:
        row.cells[:] = [
            cell[1:] if cell[:1] == "'" and cell[1:2] in FORMULA_STARTS else cell for cell in row.cells
        ]
    return Page("", rows, split_at_commas=separator == ",", is_unicode=decoded.encoding != "cp1252")


def _rows_parted(text: str, separator: str) -> int:
    """How many of the first rows this separator parts. A decimal comma parts only some, and no header."""
    lines = io.StringIO(text[: csv.field_size_limit()], newline=None)
    rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 500)
    return sum(len(cells) > 1 for cells in rows)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed would swallow all later rows, and so the line added here."""
    lines = chain(io.StringIO(text, newline=None), [_LAST_LINE])
    unclosed = _("A quotation mark opens here and is never closed. Remove it.")
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if cells != [_LAST_LINE]:
                if cells and cells[-1].endswith(_LAST_LINE):
                    raise BadFile(in_row(number, unclosed))
                yield cells
    except csv.Error:
        raise BadFile(in_row(number + 1, _("An entry is far too long. Check its quotation marks."))) from None


def _tidy_rows(raw_rows: Iterable[list[str]]) -> list[Row]:
    rows, cell_count = [], 0
    for number, cells in enumerate(raw_rows, start=1):
        cell_count += len(cells)
        if number > MAX_ROWS or cell_count > MAX_CELLS:
            raise too_many_cells()
        row = Row(number, [cell and tidy_name(cell.translate(_INVISIBLE)) for cell in cells])
        if row.filled and not _NOT_A_ROW.fullmatch("".join(row.cells)):
            rows.append(row)
    return rows
