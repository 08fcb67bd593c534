"""What the check-in looks up as people come and go."""

from django.db.models import QuerySet

from league.models import MatchDay, Player, Stint


def present_ids(day: MatchDay) -> set[int]:
    return set(day.attendances.filter(present=True).values_list("player", flat=True))


def open_stints(day: MatchDay, player: Player) -> QuerySet[Stint]:
    """The seats that the player still holds on sheets that go on."""
    held = player.stints.filter(sheet__table__round__match_day=day, last_deal=None)
    return held.filter(sheet__finished=False, sheet__locked=False, sheet__voided=False)
