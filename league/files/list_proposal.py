"""Proposes what each column of a list holds: by its heading, as far as its entries agree."""

from collections.abc import Callable, Sequence

from league.files.dates import read_date
from league.files.list_columns import (
    NAME_COLUMNS,
    RANK,
    Column,
    column_asked_for,
    column_named,
    heading_key,
    is_category,
    round_in,
)
from league.files.numbers import read_count, read_total
from league.files.people import is_first_name
from league.files.rows import Row
from league.files.sheet_layout import is_entry

SAMPLE = 200
MISSED = frozenset(("", "-", "–", "—", "--", "/", "x", "X"))
YES = frozenset(("x", "ja", "j", "yes", "y", "1", "wahr", "true", "✓", "✔"))
NO = frozenset(("", "-", "–", "0", "nein", "n", "no", "false", "falsch"))


def is_name(cell: str) -> bool:
    is_worded = sum(map(str.isalpha, cell)) > 1 and cell.lower() not in YES | NO
    return is_worded and "@" not in cell and not is_entry(cell) and not read_date(cell)


def propose_columns(header: Row, rows: Sequence[Row], *, wants_results: bool) -> list[Column]:
    """Unless it `wants_results`, a lone “Summe” in a list of members is more likely their fee."""
    proposal = _Proposal(header, rows)
    proposal.by_headings()
    proposal.find_name()
    proposal.find_points(wants_results)
    return proposal.roles


class _Proposal:
    def __init__(self, header: Row, rows: Sequence[Row]) -> None:
        self.header, self.rows = header, rows[:SAMPLE]
        self.width = max(len(row.cells) for row in (header, *rows))
        self.roles = [Column.IGNORE] * self.width

    def entries(self, index: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(index)) not in MISSED]

    def mostly(self, index: int, test: Callable[[str], object]) -> bool:
        entries = self.entries(index)
        return 2 * sum(bool(test(cell)) for cell in entries) > len(entries)

    def has_numbers(self, index: int) -> bool:
        return self.mostly(index, lambda cell: read_total(cell) is not None)

    def has_marks(self, index: int) -> bool:
        return all(cell.lower() in YES | NO for cell in self.entries(index))

    def unused(self) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role is Column.IGNORE]

    def by_headings(self) -> None:
        for index, heading in enumerate(self.header.cells):
            role = column_named(heading) or Column.IGNORE
            if is_category(heading) and self.has_marks(index):
                role = Column.CATEGORY
            elif role is Column.POINTS and round_in(heading) and not self.has_numbers(index):
                # A round that is still to be played is empty, and one of a register has ticks.
                role = Column.IGNORE
            self.roles[index] = role
        for index in self.unused():
            role = column_asked_for(self.header.cell(index)) or Column.IGNORE
            if role not in self.roles and self.mostly(index, is_name):
                self.roles[index] = role

    def find_name(self) -> None:
        """A column of names often has no heading, and so has the second half of a name."""
        bare = [
            index for index in self.unused() if not self.header.cell(index) and self.mostly(index, is_name)
        ]
        if bare and not set(NAME_COLUMNS) & set(self.roles):
            self.roles[bare[0]] = Column.NAME
        if Column.NAME not in self.roles or {Column.FIRST_NAME, Column.LAST_NAME} & set(self.roles):
            return
        pair = [left := self.roles.index(Column.NAME), left + 1]
        if pair[1] in bare and all(self.mostly(index, lambda cell: " " not in cell) for index in pair):
            first = max(reversed(pair), key=lambda index: sum(map(is_first_name, self.entries(index))))
            if any(map(is_first_name, self.entries(first))):
                self.roles[left : left + 2] = [
                    Column.FIRST_NAME if one == first else Column.LAST_NAME for one in pair
                ]

    def find_points(self, wants_results: bool) -> None:
        numbers = [
            index for index in self.unused() if self.has_numbers(index) and not self._counts_rows(index)
        ]
        totals = [index for index, role in enumerate(self.roles) if role is Column.TOTAL]
        points = [index for index, role in enumerate(self.roles) if role is Column.POINTS]
        rounds = [index for index in points if round_in(self.header.cell(index))]
        if not totals and rounds and len(points) == len(rounds) + 1 and Column.TABLE not in self.roles:
            totals = [index for index in points if index not in rounds]
            self.roles[totals[0]], points = Column.TOTAL, rounds
        if not self.header.filled and len(numbers) == 1:
            self.roles[numbers[0]] = Column.POINTS
        if not totals or points:
            return
        # Whatever their headings, such as months or inns: the columns that make up the total are its rounds.
        parts = [index for index in numbers if index < totals[0]]
        if len(parts) > 1 and self._add_up(parts, totals[0]):
            for index in parts:
                self.roles[index] = Column.POINTS
            return
        has_rank = any(heading_key(heading) in RANK for heading in self.header.cells)
        is_result = wants_results or has_rank or Column.GAMES in self.roles
        for index in totals:
            self.roles[index] = Column.POINTS if is_result else Column.IGNORE

    def _counts_rows(self, index: int) -> bool:
        is_first = not self.header.cell(index) and not any(self.entries(left) for left in range(index))
        starts = [read_count(cell) for cell in self.entries(index)[:1]]
        return heading_key(self.header.cell(index)) in RANK | {"nr", "no"} or (is_first and starts == [1])

    def _add_up(self, parts: list[int], total: int) -> bool:
        sums = [
            (sum(read_total(row.cell(one)) or 0 for one in parts), read_total(row.cell(total)))
            for row in self.rows
        ]
        return 2 * sum(added == stated for added, stated in sums) > sum(
            stated is not None for _sum, stated in sums
        )
