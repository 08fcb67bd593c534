"""What has to be known before two entries of one player are merged."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from league.models import Change, Club, Player, Season
from league.queries.results.log import MERGES, for_display
from league.queries.results.log_details import ids_under


class ClubClash(NamedTuple):
    """A season in which the two entries play for different clubs."""

    season: Season
    clubs: tuple[Club, Club]


def club_clashes(one: Player, other: Player) -> list[ClubClash]:
    clubs = {row.season_id: row.club for row in other.memberships.select_related("club")}
    return [
        ClubClash(row.season, (row.club, club))
        for row in one.memberships.select_related("season", "club").order_by("season")
        if row.club and (club := clubs.get(row.season_id)) and club != row.club
    ]


def seasons_played_by(players: Collection[Player]) -> list[Season]:
    return list(Season.objects.filter(memberships__player__in=players).distinct())


def changes_about(players: Collection[Player]) -> QuerySet[Change]:
    """A merge is logged under the duplicate, and is about the kept player too."""
    ids = [player.pk for player in players]
    as_kept = Q(action__in=MERGES) & (Q(after__player__in=ids) | Q(before__player__in=ids))
    return for_display(Change.objects.filter(Q(player__in=ids) | as_kept))


def merges_of(player: Player) -> QuerySet[Change]:
    return changes_about([player]).filter(action__in=MERGES)


def players_of(merge: Change) -> list[Player]:
    """The kept player comes first while the two are merged."""
    players = Player.objects.filter(pk__in=ids_under(["player"], [merge.before, merge.after]))
    return sorted(players, key=lambda player: player.merged_into_id is not None)
