"""The objections to a sheet's deals. Only organisers may be shown their notes."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from league.models import Deal, Objection, Sheet


@dataclass
class SheetObjections:
    all: list[Objection]

    @property
    def unanswered(self) -> list[Objection]:
        return [objection for objection in self.all if not objection.answered_at]

    @cached_property
    def disputed(self) -> set[int]:
        """The ids of the deals whose objection has no answer yet."""
        return {objection.deal_id for objection in self.unanswered}


def objections_to(sheet: Sheet) -> SheetObjections:
    return SheetObjections(list(Objection.objects.filter(deal__sheet=sheet).select_related("deal")))


def deals_with_a_page_for_objections() -> QuerySet[Deal]:
    """An undone deal keeps its page only for the answer to an objection."""
    shown = ~Q(status=Deal.Status.UNDONE) | Q(pk__in=Objection.objects.values("deal"))
    return Deal.objects.filter(shown).select_related("sheet__table__round__match_day__season")
