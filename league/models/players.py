from django.db import models
from django.utils.translation import gettext_lazy as _

from league.basics.names import MAX_LENGTH


class Club(models.Model):
    name = models.CharField(_("name"), max_length=MAX_LENGTH, unique=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name


class Category(models.Model):
    """A ranking of its own, such as women or seniors."""

    name = models.CharField(_("name"), max_length=MAX_LENGTH, unique=True)

    class Meta:
        verbose_name = _("category")
        verbose_name_plural = _("categories")

    def __str__(self) -> str:
        return self.name


def full_name(name: str, addition: str) -> str:
    return f"{name} ({addition})" if addition else name


class PlayerQuerySet(models.QuerySet["Player"]):
    def members(self) -> "PlayerQuerySet":
        """The league's players: no guests of friendly games, and nobody who was merged away."""
        return self.filter(is_guest=False, merged_into=None)


class LeagueManager(models.Manager["Player"]):
    def get_queryset(self) -> PlayerQuerySet:
        return PlayerQuerySet(self.model, using=self._db).filter(regulars=None)

    def members(self) -> PlayerQuerySet:
        return self.get_queryset().members()


class Player(models.Model):
    name = models.CharField(_("name"), max_length=MAX_LENGTH)
    addition = models.CharField(
        _("addition"), max_length=40, blank=True, help_text=_("Tells two people with one name apart.")
    )
    short_name = models.CharField(
        _("public short name"),
        max_length=MAX_LENGTH,
        blank=True,
        help_text=_("If set, the public sees only this."),
    )
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, verbose_name=_("club"))
    categories = models.ManyToManyField(Category, blank=True, verbose_name=_("categories"))
    is_guest = models.BooleanField(_("guest"), default=False)
    anonymised = models.BooleanField(_("anonymised"), default=False)
    # The row stays, so that the change log and old addresses still lead somewhere.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="merged", verbose_name=_("merged into")
    )
    # Set for a name that only one table of regulars knows. Such a player is a guest too.
    regulars = models.ForeignKey(
        "Season", models.PROTECT, null=True, blank=True, editable=False, related_name="+"
    )

    # Regulars are private, so a query finds their names only if it asks for them.
    objects = LeagueManager()
    with_regulars = models.Manager["Player"]()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.full_name

    @property
    def full_name(self) -> str:
        return full_name(self.name, self.addition)

    @property
    def public_name(self) -> str:
        return self.short_name or self.full_name
