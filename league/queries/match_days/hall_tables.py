"""The tables as the wall shows them. Who is still in is a result, and is held back with the others."""

from typing import NamedTuple

from league.models import MatchDay
from league.queries.base.evening import Evening, RoundProgress, TableProgress
from league.queries.base.visibility import shown_name, shows_results
from league.queries.sheets.record import record_of
from league.rules.sheet import SeatResult


class Tile(NamedTuple):
    """`names` are of those still in the token game, or of its winners."""

    table: TableProgress
    names: list[str]


class Finalist(NamedTuple):
    """`halves` are of all the table's games. `seat` has the tokens, while a token game is played."""

    name: str
    seat: SeatResult | None
    place: int | None
    halves: int


def tiles_of(day: MatchDay, one: RoundProgress) -> list[Tile]:
    shown = shows_results(day, public=True)
    return [Tile(table, _still_in(table) if shown else []) for table in one.tables]


def _still_in(table: TableProgress) -> list[str]:
    sheet = table.sheet
    if sheet.voided or sheet.totals_only or not sheet.rules.has_tokens or (table.game_count and table.done):
        return []
    return [shown_name(one.player, public=True) for one in table.seated if one.place in (None, 1)]


def final_table(evening: Evening) -> TableProgress | None:
    """The one table that the hall is watching: a play-off while it lasts, or a tournament's final."""
    if not shows_results(evening.day, public=True):
        return None
    watched = [one for one in evening.play_offs if not (one.done or one.round.closed)]
    stage, current = evening.stage, evening.current
    if not watched and current and stage and stage.number > 1:
        watched = [current]
    tables = [table for one in watched for table in one.tables if not table.sheet.voided]
    return tables[0] if len(tables) == 1 else None


def finalists(table: TableProgress) -> list[Finalist]:
    """By seat, and once the table is done by their points."""
    sheet, record = table.sheet, record_of(table.sheet)
    games = [table.parent.stints_by_sheet[one.pk] for one in table.sheets if not one.voided]
    has_tokens = sheet.rules.has_tokens and not sheet.finished
    seats = record.result().seats if has_tokens else ()
    found = [
        Finalist(
            shown_name(stint.player, public=True),
            seats[seat] if has_tokens else None,
            stint.place if sheet.rules.has_tokens and not table.done else None,
            sum(one.halves for game in games for one in game if one.player_id == stint.player_id),
        )
        for seat, stint in {stint.seat: stint for stint in record.stints}.items()
    ]
    return sorted(found, key=lambda one: -one.halves) if table.done else found
