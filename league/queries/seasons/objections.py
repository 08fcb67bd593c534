from collections.abc import Iterable

from django.db.models import QuerySet

from league.models import Objection, Season


def unanswered_objections(seasons: Iterable[Season]) -> QuerySet[Objection]:
    """Also those to a deal or sheet that has been voided since: whoever objected still waits."""
    waiting = Objection.objects.filter(
        answered_at=None, deal__sheet__table__round__match_day__season__in=seasons
    )
    return waiting.select_related("deal__sheet__table__round__match_day")
