"""The rows that belong to a season, match day or sheet, listed on its page."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Lines, by_name, link
from league.forms.sheets.hands import written_hand
from league.models import Attendance, Deal, MatchDay, Membership, Round, Stint
from league.rules.halves import as_text


@admin.display(description=_("hands"))
def hands(deal: Deal) -> str:
    """As on paper, with a star for the knocker."""
    if deal.places is not None:
        return " | ".join(f"{place}." for place in deal.places)
    payers = deal.payers or ()
    return " | ".join(
        f"{written_hand(text) or (_('pays') if seat in payers else '')}{'*' * (seat == deal.knocker)}"
        for seat, text in enumerate(deal.hands)
    )


def linked(field: str, label: Any) -> Any:
    """A column that leads to the admin page of the row's `field`, or to its own."""

    @admin.display(description=label)
    def column(lines: Lines, row: Any) -> str:
        target = getattr(row, field) if field else row
        return link(target, f"admin:league_{target._meta.model_name}_change", target.pk)

    return column


def worded(label: Any, words: Any) -> Any:
    return admin.display(description=label)(lambda lines, row: words(row))


class MatchDayLines(Lines):
    model = MatchDay
    fields = ["day", "round_count", "deals_per_round", "results_held"]
    day = linked("", _("match day"))


class MembershipLines(Lines):
    model = Membership
    verbose_name_plural = _("players")
    related = ("player", "club")
    fields = ["member", "for_club"]
    ordering = [by_name("player__name")]
    member = linked("player", _("player"))
    for_club = worded(_("club"), lambda membership: membership.club or "–")


class RoundLines(Lines):
    model = Round
    verbose_name_plural = _("rounds")
    fields = ["name", "seated", "is_closed"]
    name = worded(_("Round"), lambda round_: link(round_, "organise_round", round_.pk))
    seated = worded(_("Seating"), lambda round_: round_.get_seating_display())
    is_closed = worded(_("closed"), lambda round_: _("yes") if round_.closed else _("no"))


class AttendanceLines(Lines):
    model = Attendance
    verbose_name_plural = _("Check-in")
    related = ("player",)
    fields = ["who", "present", "ranked", "keeps_score", "fixed_table"]
    ordering = [by_name("player__name")]
    who = linked("player", _("player"))


class StintLines(Lines):
    model = Stint
    verbose_name_plural = _("players")
    related = ("player",)
    fields = ["at_seat", "who", "played", "points", "rank"]
    at_seat = worded(_("Seat"), lambda stint: stint.seat + 1)
    who = linked("player", _("player"))
    played = worded(_("Games"), lambda stint: stint.games)
    points = worded(_("Points"), lambda stint: as_text(stint.halves))
    rank = worded(_("Rank"), lambda stint: stint.place or "–")


class DealLines(Lines):
    model = Deal
    fields = ["deal", "cards", "corrected", "note"]
    ordering = [F("number").asc(nulls_last=True)]
    deal = linked("", _("deal"))
    cards = worded(_("hands"), hands)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(status=Deal.Status.UNDONE)
