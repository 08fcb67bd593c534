"""A sheet laid out for reading: a column for each player, a row for each deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from league.models import Deal, Stint
from league.queries.base.visibility import days_of
from league.queries.results.standings import ledger_of
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.record import Record
from league.rules.hands import Hand, sits_out
from league.rules.ranking import unranked_last
from league.rules.replay import tally_of
from league.rules.sheet import DealResult, SeatResult

SUBTOTAL_EVERY = 10


@dataclass(slots=True)
class StintColumn:
    """`counted_games` are those that count in the season: a player's first ones."""

    stint: Stint
    counted_games: int
    counted_halves: int
    dropped: bool = False
    seat: SeatResult | None = None

    @property
    def name(self) -> str:
        return self.stint.player.public_name

    @property
    def hand_halves(self) -> int:
        return self.stint.halves - self.stint.bonus_halves

    @property
    def uncounted_games(self) -> int:
        return self.stint.games - self.counted_games


class SeatInDeal(NamedTuple):
    """One player in one deal. `after` is the seat after a deal for tokens, `total` the points so far."""

    column: StintColumn
    hand: Hand | None = None
    sat_out: bool = False
    dealt: bool = False
    knocked: bool = False
    bonus_halves: int = 0
    paid: bool = False
    after: SeatResult | None = None
    ignored: bool = False
    absent: bool = False
    uncounted: bool = False
    total: int = 0
    place: int | None = None

    @property
    def took_part(self) -> bool:
        return bool(self.hand or self.sat_out or self.paid or self.absent or self.ignored or self.place)


class DealAcross(NamedTuple):
    deal: Deal
    counted: bool
    cells: list[SeatInDeal]
    has_subtotal: bool


@dataclass
class SheetGrid:
    columns: list[StintColumn]
    rows: list[DealAcross] = field(default_factory=list)

    @property
    def by_place(self) -> list[StintColumn]:
        """In a running token game, those who are still in have no place and come first."""

        def order(column: StintColumn) -> float:
            is_still_in = column.seat is not None and column.stint.place is None
            return 0 if is_still_in else unranked_last(column.stint.place)

        return sorted(self.columns, key=order)

    @property
    def places_entry(self) -> Deal | None:
        """Where the game was entered as its places, and so has no deals to show."""
        return self.rows[0].deal if len(self.rows) == 1 and self.rows[0].deal.places else None

    @cached_property
    def marks(self) -> set[str]:
        """What the legend has to explain."""
        cells = [cell for row in self.rows for cell in row.cells]
        names = ("knocked", "paid", "sat_out", "ignored", "absent", "uncounted")
        found = {name: any(getattr(cell, name) for cell in cells) for name in names} | {
            "cards": any(cell.hand and cell.hand.cards for cell in cells),
            "void": not all(row.counted for row in self.rows),
            "unknown": any(row.deal.knocker_unknown for row in self.rows),
        }
        return {name for name, is_there in found.items() if is_there}


def grid_of(record: Record) -> SheetGrid:
    grid = SheetGrid(_columns(record))
    if record.sheet.totals_only:
        return grid
    tally = tally_of(record.setup)
    has_tokens = tally.options.has_tokens
    totals = [0] * len(grid.columns)
    for number, deal in enumerate(record.deals, start=1):
        tally.play(deal.entry)
        played = tally.deals[-1]
        seats = tally.result().seats if has_tokens else None
        cells = list(_cells(grid.columns, played, seats))
        for index, games in enumerate(() if has_tokens else tally.games):
            is_game = bool(games) and games[-1].deal == number
            totals[index] += games[-1].halves if is_game else 0
            uncounted = is_game and len(games) > grid.columns[index].counted_games
            cells[index] = cells[index]._replace(total=totals[index], uncounted=uncounted)
        has_subtotal = not has_tokens and number % SUBTOTAL_EVERY == 0 and number < len(record.deals)
        grid.rows.append(DealAcross(deal, played.counted, cells, has_subtotal))
    for seat in tally.result().seats if has_tokens else ():
        grid.columns[seat.stint].seat = seat
    return grid


def _columns(record: Record) -> list[StintColumn]:
    day = record.sheet.match_day
    table = record.sheet.table
    if day is None or record.sheet.voided or (table and table.round.is_play_off):
        return [StintColumn(stint, stint.games, stint.halves) for stint in record.stints]
    days = days_of(day.season, public=True, revealing=day).visible
    scores = {score.player: score for score in ledger_of(day.season, days).count()}
    columns = []
    for stint in record.stints:
        column = StintColumn(stint, 0, 0)
        if score := scores.get(stint.player_id):
            column.dropped = any(one.day == day.pk and one.dropped for one in score.days)
            if line := next((line for line in score.lines if line.stint == stint.pk), None):
                column.counted_games, column.counted_halves = line.games, line.halves
        columns.append(column)
    return columns


def _cells(
    columns: Sequence[StintColumn], deal: DealResult, seats: Sequence[SeatResult] | None
) -> Iterator[SeatInDeal]:
    seated = stints_by_seat([column.stint for column in columns], deal.number)
    texts = dict(enumerate(deal.entry.hands))
    for column in columns:
        seat = column.stint.seat
        if seated[seat] is not column.stint:
            yield SeatInDeal(column)
            continue
        knocked = seat == deal.entry.knocker
        yield SeatInDeal(
            column,
            hand=deal.hands[seat],
            sat_out=sits_out(texts.get(seat)),
            dealt=seat == deal.dealer and deal.entry.places is None,
            knocked=knocked,
            bonus_halves=deal.bonus_halves if knocked else 0,
            paid=seat in deal.paid,
            after=seats[seat] if seats else None,
            ignored=seat in deal.ignored,
            absent=seat in deal.absent,
            place=dict(enumerate(deal.entry.places or ())).get(seat),
        )
