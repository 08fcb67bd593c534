"""Gives a sheet its place in a season's order of play. Parts of actions, run inside their `writing`."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import Max, QuerySet

from league.actions.players.adding import enrol
from league.models import MatchDay, Placement, Player, Round, Season, Stage, Table
from league.queries.base.evening import evening_of
from league.queries.base.rounds import drawn_rounds, highest_drawn_table


def match_day_on(season: Season, day: date) -> MatchDay:
    return season.match_days.filter(date=day).last() or MatchDay.objects.create(season=season, date=day)


def free_table(day: MatchDay, players: Sequence[Player], stage: Stage | None = None) -> Table:
    """A new table for players who sat down by themselves, after all that they have played that day.

    It comes before the rounds that are only drawn so far, and takes no number of a drawn table.
    """
    latest = _played_rounds(day).last()
    if (
        latest is None
        or latest.closed
        or latest.is_drawn
        or latest.is_play_off
        or latest.stage_id != (stage.pk if stage else None)
        or latest.placements.filter(player__in=players).exists()
    ):
        latest = insert_round(day, latest.number + 1 if latest else 1, stage=stage)
    highest = latest.tables.aggregate(highest=Max("number", default=0))["highest"]
    return Table.objects.create(round=latest, number=max(highest, highest_drawn_table(day)) + 1)


def play_off_round(day: MatchDay, settles: str, stage: Stage | None = None) -> Round:
    """A round of its own for a play-off or a lot, after all that has been played."""
    latest = _played_rounds(day).last()
    return insert_round(day, latest.number + 1 if latest else 1, settles=settles, stage=stage)


def play_off_table(day: MatchDay, settles: str, stage: Stage | None = None) -> Table:
    """Its number is no other table's, so that no table card or slip can be taken for its own."""
    highest = Table.objects.filter(round__match_day=day).aggregate(highest=Max("number", default=0))[
        "highest"
    ]
    return Table.objects.create(round=play_off_round(day, settles, stage), number=highest + 1)


def table_to_play_on(table: Table, players: Sequence[Player]) -> Table:
    """Their own table, unless one of them has played elsewhere since: order of play must stay true."""
    if table.round.is_drawn:
        return table
    day = table.round.match_day
    since = _played_rounds(day).filter(number__gt=table.round.number, placements__player__in=players)
    return free_table(day, players) if since.exists() else table


def name_rounds(day: MatchDay) -> None:
    """After a round has come or gone. Beside a draw, free seating is a side game and is not counted."""
    counted = list(drawn_rounds(day) or day.rounds.filter(settles=""))
    day.rounds.exclude(pk__in=[round_.pk for round_ in counted]).update(ordinal=None)
    for ordinal, round_ in enumerate(counted, start=1):
        if round_.ordinal != ordinal:
            day.rounds.filter(pk=round_.pk).update(ordinal=ordinal)


def _played_rounds(day: MatchDay) -> QuerySet[Round]:
    ahead = evening_of(day).ahead if drawn_rounds(day).exists() else []
    return day.rounds.exclude(pk__in=[one.round.pk for one in ahead])


def insert_round(day: MatchDay, number: int, **fields: Any) -> Round:
    # One by one from the end, because `number + 1` for all trips the unique constraint.
    for later in day.rounds.filter(number__gte=number).reverse():
        day.rounds.filter(pk=later.pk).update(number=later.number + 1)
    Round.objects.create(match_day=day, number=number, **fields)
    name_rounds(day)
    return day.rounds.get(number=number)


def place_at(table: Table, players: Sequence[Player]) -> None:
    """The caller has made sure that none of them sits at another table of the round."""
    placed = set(table.placements.values_list("player", flat=True))
    Placement.objects.bulk_create(
        Placement(round=table.round, table=table, player=player)
        for player in players
        if player.pk not in placed
    )
    enrol(table.round.match_day.season, players)
