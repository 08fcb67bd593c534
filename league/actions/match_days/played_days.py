"""Stores a whole match day of one round that has already been played."""

import datetime
from collections.abc import Collection, Sequence
from typing import NamedTuple

from league.actions.match_days.days import add_match_day
from league.actions.sheets.starting import open_sheet, require_head_count
from league.actions.writing import Actor, writing
from league.models import Attendance, MatchDay, Player, Round, Season, Sheet, Table
from league.rules.options import Options
from league.rules.sheet import Entry


class PlayedTable(NamedTuple):
    players: Sequence[Player]
    entries: Sequence[Entry]


def add_played_day(
    *,
    season: Season,
    date: datetime.date,
    venue: str,
    options: Options,
    tables: Sequence[PlayedTable],
    unranked: Collection[int] = (),
    by: Actor,
) -> MatchDay:
    with writing(by) as write:
        day = add_match_day(
            season=season, date=date, venue=venue, round_count=1, deals_per_round=options.deals, by=by
        )
        Attendance.objects.bulk_create(
            Attendance(match_day=day, player=player, ranked=player.pk not in unranked)
            for table in tables
            for player in table.players
        )
        only_round = Round.objects.create(
            match_day=day, number=1, ordinal=1, seating=Round.Seating.DRAWN, closed=True
        )
        for number, (players, entries) in enumerate(tables, start=1):
            require_head_count(len(players), options)
            table = Table.objects.create(round=only_round, number=number)
            sheet = Sheet(preset=season.preset, table=table, locked=True)
            open_sheet(write, sheet, options, players, unranked=unranked, entries=entries)
        return day
