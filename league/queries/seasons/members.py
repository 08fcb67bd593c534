"""Who belongs to a season."""

from league.models import Membership, Player, Season


def membership_of(player: Player, season: Season) -> Membership | None:
    return season.memberships.select_related("club").filter(player=player).first()


def member_count(season: Season) -> int:
    return season.memberships.filter(player__is_guest=False).count()
