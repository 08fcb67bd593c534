"""The only names in the log: what a renaming changed. The public never sees them; anonymising erases them."""

from collections.abc import Collection

from django.db.models import QuerySet

from league.basics.change_kinds import ChangeKind
from league.models import Change, Player


def renamings_of(players: Collection[Player]) -> QuerySet[Change]:
    return Change.objects.filter(action=ChangeKind.RENAME_PLAYER, player__in=players)


def former_names(players: Collection[Player]) -> list[tuple[int, str]]:
    """By the player's id, each with its addition and without. Release 0.1.0 logged none."""
    logged = renamings_of(players).values_list("player", "before__name")
    return [(pk, name) for pk, full in logged if full for name in {full, full.partition(" (")[0]}]


def account_renamings() -> QuerySet[Change]:
    return Change.objects.filter(action=ChangeKind.CHANGE_ACCOUNT, before__has_key="username")
