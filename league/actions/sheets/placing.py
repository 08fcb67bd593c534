"""Gives a sheet its place in a season's order of play. Parts of actions, run inside their `writing`."""

from collections.abc import Sequence
from datetime import date

from django.db.models import Max

from league.actions.players.adding import enrol
from league.models import MatchDay, Placement, Player, Round, Season, Table


def match_day_on(season: Season, day: date) -> MatchDay:
    return season.match_days.filter(date=day).last() or MatchDay.objects.create(season=season, date=day)


def free_table(day: MatchDay, players: Sequence[Player]) -> Table:
    """A new table for players who sat down by themselves, after all that they have played that day."""
    latest = day.rounds.last()
    if (
        latest is None
        or latest.closed
        or latest.seating != Round.Seating.FREE
        or latest.placements.filter(player__in=players).exists()
    ):
        latest = Round.objects.create(match_day=day, number=latest.number + 1 if latest else 1)
    highest = latest.tables.aggregate(highest=Max("number", default=0))["highest"]
    return Table.objects.create(round=latest, number=highest + 1)


def place_at(table: Table, players: Sequence[Player]) -> None:
    """The caller has made sure that none of them sits at another table of the round."""
    placed = set(table.placements.values_list("player", flat=True))
    Placement.objects.bulk_create(
        Placement(round=table.round, table=table, player=player)
        for player in players
        if player.pk not in placed
    )
    enrol(table.round.match_day.season, players)
