"""A match day's pot and its prize list. Who has paid is for organisers only."""

from django.db.models import Sum

from league.basics.names import sort_key
from league.models import MatchDay, Prize
from league.rules.prizes import PrizePlan


def paid_by_player(day: MatchDay) -> dict[int, int]:
    return dict(day.fee_payments.order_by().values_list("player").annotate(Sum("cents")))


def pot_of(day: MatchDay) -> int:
    return sum(paid_by_player(day).values()) + day.club_cents


def prizes_of(day: MatchDay) -> list[PrizePlan]:
    """The ranks, then the categories by name, then the last."""
    return [prize.plan for prize in sorted(day.prizes.select_related("category"), key=_order)]


def _order(prize: Prize) -> tuple[object, ...]:
    name = prize.category.name if prize.category else ""
    return prize.plan.is_for_last, prize.rank is None, prize.rank or 0, sort_key(name)
