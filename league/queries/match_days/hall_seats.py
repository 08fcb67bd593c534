"""Who sits where: for the wall, and for a table that has finished."""

from typing import NamedTuple

from league.basics.names import sort_key
from league.models import Player, Sheet
from league.queries.base.evening import RoundProgress
from league.queries.base.rounds import seatless_in


class Seat(NamedTuple):
    """`seat` counts from 1 here, as people do."""

    player: Player
    table: int
    seat: int


class Whereabouts(NamedTuple):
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


def seat_list(one: RoundProgress) -> list[Whereabouts]:
    """By name, with those who sit the round out: they look for their names too."""
    seated = [Whereabouts(seat.player, seat) for seat in seats_by_name(one)]
    out = [Whereabouts(player, None) for player in seatless_in(one.round).sitting_out]
    return sorted(seated + out, key=lambda line: sort_key(line.player.public_name))


def next_seats(sheet: Sheet, coming: RoundProgress) -> list[Whereabouts]:
    """Where this sheet's players sit in a later round."""
    seats = {seat.player: seat for seat in seats_by_name(coming)}
    players = [stint.player for stint in sheet.stints.select_related("player").defer("game_list")]
    return [Whereabouts(player, seats.get(player)) for player in players]
