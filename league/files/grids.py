"""Writes tables as CSV and XLSX for an Austrian Excel: umlauts intact, numbers as numbers, no formulas."""

import csv
import datetime
import gzip
import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import xlsxwriter

from league.files.rows import FORMULA_STARTS
from league.rules.hands import SITS_OUT

Cell = str | int | float | datetime.date | None

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
ROWS_IN_EXCEL = 1_048_576
_WIDTHS = range(7, 41)


class Grid(NamedTuple):
    """`title` is our own word, never a user's: Excel is strict about the names of worksheets."""

    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    above: Sequence[Sequence[Cell]] = ()


def as_file(grids: Sequence[Grid], extension: str) -> bytes:
    data = io.BytesIO()
    _write_file(grids, extension, data)
    return data.getvalue()


def as_gzipped_file(grids: Sequence[Grid], extension: str) -> bytes:
    """Compressed while it is written, because a large CSV file is eight times the size."""
    data = io.BytesIO()
    with gzip.GzipFile(fileobj=data, mode="wb", compresslevel=5, mtime=0) as packed:
        _write_file(grids, extension, packed)
    return data.getvalue()


def _write_file(grids: Sequence[Grid], extension: str, target: io.BytesIO | gzip.GzipFile) -> None:
    """A CSV file has room for the first grid only."""
    if extension == "csv":
        _write_csv(grids[0], target)
    else:
        target.write(_as_xlsx(grids))


def _write_csv(grid: Grid, target: io.BytesIO | gzip.GzipFile) -> None:
    """Excel takes the byte-order mark for UTF-8, and in Austria splits at semicolons."""
    text = io.TextIOWrapper(target, "utf-8-sig", newline="")
    writer = csv.writer(text, delimiter=";")
    for rows in (grid.above, [grid.header], grid.rows):
        writer.writerows(map(_as_text, row) for row in rows)
    text.detach()


def _as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell[:1] in FORMULA_STARTS and cell != SITS_OUT else cell
    if isinstance(cell, datetime.date):
        return f"{cell.day:02}.{cell.month:02}.{cell.year}"
    return "" if cell is None else str(cell).replace(".", ",")


def _as_xlsx(grids: Sequence[Grid]) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True, "bottom": 1})
        date = workbook.add_format({"num_format": "dd.mm.yyyy"})
        for grid in grids:
            page = _Page(workbook, grid, grid.title, bold, date)
            for count, row in enumerate(grid.rows):
                if page.number == ROWS_IN_EXCEL:
                    page = _Page(workbook, grid, f"{grid.title} {count + 1}", bold, date)
                page.add(row)
    return data.getvalue()


class _Page:
    def __init__(self, workbook: Any, grid: Grid, title: str, bold: Any, date: Any) -> None:
        self.worksheet, self.date, self.number = workbook.add_worksheet(title), date, 0
        self.widths: dict[int, int] = {}
        for row in grid.above:
            self.add(row)
        self.add(grid.header, bold)
        self.worksheet.freeze_panes(self.number, 0)

    def add(self, row: Sequence[Cell], style: Any = None) -> None:
        """Each kind of cell has its own call, because `write` would make formulas and links of text."""
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                if cell:
                    self.worksheet.write_string(self.number, column, cell, style)
                    self._widen(column, len(cell))
            elif isinstance(cell, datetime.date):
                self.worksheet.write_datetime(self.number, column, cell, self.date)
                self._widen(column, len("31.12.2000"))
            elif cell is not None:
                self.worksheet.write_number(self.number, column, cell)
        self.number += 1

    def _widen(self, column: int, letters: int) -> None:
        if letters > self.widths.get(column, 0):
            self.widths[column] = letters
            self.worksheet.set_column(column, column, min(max(letters + 2, _WIDTHS[0]), _WIDTHS[-1]))
