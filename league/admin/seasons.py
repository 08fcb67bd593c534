from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.admin.base import BackOffice
from league.admin.lines import AttendanceLines, MatchDayLines, MembershipLines, RoundLines
from league.models import Adjustment, MatchDay, Season, SiteSettings
from league.rules.halves import as_text
from league.wording.rules import PRESET_LABELS


@admin.display(description=_("rule set"), ordering="preset")
def rule_set(row: Any) -> str:
    return str(PRESET_LABELS.get(row.preset, row.preset))


@admin.register(Season)
class SeasonAdmin(BackOffice):
    list_display = ["name", "starts_on", rule_set, "published", "closed"]
    list_filter = ["published", "closed"]
    search_fields = ["name"]
    fields = [
        *("name", "slug", "starts_on", "published", "closed", "organisers"),
        *("rules", "game_limit", "limit_per", "objection_days"),
    ]
    inlines = [MatchDayLines, MembershipLines]
    added_on = "new_season"
    view_on_site = False
    rules = staticmethod(rule_set)

    def pages(self, season: Season) -> Iterator[tuple[object, str]]:
        yield _("Organise"), reverse("organise_season", args=[season.slug])
        yield _("Settings"), reverse("edit_season", args=[season.slug])
        yield _("Standings"), season.get_absolute_url()
        yield _("sheets"), sheets_where(table__round__match_day__season__id__exact=season.pk)


@admin.register(MatchDay)
class MatchDayAdmin(BackOffice):
    list_display = ["date", "venue", "season", "round_count", "deals_per_round", "results_held"]
    list_filter = ["season", "results_held"]
    search_fields = ["venue", "season__name"]
    date_hierarchy = "date"
    ordering = ["-date", "-position"]
    fields = ["season", "date", "venue", "round_count", "deals_per_round", "table_count", "results_held"]
    inlines = [RoundLines, AttendanceLines]

    def pages(self, day: MatchDay) -> Iterator[tuple[object, str]]:
        yield _("Organise"), reverse("organise_day", args=[day.pk])
        yield _("Desk"), reverse("desk", args=[day.pk])
        yield _("sheets"), sheets_where(table__round__match_day__id__exact=day.pk)


@admin.register(Adjustment)
class AdjustmentAdmin(BackOffice):
    list_display = fields = ("player", "points", "reason", "season", "match_day", "withdrawn")
    list_filter = ["season", "withdrawn"]
    list_select_related = ["player", "season", "match_day"]
    search_fields = ["player__name", "reason"]
    ordering = ["-given_at"]

    @admin.display(description=_("Points"), ordering="halves")
    def points(self, adjustment: Adjustment) -> str:
        return as_text(adjustment.halves)

    def pages(self, adjustment: Adjustment) -> Iterator[tuple[object, str]]:
        if adjustment.match_day_id:
            yield _("Desk"), reverse("desk", args=[adjustment.match_day_id])


@admin.register(SiteSettings)
class SiteAdmin(BackOffice):
    fields = ["name"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("site_settings")


def sheets_where(**lookup: int) -> str:
    return reverse("admin:league_sheet_changelist", query=lookup)
