"""Puts a match day's players and the organiser's wishes to `league.draw`. Part of the actions that draw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from django.utils.translation import gettext as _

from league.basics.refusals import Refused
from league.draw import FixedTablesError, Room, draw_round, seat_by_standing
from league.draw.sizes import USUAL_SIZE
from league.models import Attendance, MatchDay, Stage
from league.queries.base.rounds import clubs_on, odd_rooms, present_on, room_of, seatings_of, table_numbers
from league.queries.results.standings import day_standings, season_standings
from league.rules.ranking import unranked_last

SEEDS = 1_000_000


@dataclass(frozen=True)
class Wishes:
    """What the organiser asks of a draw.

    `fillers` are names to check in first, and `odd_table` allows tables one seat beyond the rules.
    """

    seed: int | None = None
    by_standing: Literal["", "day", "season"] = ""
    sitting_out: Collection[int] = ()
    fillers: Sequence[str] = ()
    odd_table: Literal["", "smaller", "larger"] = ""
    table_size: int = USUAL_SIZE

    def room(self, day: MatchDay, stage: Stage | None = None) -> Room:
        if stage:
            return room_of(day, stage)
        room = replace(room_of(day), aim=self.table_size)
        return odd_rooms(day, room).get(self.odd_table, room)


def seating_for(
    day: MatchDay, wishes: Wishes, stage: Stage | None = None, among: Collection[int] | None = None
) -> dict[int, list[Attendance]]:
    """By table number. A later stage is drawn only `among` its players."""
    playing = [one for one in present_on(day) if one.player_id not in wishes.sitting_out]
    playing = [one for one in playing if among is None or one.player_id in among]
    room, seed = wishes.room(day, stage), wishes.seed or 0
    sizes = room.sizes(len(playing))
    if not sizes:
        raise Refused(no_split_sentence(len(playing), room))
    numbers = _table_numbers(len(sizes), {one.fixed_table for one in playing if one.fixed_table})
    fixed = {one.player_id: numbers.index(one.fixed_table) for one in playing if one.fixed_table}
    attendance = {one.player_id: one for one in playing}
    keepers = {one.player_id for one in playing if one.keeps_score}
    try:
        if wishes.by_standing:
            best_first = _best_first(day, playing, wishes.by_standing, seed)
            tables = seat_by_standing(best_first, room=room, scorekeepers=keepers, fixed=fixed)
        else:
            earlier, clubs = seatings_of(day), clubs_on(day)
            tables = draw_round(
                attendance, earlier, seed=seed, room=room, clubs=clubs, scorekeepers=keepers, fixed=fixed
            )
    except FixedTablesError:
        raise Refused(
            _("More players are fixed to a table than it has seats. Change that at check-in.")
        ) from None
    return {
        number: [attendance[player] for player in table]
        for number, table in zip(numbers, tables, strict=True)
    }


def no_split_sentence(heads: int, room: Room) -> str:
    facts = {"count": heads, "fewest": room.smallest, "most": room.largest, "tables": room.table_count}
    if room.fillers_needed(heads) is None:
        return (
            _("%(count)s players are too many for the venue (tables: %(tables)s, seats at each: %(most)s).")
            % facts
        )
    if room.smallest == room.largest:
        return _("%(count)s players do not split into tables of %(most)s.") % facts
    return _("%(count)s players do not split into tables of %(fewest)s to %(most)s.") % facts


def _table_numbers(needed: int, fixed: set[int]) -> list[int]:
    if len(fixed) > needed:
        wrong = _("Players are fixed to %(fixed)s different tables, but the round has only %(needed)s.")
        raise Refused(wrong % {"fixed": len(fixed), "needed": needed})
    return table_numbers(needed, fixed)


def _best_first(day: MatchDay, playing: Sequence[Attendance], of: str, seed: int) -> list[int]:
    """The lot decides among equals. Those without a rank come last, and fillers after them."""
    standings = (
        day_standings(day, public=False) if of == "day" else season_standings(day.season, public=False)
    )
    rank = {standing.score.player: standing.score.rank for standing in standings}
    shuffled = Random(seed).sample(playing, len(playing))
    shuffled.sort(key=lambda one: (not one.ranked, unranked_last(rank.get(one.player_id))))
    return [one.player_id for one in shuffled]
