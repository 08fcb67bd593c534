"""What the check-in looks up as people come and go."""

from django.db.models import Q

from league.models import MatchDay, Player


def present_ids(day: MatchDay) -> set[int]:
    return set(day.attendances.filter(present=True).values_list("player", flat=True))


def player_to_check_in(day: MatchDay, player_id: int) -> Player | None:
    """A guest only if they are on the day's list, or their fee is in its till."""
    known = Q(is_guest=False) | Q(attendances__match_day=day) | Q(fee_payments__match_day=day)
    return Player.objects.filter(known, pk=player_id).first()
