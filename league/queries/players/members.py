"""The league's players with their clubs and categories, as an organiser looks them up."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from league.basics.dates import evening_date
from league.basics.names import matches, sort_key
from league.models import Category, Membership, Player, Season
from league.queries.players.roster import Roster

# Each player, with what holds the club and categories to show.
PlayerListing = list[tuple[Player, Player | Membership]]


def listed_players(seasons: QuerySet[Season] | None) -> PlayerListing:
    """All of them, or those of `seasons` and those who are in no season yet."""
    players = Player.objects.members().filter(anonymised=False)
    if seasons is not None:
        players = players.filter(Q(memberships__season__in=seasons) | Q(memberships=None)).distinct()
    return [(one, one) for one in players.select_related("club").prefetch_related("categories")]


def season_members(season: Season) -> PlayerListing:
    memberships = season.memberships.filter(player__is_guest=False).select_related("player", "club")
    return [(one.player, one) for one in memberships.prefetch_related("categories")]


def searched(rows: PlayerListing, query: str) -> PlayerListing:
    """By name, also as it sounds or was once spelled, and by club."""
    by_name = set(Roster().search(query)) if query.strip() else set()
    found = [row for row in rows if row[0] in by_name or matches(query, f"{row[0]} {row[1].club or ''}")]
    return sorted(found, key=lambda row: sort_key(row[0].full_name))


def memberships_of(player: Player, seasons: QuerySet[Season]) -> list[Membership]:
    held = player.memberships.filter(season__in=seasons).select_related("season", "club")
    return list(held.prefetch_related("categories").order_by("-season__starts_on"))


def running_seasons(player: Player, memberships: Sequence[Membership], *, newest: Season | None) -> list[int]:
    """Without those in which the player was set apart. A past season need not be closed yet."""
    categories = set(player.categories.all())
    return [
        one.season_id
        for one in memberships
        if (one.club, set(one.categories.all())) == (player.club, categories)
        and (one.season == newest or one.season.match_days.filter(date__gte=evening_date()).exists())
    ]


def categories_by_name() -> list[Category]:
    return sorted(Category.objects.all(), key=lambda category: sort_key(category.name))
