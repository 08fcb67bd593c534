from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.basics.amounts import Currency
from league.models.keys import new_key
from league.models.players import Player
from league.models.seasons import Season, Stage


class MatchDay(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="match_days", verbose_name=_("season"))
    date = models.DateField(_("date"))
    starts_at = models.TimeField(_("start time"), null=True, blank=True)
    # Orders the match days of one date.
    position = models.PositiveSmallIntegerField(default=1)
    venue = models.CharField(_("venue"), max_length=100, blank=True)
    round_count = models.PositiveSmallIntegerField(_("rounds"), default=3)
    deals_per_round = models.PositiveSmallIntegerField(_("deals a round"), default=30)
    table_count = models.PositiveSmallIntegerField(_("tables at the venue"), null=True, blank=True)
    results_held = models.BooleanField(_("results held back"), default=False)
    fee_cents = models.PositiveIntegerField(_("entry fee"), default=0)
    currency = models.CharField(_("currency"), max_length=3, choices=Currency, default=Currency.EUR)
    # What the club adds to the pot, or keeps if it is negative.
    club_cents = models.IntegerField(_("from the club"), default=0)

    class Meta:
        verbose_name = _("match day")
        verbose_name_plural = _("match days")
        ordering = ["date", "position"]
        constraints = [models.UniqueConstraint(fields=["season", "date", "position"], name="one_match_day")]

    def __str__(self) -> str:
        return ", ".join(filter(None, [date_format(self.date, "SHORT_DATE_FORMAT"), self.venue]))


class Attendance(models.Model):
    match_day = models.ForeignKey(MatchDay, models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="attendances")
    keeps_score = models.BooleanField(_("can keep score"), default=False)
    fixed_table = models.PositiveSmallIntegerField(_("fixed table"), null=True, blank=True)
    # A filler makes up a table and plays outside the ranking.
    ranked = models.BooleanField(_("ranked"), default=True)
    # Who has gone home stays listed, and is not drawn again.
    present = models.BooleanField(_("present"), default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match_day", "player"], name="one_attendance")]

    def __str__(self) -> str:
        return f"{self.player}, {self.match_day}"


class Round(models.Model):
    class Seating(models.TextChoices):
        FREE = "free", _("as the players sat down")
        DRAWN = "drawn", _("drawn")
        BY_STANDING = "by_standing", _("by standing")

    class Settles(models.TextChoices):
        SEASON = "season"
        MATCH_DAY = "match_day"
        STAGE = "stage"

    match_day = models.ForeignKey(MatchDay, models.PROTECT, related_name="rounds")
    # Only a tournament's rounds have one.
    stage = models.ForeignKey(Stage, models.PROTECT, null=True, blank=True, related_name="rounds")
    # `number` is the order of play. `ordinal` is what people call the round; a side game has none.
    number = models.PositiveSmallIntegerField()
    ordinal = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    seating = models.CharField(max_length=12, choices=Seating, default=Seating.FREE)
    seed = models.PositiveIntegerField(null=True, blank=True)
    closed = models.BooleanField(default=False)
    # The ranking in which this round only orders tied players: by its one sheet, or by its `lot_places`.
    settles = models.CharField(max_length=10, choices=Settles, blank=True, default="")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match_day", "number"], name="one_round")]

    def __str__(self) -> str:
        if self.is_play_off:
            return gettext("Play-off")
        if self.ordinal is None:
            return gettext("Side game")
        return gettext("Round %(number)s") % {"number": self.ordinal}

    @property
    def is_drawn(self) -> bool:
        return self.seating != Round.Seating.FREE

    @property
    def is_play_off(self) -> bool:
        return bool(self.settles)

    @property
    def game_count(self) -> int | None:
        """The token games that each table plays. In a league they go on until the round is closed."""
        if self.is_play_off:
            return 1
        return self.stage.round_length if self.stage and self.is_drawn else None


class LotPlace(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="lot_places")
    player = models.ForeignKey(Player, models.PROTECT, related_name="lot_places")
    place = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return f"{self.place}. {self.player}"


class Table(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="tables")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table")]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}


class Placement(models.Model):
    """`round` repeats the table's, so that the database can hold a player to one table a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placements")
    table = models.ForeignKey(Table, models.CASCADE, related_name="placements")
    player = models.ForeignKey(Player, models.PROTECT, related_name="placements")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_placement")]

    def __str__(self) -> str:
        return f"{self.player}, {self.round}, {self.table}"


class TableCard(models.Model):
    """The printed card that opens one table's current sheet for a whole match day."""

    match_day = models.ForeignKey(MatchDay, models.CASCADE, related_name="cards")
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=32, unique=True, default=new_key)
    code = models.CharField(max_length=12, unique=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match_day", "number"], name="one_card")]

    def __str__(self) -> str:
        return f"{self.match_day}, {self.number}"


class Adjustment(models.Model):
    """A penalty or bonus: a line of its own, and no game."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="adjustments", verbose_name=_("season"))
    match_day = models.ForeignKey(
        MatchDay,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="adjustments",
        verbose_name=_("match day"),
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments", verbose_name=_("player"))
    # In a tournament. Without one, it counts in its player's last stage.
    stage = models.ForeignKey(Stage, models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    halves = models.IntegerField()
    reason = models.CharField(_("reason"), max_length=500)
    given_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)

    class Meta:
        verbose_name = _("penalty or bonus")
        verbose_name_plural = _("penalties and bonuses")
        ordering = ["given_at"]

    def __str__(self) -> str:
        return f"{self.player}: {self.reason}"
