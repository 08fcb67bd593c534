"""Who has paid the fee, and what is in the till. For organisers only."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from league.basics.names import sort_key
from league.models import MatchDay, Player
from league.queries.results.pot import paid_by_player


class Payer(NamedTuple):
    """A filler may pay, but owes nothing. Someone who was checked out before the draw is not `listed`."""

    player: Player
    paid: int
    fee: int
    listed: bool
    is_filler: bool

    @property
    def owed(self) -> int:
        return max(self.fee - self.paid, 0) if self.listed and not self.is_filler else 0

    @property
    def gap(self) -> int:
        return abs(self.fee - self.paid)


@dataclass
class Till:
    """`payers` are by name, and include those who have yet to pay. `latest` was checked in last."""

    day: MatchDay
    payers: dict[int, Payer]
    latest: Payer | None

    @property
    def paying(self) -> list[Payer]:
        return [one for one in self.payers.values() if one.paid]

    @property
    def owing(self) -> list[Payer]:
        return [one for one in self.payers.values() if one.owed]

    @property
    def overpaying(self) -> list[Payer]:
        return [one for one in self.paying if one.listed and one.paid > one.fee]

    @property
    def unlisted(self) -> list[Payer]:
        return [one for one in self.paying if not one.listed]

    @property
    def fees(self) -> int:
        return sum(one.paid for one in self.paying)

    @property
    def owed(self) -> int:
        return sum(one.owed for one in self.owing)

    @property
    def pot(self) -> int:
        return self.fees + self.day.club_cents

    @property
    def kept(self) -> int:
        return max(-self.day.club_cents, 0)

    @property
    def by_amount(self) -> list[tuple[int, int, int]]:
        """How many have paid, how much each, and their sum."""
        counted = Counter(one.paid for one in self.paying).most_common()
        return [(count, cents, count * cents) for cents, count in counted]

    @property
    def is_used(self) -> bool:
        return bool(self.day.fee_cents or self.paying)


def till_of(day: MatchDay) -> Till:
    paid = paid_by_player(day)
    ranked = dict(day.attendances.order_by("pk").values_list("player", "ranked"))
    players = sorted(Player.objects.filter(pk__in={*paid, *ranked}), key=lambda one: sort_key(one.full_name))
    payers = {
        one.pk: Payer(one, paid.get(one.pk, 0), day.fee_cents, one.pk in ranked, ranked.get(one.pk) is False)
        for one in players
    }
    return Till(day, payers, payers[next(reversed(ranked))] if ranked else None)


def earlier_day_with_money(day: MatchDay) -> MatchDay | None:
    """Of the same season, and only while this one has none."""
    with_money = day.season.match_days.filter(Q(fee_cents__gt=0) | Q(prizes__isnull=False))
    return None if with_money.filter(pk=day.pk).exists() else with_money.filter(date__lte=day.date).last()
