from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.keys import new_key

ONLY_ROW = 1


class Revision(models.Model):
    """The one row that every action raises first: the write lock, and the count that caches go by."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW)
    number = models.PositiveBigIntegerField(default=0)
    # A restore renews this, because the numbers after its backup will be used a second time.
    history = models.CharField(max_length=32, default=new_key)
    # The number of the last write that may have changed any season.
    last_site_wide = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_revision")]

    def __str__(self) -> str:
        return str(self.number)


class SeasonRevision(models.Model):
    """The site's revision at the last write that kept within this season.

    No field of the season, where saving a row that was read earlier would turn it back.
    """

    season = models.OneToOneField("Season", models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return str(self.number)


class SiteSettings(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW)
    name = models.CharField(_("name of the site"), max_length=60, default="Hosn obe")
    imprint = models.TextField(_("imprint"), blank=True)
    privacy_notice = models.TextField(_("privacy notice"), blank=True)
    guests_may_start = models.BooleanField(_("guests may start friendly games"), default=False)
    may_be_indexed = models.BooleanField(_("search engines may list pages with names"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_site")]

    def __str__(self) -> str:
        return self.name


class Attempt(models.Model):
    """One try that the throttle counts. Device and address are keyed digests, kept until it expires."""

    device = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.device
