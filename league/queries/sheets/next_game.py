"""Who plays a table's next game. The phone's copy is in `table/queue/starting.js`."""

from collections.abc import Sequence
from typing import NamedTuple

from league.models import Attendance, Stint
from league.queries.base.rounds import waiting_at
from league.queries.sheets.record import Record

Seated = Stint | Attendance


class Lineup(NamedTuple):
    """The players' ids, by seat."""

    players: Sequence[int]
    first_dealer: int = 0


def seated_for_next_game(record: Record) -> tuple[list[Seated], int]:
    """By seat, and which of them deals first."""
    sheet = record.sheet
    staying = [stint for stint in record.stints if stint.last_deal is None]
    joining = []
    if sheet.table and sheet.match_day:
        gone = set(sheet.match_day.attendances.filter(present=False).values_list("player", flat=True))
        staying = [stint for stint in staying if stint.player_id not in gone]
        joining = waiting_at(sheet.table)
    dealer = next((seat for seat, stint in enumerate(staying) if stint.seat > sheet.first_dealer), 0)
    return [*staying, *joining], dealer


def named_for_next_game(record: Record, players: Sequence[int]) -> list[Seated]:
    """Empty unless they are two or more who belong to this table: its link must bring in nobody else."""
    known: dict[int, Seated] = {}
    if table := record.sheet.table:
        placed = table.round.match_day.attendances.filter(player__in=table.placements.values("player"))
        known = {one.player_id: one for one in placed.select_related("player")}
    known |= {stint.player_id: stint for stint in record.stints}
    is_sound = len(players) == len(known.keys() & players) > 1
    return [known[player] for player in players] if is_sound else []
