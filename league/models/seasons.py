from dataclasses import fields

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.basics.amounts import Currency
from league.basics.names import MAX_LENGTH
from league.models.players import Category, Club, Player
from league.rules.options import Options
from league.rules.season import Scheme
from league.rules.stages import StagePlan


class WithoutRegulars(models.Manager["Season"]):
    def get_queryset(self) -> models.QuerySet["Season"]:
        return super().get_queryset().exclude(kind=Season.Kind.REGULARS)


class Season(models.Model):
    class Kind(models.TextChoices):
        LEAGUE = "league", _("league")
        TOURNAMENT = "tournament", _("tournament")
        REGULARS = "regulars", _("table of regulars")

    class LimitPer(models.TextChoices):
        SEASON = "season", _("in the whole season")
        MATCH_DAY = "match_day", _("on each match day")

    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.LEAGUE)
    name = models.CharField(_("name"), max_length=MAX_LENGTH)
    slug = models.SlugField(_("address"), max_length=MAX_LENGTH, unique=True)
    starts_on = models.DateField(_("start"), default=timezone.localdate)
    published = models.BooleanField(_("published"), default=True)
    closed = models.BooleanField(_("closed"), default=False)
    invented = models.BooleanField(_("invented"), default=False)
    open_to_scorekeepers = models.BooleanField(_("every scorekeeper may start its sheets"), default=True)
    allows_short_entry = models.BooleanField(_("games may be entered without hands"), default=False)
    hides_chances = models.BooleanField(_("players’ chances are hidden"), default=False)
    organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="seasons", verbose_name=_("organisers")
    )

    preset = models.CharField(_("rule set"), max_length=20, default="bezirkswertung")
    options = models.JSONField(_("house rules"))
    game_limit = models.PositiveSmallIntegerField(_("games that count"), default=90)
    limit_per = models.CharField(_("they count"), max_length=10, choices=LimitPer, default=LimitPer.SEASON)
    best_days = models.PositiveSmallIntegerField(_("best match days that count"), null=True, blank=True)
    place_halves = models.JSONField(_("half points for each place"), default=list, blank=True)
    tie_breaks = models.JSONField(_("tie-breaks"), default=list, blank=True)
    club_best = models.PositiveSmallIntegerField(_("best players that count for a club"), default=4)
    objection_days = models.PositiveSmallIntegerField(_("days to object after a match day"), default=7)

    # Only regulars have these. `key` lets one play and change all, `watch_key` only read.
    key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    watch_key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    stake_cents = models.PositiveIntegerField(default=0, editable=False)
    currency = models.CharField(max_length=3, choices=Currency, default=Currency.EUR, editable=False)

    # Regulars are private, so a query finds them only if it asks for them.
    objects = WithoutRegulars()
    with_regulars = models.Manager["Season"]()

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        ordering = ["-starts_on", "-name"]
        constraints = [
            models.UniqueConstraint(fields=["name"], condition=~models.Q(kind="regulars"), name="one_season"),
            models.CheckConstraint(
                condition=~models.Q(kind="regulars", published=True), name="regulars_are_private"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return (
            reverse("regulars", args=[self.key])
            if self.is_regulars
            else reverse("standings", args=[self.slug])
        )

    @property
    def is_tournament(self) -> bool:
        return self.kind == self.Kind.TOURNAMENT

    @property
    def is_regulars(self) -> bool:
        return self.kind == self.Kind.REGULARS

    @property
    def rules(self) -> Options:
        return Options.from_json(self.options)

    @property
    def hands_optional(self) -> bool:
        """Whether who pays, or a game's places, will do. Points for knocking can only be had from hands."""
        allowed = self.allows_short_entry or self.kind != self.Kind.LEAGUE
        return allowed and self.rules.has_tokens and not self.rules.knock_bonus

    @property
    def scheme(self) -> Scheme:
        return Scheme(
            limit=self.game_limit if self.kind == self.Kind.LEAGUE else None,
            per_day=self.limit_per == self.LimitPer.MATCH_DAY,
            best_days=self.best_days,
            place_halves=tuple(self.place_halves),
            tie_breaks=tuple(self.tie_breaks),
        )


class Stage(models.Model):
    """A tournament's rounds among the same players, such as its qualifying rounds or its final."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(_("name"), max_length=40)
    round_count = models.PositiveSmallIntegerField(_("rounds"), default=3)
    # Token games, or deals for points.
    round_length = models.PositiveSmallIntegerField(_("games a round"), default=1)
    table_size = models.PositiveSmallIntegerField(_("players at a table"), default=4)
    prefers_larger = models.BooleanField(_("those left over make larger tables"), default=False)
    seeded = models.BooleanField(_("seated by standing"), default=False)
    carries_points = models.BooleanField(_("points are carried over"), default=False)
    # How many go on to the next stage. The last stage has no such number.
    going_on = models.PositiveSmallIntegerField(_("players who go on"), null=True, blank=True)
    going_on_per_table = models.BooleanField(_("from each table"), default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_stage")]

    def __str__(self) -> str:
        return self.name

    @property
    def plan(self) -> StagePlan:
        return StagePlan(**{field.name: getattr(self, field.name) for field in fields(StagePlan)})


class StageRuling(models.Model):
    """The organiser lets a tied player go on from a stage, or passes over one who has gone home."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rulings")
    player = models.ForeignKey(Player, models.PROTECT, related_name="stage_rulings")
    goes_on = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.player}, {self.stage}"


class Membership(models.Model):
    """A player's club and categories in one season, so that a later change leaves it as it was."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True)
    categories = models.ManyToManyField(Category, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player}, {self.season}"
