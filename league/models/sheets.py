import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models.keys import new_key
from league.models.match_days import MatchDay, Table
from league.models.players import Player
from league.models.seasons import Season
from league.rules.options import Options
from league.rules.sheet import UNKNOWN, Entry, Span


class SheetQuerySet(models.QuerySet["Sheet"]):
    def with_season(self) -> "SheetQuerySet":
        return self.select_related("table__round__match_day__season")

    def in_order_of_play(self) -> "SheetQuerySet":
        day = "table__round__match_day"
        return self.order_by(
            f"{day}__date", f"{day}__position", "table__round__number", "table__number", "position"
        )


class Sheet(models.Model):
    # `public_id` grants nothing; `key` lets one keep score; `watch_key` lets one follow.
    public_id = models.UUIDField(unique=True, default=uuid.uuid4, editable=False)
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    watch_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)

    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="sheets")
    position = models.PositiveSmallIntegerField(default=1)
    previous = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="rematch")
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="sheets"
    )
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    heard_at = models.DateTimeField(_("last heard from"), null=True, blank=True)

    preset = models.CharField(_("rule set"), max_length=20)
    options = models.JSONField(_("house rules"))
    first_dealer = models.PositiveSmallIntegerField(default=0)
    totals_only = models.BooleanField(_("totals only"), default=False)
    ended_early = models.BooleanField(_("ended early"), default=False)
    confirmed_at = models.DateTimeField(_("confirmed"), null=True, blank=True)
    locked = models.BooleanField(_("locked"), default=False)
    voided = models.BooleanField(_("voided"), default=False)
    shared = models.BooleanField(_("shared"), default=False)
    # What each player puts in. Null, unless it is a game of regulars.
    stake_cents = models.PositiveIntegerField(null=True, blank=True, editable=False)

    # `epoch` rises with each correction or change of seating; `revision` is the site's at the last write.
    epoch = models.PositiveIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    # Derived from the deals, like the sums of the stints.
    deal_count = models.PositiveIntegerField(_("deals"), default=0)
    finished = models.BooleanField(_("finished"), default=False)

    objects = SheetQuerySet.as_manager()

    class Meta:
        verbose_name = _("sheet")
        verbose_name_plural = _("sheets")
        constraints = [models.UniqueConstraint(fields=["table", "position"], name="one_sheet")]

    def __str__(self) -> str:
        if self.table is None:
            return gettext("Friendly game")
        if self.regulars:
            began = date_format(timezone.localtime(self.started_at), "SHORT_DATETIME_FORMAT")
            return f"{self.regulars}, {began}"
        place = f"{self.table.round.match_day}, {self.table.round}, {self.table}"
        return place if self.position == 1 else f"{place} ({self.position})"

    def get_absolute_url(self) -> str:
        """The address that grants nothing. The table link is `table_url`."""
        return reverse("sheet", args=[self.public_id])

    @property
    def table_url(self) -> str:
        return reverse("table", args=[self.key])

    @property
    def started_ms(self) -> int:
        """As a script counts time."""
        return int(self.started_at.timestamp() * 1000)

    @property
    def rules(self) -> Options:
        return Options.from_json(self.options)

    @property
    def match_day(self) -> MatchDay | None:
        return self.table.round.match_day if self.table else None

    @property
    def season(self) -> Season | None:
        return self.table.round.match_day.season if self.table else None

    @property
    def regulars(self) -> Season | None:
        return None if self.stake_cents is None else self.season

    @property
    def hands_optional(self) -> bool:
        """Whether a deal may be entered as who pays, and the game as its places."""
        rules, season = self.rules, self.season
        if season is None or season.is_regulars:
            return rules.has_tokens
        return rules.has_tokens and season.hands_optional and not rules.knock_bonus

    @property
    def is_locked(self) -> bool:
        """Whether the table link has stopped writing."""
        return self.locked or self.voided or (self.season is not None and self.season.closed)


class Stint(models.Model):
    """One player's run of deals in one seat, with its stored sums; or a totals-only line."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="stints")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="stints")
    first_deal = models.PositiveIntegerField(default=1)
    last_deal = models.PositiveIntegerField(null=True, blank=True)
    ranked = models.BooleanField(default=True)
    confirmed_halves = models.PositiveIntegerField(null=True, blank=True)

    games = models.PositiveIntegerField(default=0)
    halves = models.PositiveIntegerField(default=0)
    bonus_halves = models.PositiveIntegerField(default=0)
    knocks = models.PositiveIntegerField(default=0)
    hosn = models.PositiveIntegerField(default=0)
    feuer = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Counted only for regulars.
    won_swimming = models.BooleanField(default=False, editable=False)
    # Each `rules.sheet.Game` as a list, so that standings can cut a stint at the limit without a replay:
    # 60 stints of 30 games take 6 ms of CPU in place of 305. Readers that do not need it `defer` it.
    game_list = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["seat", "first_deal", models.F("last_deal").asc(nulls_last=True)]
        constraints = [models.UniqueConstraint(fields=["sheet", "player"], name="one_stint")]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def span(self) -> Span:
        return Span(self.seat, self.first_deal, self.last_deal)


class Deal(models.Model):
    """Known by its id. An undone or voided deal keeps its row and loses its number."""

    class Status(models.TextChoices):
        PLAYED = "played", _("played")
        UNDONE = "undone", _("undone")
        VOIDED = "voided", _("voided")

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="deals", verbose_name=_("sheet"))
    client_id = models.CharField(max_length=64)
    number = models.PositiveIntegerField(_("number"), null=True, blank=True)
    status = models.CharField(_("status"), max_length=6, choices=Status, default=Status.PLAYED)
    hands = models.JSONField(_("hands"), default=list)
    knocker = models.PositiveSmallIntegerField(_("knocker"), null=True, blank=True)
    knocker_unknown = models.BooleanField(_("knocker unknown"), default=False)
    payers = models.JSONField(null=True, blank=True)
    # In place of all deals of a token game.
    places = models.JSONField(null=True, blank=True)
    recorded_at = models.DateTimeField(_("entered"), default=timezone.now)
    corrected = models.BooleanField(_("corrected"), default=False)
    # An error that the organiser noted while letting the result stand as played.
    note = models.CharField(_("note"), max_length=500, blank=True)

    class Meta:
        verbose_name = _("deal")
        verbose_name_plural = _("deals")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_deal_per_number"),
            models.UniqueConstraint(fields=["sheet", "client_id"], name="one_deal_per_client_id"),
            models.CheckConstraint(
                condition=models.Q(status="played", number__isnull=False)
                | (~models.Q(status="played") & models.Q(number__isnull=True)),
                name="only_played_deals_have_a_number",
            ),
        ]

    def __str__(self) -> str:
        if self.places is not None and self.number is not None:
            return gettext("The places")
        if self.number is None:
            return gettext("Deal (%(status)s)") % {"status": self.get_status_display()}
        return gettext("Deal %(number)s") % {"number": self.number}

    @property
    def entry(self) -> Entry:
        return stored_entry(self.hands, self.knocker, self.knocker_unknown, self.payers, self.places)

    @entry.setter
    def entry(self, entry: Entry) -> None:
        self.hands = list(entry.hands)
        self.knocker = entry.knocker if isinstance(entry.knocker, int) else None
        self.knocker_unknown = entry.knocker == UNKNOWN
        self.payers = None if entry.payers is None else list(entry.payers)
        self.places = None if entry.places is None else list(entry.places)


def stored_entry(
    hands: list[str | None],
    knocker: int | None,
    knocker_unknown: bool,
    payers: list[int] | None,
    places: list[int] | None,
) -> Entry:
    return Entry(
        tuple(hands),
        UNKNOWN if knocker_unknown else knocker,
        None if payers is None else tuple(payers),
        None if places is None else tuple(places),
    )
