from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.basics.change_kinds import action_label
from league.models.players import Player
from league.models.seasons import Season
from league.models.sheets import Deal, Sheet


class Change(models.Model):
    """One entry of the change log. `before` and `after` hold ids, never keys, and names only if renamed."""

    class Via(models.TextChoices):
        ACCOUNT = "account", _("signed in")
        TABLE = "table", _("table link")
        VISITOR = "visitor", _("visitor")
        COMMAND = "command", _("command line")

    revision = models.PositiveBigIntegerField()
    at = models.DateTimeField(_("when"), default=timezone.now)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, verbose_name=_("who")
    )
    via = models.CharField(_("through"), max_length=7, choices=Via)
    action = models.CharField(_("what"), max_length=40)
    reason = models.CharField(_("reason"), max_length=500, blank=True)
    before = models.JSONField(_("before"), null=True, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(_("after"), null=True, blank=True, encoder=DjangoJSONEncoder)

    season = models.ForeignKey(
        Season, models.PROTECT, null=True, blank=True, related_name="changes", verbose_name=_("season")
    )
    sheet = models.ForeignKey(
        Sheet, models.PROTECT, null=True, blank=True, related_name="changes", verbose_name=_("sheet")
    )
    deal = models.ForeignKey(
        Deal, models.PROTECT, null=True, blank=True, related_name="changes", verbose_name=_("deal")
    )
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="changes", verbose_name=_("player")
    )
    reverts = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="reverted_by")
    # A phone's own name for what it sent, so that sending it again changes nothing.
    client_id = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name = _("change")
        verbose_name_plural = _("log entries")
        ordering = ["revision", "id"]

    def __str__(self) -> str:
        return action_label(self.action)


class Objection(models.Model):
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="objections", verbose_name=_("deal"))
    note = models.CharField(_("note"), max_length=500)
    raised_at = models.DateTimeField(_("when"), default=timezone.now)
    answer = models.CharField(_("answer"), max_length=500, blank=True)
    answered_at = models.DateTimeField(_("answered"), null=True, blank=True)

    class Meta:
        verbose_name = _("objection")
        verbose_name_plural = _("objections")
        ordering = ["raised_at"]

    def __str__(self) -> str:
        return str(self.deal)


class ImportedFile(models.Model):
    """Remembers what a season has taken in, so that the same file twice adds nothing."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="imported_files")
    digest = models.CharField(max_length=64)
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="imported_files")
    imported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["season", "digest"], name="imported_file_digest")]

    def __str__(self) -> str:
        return self.digest


class ListLayout(models.Model):
    """What was chosen for the last list with these headings. `roles` are empty where as proposed."""

    headings = models.CharField(max_length=64, unique=True)
    roles = models.JSONField(default=list)
    uses = models.JSONField(default=dict)
    games = models.PositiveSmallIntegerField(null=True, blank=True)
    last_name_first = models.BooleanField(null=True)

    def __str__(self) -> str:
        return self.headings
