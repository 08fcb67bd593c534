"""Finds the headings of a list, which may take two rows."""

from collections.abc import Collection

from league.files.list_columns import Column, column_named, columns_of, name_columns, round_in
from league.files.numbers import read_total
from league.files.rows import Page, Row, word_key

HEADER_WITHIN = 50
_OF_A_ROUND = (Column.POINTS, Column.TABLE, Column.GAMES)


def list_header(page: Page) -> Row | None:
    """The row with the most known headings, so that a title such as `Spieler` is not taken for it."""
    named = [row for row in page.rows[:HEADER_WITHIN] if name_columns(row)]
    return max(named, key=lambda row: (len(columns_of(row)), len(row.filled)), default=None)


def header_rows(page: Page, named: Collection[str] = ()) -> list[Row]:
    """None, one or two. `named` are headings that the organiser has given a role."""
    rows, keys = page.rows[:HEADER_WITHIN], set(map(word_key, named))
    wide = [row for row in rows if len(row.filled) > 1]
    with_results = filter(_heads_results, wide)
    header = (
        list_header(page)
        or next((row for row in rows if any(word_key(cell) in keys for cell in row.filled if cell[2:])), None)
        or max(with_results, key=lambda row: len(row.filled), default=None)
        or next((row for row in wide[:1] if all(read_total(cell) is None for cell in row.filled)), None)
    )
    if header is None:
        return []
    beside = (row for row in wide if abs(row.number - header.number) == 1 and _is_headings(row))
    return sorted([header, *(row for row in beside if row.cells != header.cells and _spans(row, header))][:2])


def _heads_results(row: Row) -> bool:
    """For a list whose names have no heading. Bare numbers head its rounds if they count from 1."""
    numbers = [cell.rstrip(".") for cell in row.filled if read_total(cell.rstrip(".")) is not None]
    if numbers != [str(number) for number in range(1, len(numbers) + 1)]:
        return False
    named = list(map(column_named, row.filled))
    has_points = (
        bool({Column.POINTS, Column.TOTAL} & columns_of(row).keys()) and named.count(None) <= len(named) / 2
    )
    return has_points or (len(numbers) > 1 and None not in named)


def _is_headings(row: Row) -> bool:
    return sum(map(len, columns_of(row).values())) == len(row.filled)


def _spans(one: Row, other: Row) -> bool:
    """Whether the upper row names rounds, and the lower what each has."""
    upper, lower = sorted([one, other])
    pairs = zip(upper.cells, lower.cells, strict=False)
    return sum(bool(round_in(above)) and column_named(below) in _OF_A_ROUND for above, below in pairs) > 1


def joined(rows: list[Row]) -> Row:
    """`1. Runde` above `Tisch` and `Punkte` belongs to both."""
    if len(rows) < 2:
        return rows[0] if rows else Row(0, [])
    upper, lower = rows
    cells, spanning = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        above, below = upper.cell(index), lower.cell(index)
        spanning = above or spanning
        is_of_round = round_in(spanning) and column_named(below) in _OF_A_ROUND
        cells.append(f"{below} {spanning}" if is_of_round else below or above)
    return Row(lower.number, cells)
