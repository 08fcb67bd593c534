"""Past results as totals: games and points for each player."""

import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.files.dates import no_date, read_date
from league.files.list_columns import Column, columns_of
from league.files.lists import Listing, doubled, listed_twice, person_in, person_problems
from league.files.numbers import read_count, read_total
from league.files.people import Person
from league.files.problems import BadFile, in_row
from league.files.rows import Row


class TotalLine(NamedTuple):
    row: int
    person: Person
    games: int
    halves: int
    ranked: bool


class Sitting(NamedTuple):
    """The lines that share a date, round and table become one sheet."""

    date: datetime.date | None
    round: str
    table: str


def has_totals(header: Row) -> bool:
    """In a list of members, a mere “Summe” is more likely their fee."""
    columns = columns_of(header)
    return Column.POINTS in columns or (Column.TOTAL in columns and Column.GAMES in columns)


def read_totals(listing: Listing) -> dict[Sitting, list[TotalLine]]:
    """In order of play: by date and round where the file has them, else as they stand."""
    points_column = _points_column(listing)
    sittings: dict[Sitting, dict[str, TotalLine]] = {}
    problems: list[str] = []
    for row in listing.rows:
        person = person_in(listing, row)
        problems += person_problems(row, person)
        if not (listing.cell(row, Column.GAMES) + row.cell(points_column)).strip("-–"):
            listing.notes.append(in_row(row.number, _("No result; passed over."), person.full_name))
            continue
        try:
            line, sitting = _line(listing, row, person, points_column), _sitting(listing, row)
        except BadFile as error:
            problems += error.problems
            continue
        first = sittings.setdefault(sitting, {}).setdefault(person.key, line)
        if first is not line:
            problems.append(listed_twice(row, person, first.row))
    if problems:
        raise BadFile(*problems)
    if not sittings:
        raise BadFile(_("The list holds no results."))
    in_order = sorted(sittings, key=lambda one: (one.date or datetime.date.max, read_count(one.round) or 0))
    return {sitting: list(sittings[sitting].values()) for sitting in in_order}


def _points_column(listing: Listing) -> int:
    header, columns = listing.header, listing.columns
    points = columns.get(Column.POINTS, []) + columns.get(Column.TOTAL, [])
    if not points or Column.GAMES not in columns:
        raise BadFile(in_row(header.number, _("Totals need the columns “Name”, “Games” and “Points”.")))
    for indexes in (points, columns[Column.GAMES]):
        if len(indexes) > 1:
            raise BadFile(doubled(header, indexes))
    return points[0]


def _line(listing: Listing, row: Row, person: Person, points_column: int) -> TotalLine:
    games, halves = read_count(listing.cell(row, Column.GAMES)), read_total(row.cell(points_column))
    if games is None:
        sentence = _("“%(text)s” is no number of games. Enter a whole number.")
        raise BadFile(
            in_row(row.number, sentence % {"text": listing.cell(row, Column.GAMES)[:40]}, person.name)
        )
    if halves is None:
        sentence = _("“%(text)s” is no number of points. Enter whole or half points, such as 781,5.")
        raise BadFile(in_row(row.number, sentence % {"text": row.cell(points_column)[:40]}, person.name))
    ranked = listing.cell(row, Column.UNRANKED).lower() in ("", "-", "0", "nein", "no", "false", "falsch")
    return TotalLine(row.number, person, games, halves, ranked)


def _sitting(listing: Listing, row: Row) -> Sitting:
    text = listing.cell(row, Column.DATE)
    date = read_date(text)
    if Column.DATE in listing.columns and date is None:
        raise BadFile(in_row(row.number, no_date(text)))
    round_, table = (listing.cell(row, column) for column in (Column.ROUND, Column.TABLE))
    return Sitting(date, str(read_count(round_) or round_), str(read_count(table) or table))
