"""The check-in list of a match day."""

from dataclasses import dataclass

from django.db.models import Q, Sum

from league.basics.names import sort_key
from league.models import Attendance, Club, MatchDay, Stint
from league.queries.base.evening import evening_of
from league.queries.base.rounds import clubs_on
from league.queries.match_days.loose_ends import ranked_otherwise, still_seated


@dataclass(slots=True)
class Attendee:
    """`games_left` is set only if some of today's games would not count. `table` is this round's."""

    attendance: Attendance
    club: str
    games_left: int | None
    table: int | None
    still_seated: list[Stint]
    ranked_otherwise: list[Stint]


def attendees_of(day: MatchDay) -> list[Attendee]:
    """By name, those who have gone home last."""
    clubs, club_names = clubs_on(day), dict(Club.objects.values_list("pk", "name"))
    left, playing = games_left(day), evening_of(day).in_play
    tables = dict(playing.placements.values_list("player", "table__number")) if playing else {}
    seats, differing = still_seated(day), ranked_otherwise(day)
    attendees = [
        Attendee(
            one,
            club_names.get(clubs.get(one.player_id) or 0, ""),
            left.get(one.player_id) if one.ranked else None,
            tables.get(one.player_id),
            [stint for stint in seats if stint.player_id == one.player_id],
            [stint for stint in differing if stint.player_id == one.player_id],
        )
        for one in day.attendances.select_related("player")
    ]
    return sorted(
        attendees, key=lambda one: (not one.attendance.present, sort_key(one.attendance.player.full_name))
    )


def head_count(day: MatchDay) -> int:
    return day.attendances.filter(present=True).count()


def planned_games(day: MatchDay) -> int:
    """A round of token games has at least one."""
    return day.round_count * (1 if day.season.rules.has_tokens else day.deals_per_round)


def games_left(day: MatchDay) -> dict[int, int]:
    """How many games still count for each player who has played before, if fewer than are planned today."""
    season = day.season
    if season.scheme.per_day or season.scheme.limit is None:
        return {}
    earlier = season.match_days.filter(Q(date__lt=day.date) | Q(date=day.date, position__lt=day.position))
    stints = Stint.objects.filter(
        sheet__table__round__match_day__in=earlier, ranked=True, sheet__voided=False
    )
    played = stints.order_by().values_list("player").annotate(Sum("games"))
    room = {player: max(season.game_limit - games, 0) for player, games in played if games}
    planned = planned_games(day)
    return {player: games for player, games in room.items() if games < planned}
