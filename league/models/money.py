from django.db import models
from django.utils import timezone

from league.models.match_days import MatchDay
from league.models.players import Category, Player
from league.models.seasons import Membership
from league.rules.prizes import PrizePlan

THING_LENGTH = 100


class FeePayment(models.Model):
    """Money in the till. It outlasts a check-out and a change of the fee. A merge can leave a player two."""

    match_day = models.ForeignKey(MatchDay, models.PROTECT, related_name="fee_payments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="fee_payments")
    cents = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.player}, {self.match_day}"


class Settlement(models.Model):
    """Money that one of the regulars has handed to another."""

    payer = models.ForeignKey(Membership, models.PROTECT, related_name="settlements_paid")
    payee = models.ForeignKey(Membership, models.PROTECT, related_name="settlements_received")
    cents = models.PositiveBigIntegerField()
    paid_at = models.DateTimeField(default=timezone.now)
    taken_back = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.payer}, {self.payee}"


class Prize(models.Model):
    """The fields are those of `PrizePlan`."""

    match_day = models.ForeignKey(MatchDay, models.CASCADE, related_name="prizes")
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    category = models.ForeignKey(Category, models.PROTECT, null=True, blank=True, related_name="prizes")
    cents = models.PositiveIntegerField(default=0)
    share = models.PositiveSmallIntegerField(default=0)
    thing = models.CharField(max_length=THING_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"{self.match_day}, {self.rank or self.category or '–'}"

    @property
    def plan(self) -> PrizePlan:
        return PrizePlan(self.rank, self.category_id, self.cents, self.share, self.thing)
