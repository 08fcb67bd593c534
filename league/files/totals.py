"""Past results as totals: games and points for each player."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.files.dates import dates_in, no_date, read_date
from league.files.list_columns import Column, round_in
from league.files.list_people import listed_twice, people_in, person_problems, taken_once
from league.files.list_proposal import MISSED, NO
from league.files.lists import Listing, doubled, require_layout
from league.files.numbers import read_count, read_total
from league.files.people import Person
from league.files.problems import BadFile, in_row
from league.files.rows import Row
from league.rules.halves import as_text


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


class _Result(NamedTuple):
    """A column of points, with those that say more about it. Its heading may give a `date` or `round`."""

    points: int
    games: int | None
    table: int | None
    date: datetime.date | None
    round: str


def read_totals(listing: Listing) -> dict[Sitting, list[TotalLine]]:
    """In order of play: by date and round where the file has them, else as they stand."""
    require_layout(listing)
    results = _results(listing)
    sittings: dict[Sitting, dict[str, TotalLine]] = {}
    problems: list[str] = []
    for row, person in people_in(listing, lambda row: listing.cell(row, Column.DATE)):
        try:
            if faults := list(person_problems(row, person)):
                raise BadFile(*faults)
            lines = list(_lines(listing, row, person, results))
            for sitting, line in lines:
                _put(listing, sittings.setdefault(sitting, {}), row, line)
        except BadFile as error:
            problems += error.problems
            listing.faulty_rows.add(row.number)
            continue
        if not lines and Column.DEAL not in listing.columns:
            listing.remarks[row.number] = _("No result; passed over.")
    if problems:
        raise BadFile(*problems)
    if not sittings:
        raise BadFile(_("The list holds no results."))
    in_order = sorted(sittings, key=lambda one: read_count(one.table) or 0) if results[1:] else list(sittings)
    in_order.sort(key=lambda one: (one.date or datetime.date.max, read_count(one.round) or 0))
    return {sitting: list(sittings[sitting].values()) for sitting in in_order}


def points_by_name(listing: Listing) -> dict[str, int]:
    """A rough sum that never fails, by which worksheets are compared."""
    sums: dict[str, int] = {}
    for row, person in people_in(listing):
        cells = (read_total(row.cell(index)) or 0 for index in listing.columns[Column.POINTS])
        sums[person.key] = sums.get(person.key, 0) + sum(cells)
    return sums


def _results(listing: Listing) -> list[_Result]:
    if not listing.has_results:
        raise BadFile(_("No column was taken for the points. Choose it with --column points=HEADING."))
    if listing.needs_games and not listing.choices.games:
        raise BadFile(
            _(
                "The list does not say how many games are behind each number. "
                "Enter that in the preview, or give it with --games."
            )
        )
    points = listing.columns[Column.POINTS]
    headings = [listing.header.cell(index) for index in points]
    games, tables = (_beside(listing, role) for role in (Column.GAMES, Column.TABLE))
    dates = [read_date(heading) or min(dates_in(heading), default=None) for heading in headings]
    rounds = [round_in(heading) if len(points) > 1 else "" for heading in headings]
    if len(points) > 1 and not (all(dates) and len(set(dates)) == len(dates)):
        is_numbered = all(map(str.isdecimal, rounds)) and len(set(rounds)) == len(rounds)
        rounds = rounds if is_numbered else [str(number) for number in range(1, len(points) + 1)]
    elif all(dates):
        rounds = [""] * len(points)
    return list(map(_Result, points, games, tables, dates, rounds))


def _beside(listing: Listing, role: Column) -> list[int | None]:
    """For each column of points: its own column of that role, or the only one."""
    points, found = listing.columns[Column.POINTS], listing.columns.get(role, [])
    if len(found) in (0, 1, len(points)):
        return list(found) if len(found) > 1 else [next(iter(found), None)] * len(points)
    by_round = {round_in(listing.header.cell(index)): index for index in found}
    own = [by_round.get(round_in(listing.header.cell(index))) for index in points]
    if None in own or len(by_round) < len(found):
        raise BadFile(doubled(listing, found))
    return own


def _lines(
    listing: Listing, row: Row, person: Person, results: list[_Result]
) -> Iterator[tuple[Sitting, TotalLine]]:
    def says_games(result: _Result) -> bool:
        is_own = len(results) == 1 or len(listing.columns.get(Column.GAMES, ())) > 1
        return is_own and row.cell(result.games) not in MISSED

    played = {
        result: _points(row, person, result.points)
        for result in results
        if row.cell(result.points) not in MISSED or says_games(result)
    }
    _check_total(listing, row, person, sum(played.values()))
    ranked = listing.cell(row, Column.UNRANKED).lower() in NO
    for result, halves in played.items():
        if result.games is None and not halves and (Column.DEAL in listing.columns or listing.zero_is_missed):
            continue
        shares = 1 if says_games(result) else len(played)
        games = _games(listing, row, person, result.games, shares)
        yield _sitting(listing, row, result), TotalLine(row.number, person, games, halves, ranked)


def _points(row: Row, person: Person, column: int) -> int:
    if (halves := read_total(row.cell(column))) is not None:
        return halves
    sentence = _("“%(text)s” is no number of points. Enter whole or half points, such as 781,5.")
    raise BadFile(in_row(row.number, sentence % {"text": row.cell(column)[:40]}, person.name))


def _games(listing: Listing, row: Row, person: Person, column: int | None, shares: int) -> int:
    """One column of games beside several of points holds those of all `shares` together."""
    if column is None:
        return 1 if Column.DEAL in listing.columns else listing.choices.games or 0
    if (games := read_count(row.cell(column))) is None:
        sentence = _("“%(text)s” is no number of games. Enter a whole number.")
    elif games % shares:
        sentence = _(
            "%(text)s games cannot be spread evenly over the rounds. Take only the total for the points."
        )
    else:
        return games // shares
    raise BadFile(in_row(row.number, sentence % {"text": row.cell(column)[:40]}, person.name))


def _check_total(listing: Listing, row: Row, person: Person, halves: int) -> None:
    stated = listing.cell(row, Column.TOTAL)
    if stated not in MISSED and read_total(stated) != halves:
        sentence = _(
            "The total says “%(text)s”, but the points make %(points)s. "
            "Mend the file, or do not use the column “%(heading)s”."
        )
        heading = listing.title_of(listing.columns[Column.TOTAL][0])
        facts = {"text": stated[:40], "points": as_text(halves), "heading": heading}
        raise BadFile(in_row(row.number, sentence % facts, person.name))


def _sitting(listing: Listing, row: Row, result: _Result) -> Sitting:
    text = listing.cell(row, Column.DATE)
    date = result.date or read_date(text)
    if Column.DATE in listing.columns and date is None:
        raise BadFile(in_row(row.number, no_date(text)))
    round_, table = result.round or listing.cell(row, Column.ROUND), row.cell(result.table)
    return Sitting(date, str(read_count(round_) or round_), str(read_count(table) or table))


def _put(listing: Listing, lines: dict[str, TotalLine], row: Row, line: TotalLine) -> None:
    key = line.person.key
    first = lines.setdefault(key, line)
    if first is line:
        return
    if Column.DEAL in listing.columns:
        lines[key] = first._replace(games=first.games + line.games, halves=first.halves + line.halves)
    elif first[2:] == line[2:] and listing.sections[first.row] != listing.sections[line.row]:
        # A ranking of the women below that of everyone.
        lines[key] = first._replace(person=first.person.joined_with(line.person))
        listing.remarks[row.number] = taken_once(first.row)
    else:
        raise BadFile(listed_twice(row, line.person, first.row))
