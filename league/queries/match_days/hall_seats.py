"""Who sits where: for the wall, for a table card, and for a table that has finished."""

from typing import NamedTuple

from league.basics.names import sort_key
from league.models import Player, Round, Sheet, Stint, TableCard
from league.queries.base.evening import RoundProgress, TableProgress, day_progress


class Seat(NamedTuple):
    """`seat` counts from 1 here, as people do."""

    player: Player
    table: int
    seat: int


class NextSeat(NamedTuple):
    player: Player
    seat: Seat | None


def seats_by_name(one: RoundProgress) -> list[Seat]:
    seats = [
        Seat(stint.player, table.number, stint.seat + 1)
        for table in one.tables
        if not table.sheet.voided
        for stint in table.seated
    ]
    return sorted(seats, key=lambda seat: sort_key(seat.player.public_name))


def tables_for_card(card: TableCard) -> list[TableProgress]:
    """Newest first. An earlier round is among them only while its sheet at this table still takes deals."""
    latest = card.match_day.rounds.last()
    return [
        table
        for one in reversed(day_progress(card.match_day, table=card.number))
        for table in one.tables
        if not table.sheet.voided
        and (one.round == latest or not (table.sheet.locked or table.sheet.finished))
    ]


def next_seats(sheet: Sheet, after: Round) -> tuple[Round | None, list[NextSeat]]:
    """The next round that has been drawn, and where this sheet's players sit in it."""
    drawn = after.match_day.rounds.filter(number__gt=after.number).exclude(seating=Round.Seating.FREE).first()
    if drawn is None:
        return None, []
    players = [stint.player for stint in sheet.stints.select_related("player").defer("game_list")]
    later = Stint.objects.filter(
        sheet__table__round=drawn, sheet__voided=False, player__in=players, last_deal=None
    )
    places = {
        player: (table, seat + 1)
        for player, table, seat in later.order_by("sheet__position").values_list(
            "player", "sheet__table__number", "seat"
        )
    }
    return drawn, [NextSeat(one, Seat(one, *places[one.pk]) if one.pk in places else None) for one in players]
