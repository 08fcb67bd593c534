from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Prefetch, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.actions.sheets.correcting import Overtaken
from league.actions.sheets.deal_changes import correct_deal
from league.admin.base import BackOffice, ByRelated, Editable, link
from league.admin.lines import DealLines, StintLines, hands
from league.admin.seasons import rule_set
from league.basics.refusals import Refused
from league.forms.sheets.hands import DealForm
from league.models import Deal, Revision, Sheet, Stint
from league.queries.corrections.history import sheet_corrections
from league.queries.sheets.deals import stints_by_seat
from league.queries.sheets.record import record_of
from league.web.access import actor, is_admin

DAY = "table__round__match_day"


def seated(path: str) -> "Prefetch[Any]":
    return Prefetch(path, Stint.objects.select_related("player").defer("game_list"))


@admin.register(Sheet)
class SheetAdmin(BackOffice):
    list_display = ["title", "in_season", "players", "deal_count", "finished", "locked", "voided", "correct"]
    list_filter = [f"{DAY}__season", (DAY, ByRelated), "finished", "locked", "voided", "totals_only"]
    search_fields = ["stints__player__name", f"{DAY}__venue", f"{DAY}__season__name"]
    date_hierarchy = "started_at"
    ordering = ["-started_at"]
    fields = [
        "in_season",
        "rules",
        "started_at",
        "confirmed_at",
        "finished",
        "ended_early",
        "locked",
        "voided",
    ]
    inlines = [StintLines, DealLines]
    view_on_site = False
    rules = staticmethod(rule_set)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sheet]:
        return (
            super().get_queryset(request).select_related(f"{DAY}__season").prefetch_related(seated("stints"))
        )

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "stints__player" or super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("sheet"))
    def title(self, sheet: Sheet) -> str:
        return str(sheet)

    @admin.display(description=_("season"), ordering=f"{DAY}__season")
    def in_season(self, sheet: Sheet) -> str:
        return str(sheet.season or "–")

    @admin.display(description=_("players"))
    def players(self, sheet: Sheet) -> str:
        return ", ".join(stint.player.full_name for stint in sheet.stints.all())

    @admin.display(description=_("Corrections"))
    def correct(self, sheet: Sheet) -> str:
        return link(_("Correct the sheet"), "sheet_corrections", sheet.public_id)

    def pages(self, sheet: Sheet) -> Iterator[tuple[object, str]]:
        yield _("Correct the sheet"), reverse("sheet_corrections", args=[sheet.public_id])
        yield _("View the sheet"), sheet.get_absolute_url()
        yield _("Table link"), reverse("sheet_links", args=[sheet.public_id])


@admin.register(Deal)
class DealAdmin(Editable):
    list_display = ["title", "on_sheet", "named_hands", "corrected", "correct"]
    list_filter = [f"sheet__{DAY}__season", (f"sheet__{DAY}", ByRelated), "corrected", "status"]
    search_fields = ["sheet__stints__player__name", f"sheet__{DAY}__venue", f"sheet__{DAY}__season__name"]
    ordering = ["-sheet__started_at", "-sheet_id", F("number").asc(nulls_last=True)]
    deal_number = "number"
    show_full_result_count = False
    fields = ["sheet", "status", "cards", "recorded_at"]
    change_form_template = "admin/league/deal.html"
    cards = staticmethod(hands)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        # Read with the deal, so that the form knows just which changes it has shown.
        deals: QuerySet[Deal] = super().get_queryset(request)
        deals = deals.annotate(seen=Subquery(Revision.objects.values("number")[:1]))
        return deals.select_related(f"sheet__{DAY}__season").prefetch_related(seated("sheet__stints"))

    @admin.display(description=_("deal"), ordering="number")
    def title(self, deal: Deal) -> str:
        return str(deal)

    @admin.display(description=_("sheet"))
    def on_sheet(self, deal: Deal) -> str:
        return str(deal.sheet)

    @admin.display(description=_("hands"))
    def named_hands(self, deal: Deal) -> str:
        stints = stints_by_seat(list(deal.sheet.stints.all()), deal.number or 1).values()
        held = zip(stints, hands(deal).split(" | "), strict=False)
        return " · ".join(f"{stint.player} {text}" for stint, text in held if text)

    @admin.display(description=_("Corrections"))
    def correct(self, deal: Deal) -> str:
        return (
            link(_("Correct with a preview"), "correct_deal", deal.sheet.public_id, deal.pk)
            if deal.number
            else ""
        )

    def pages(self, deal: Deal) -> Iterator[tuple[object, str]]:
        if deal.number:
            yield _("Correct with a preview"), reverse("correct_deal", args=[deal.sheet.public_id, deal.pk])
        yield _("sheet"), reverse("admin:league_sheet_change", args=[deal.sheet_id])

    def has_change_permission(self, request: HttpRequest, deal: Any = None) -> bool:
        """A form that is sent for a deal voided meanwhile gets the action's refusal, and keeps its text."""
        return is_admin(request) and (deal is None or deal.number is not None or request.method == "POST")

    def edit_form(self, data: Any, deal: Any) -> forms.Form:
        return DealForm(data, record_of(deal.sheet), deal, initial={"seen": deal.seen})

    def act(self, request: HttpRequest, form: DealForm, deal: Deal) -> Deal:
        correct_deal(deal=deal, entry=form.entry, **form.common(), by=actor(request))
        return deal

    def show(self, form: DealForm, refusal: Refused) -> None:
        form.show(refusal)
        if isinstance(refusal, Overtaken):
            form.catch_up(refusal)

    def render_change_form(self, request: HttpRequest, context: Any, *arguments: Any, **named: Any) -> Any:
        sheet = context["original"].sheet
        context["subtitle"] = f"{sheet.season}, {sheet}" if sheet.season else str(sheet)
        context["corrections"] = sheet_corrections(record_of(sheet), public=False)
        return super().render_change_form(request, context, *arguments, **named)
