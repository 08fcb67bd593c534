"""A sheet's page of corrections, and the corrections of the sheet as a whole."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.actions.corrections import sheet_corrections as actions
from league.actions.corrections.objections import why_no_objection
from league.forms.corrections.changes import ReasonForm, ReplaceForm
from league.models import Change
from league.queries.corrections.deal_rows import deal_row
from league.queries.corrections.history import sheet_corrections
from league.queries.corrections.objections import objections_to
from league.queries.players.roster import Roster
from league.queries.results.consequences import SheetLook, marks_of
from league.views.corrections.correction_steps import Visit


def overview(request: HttpRequest, **sheet: Any) -> HttpResponse:
    visit = Visit.of(request, **sheet)
    record, may_object = visit.record, not why_no_objection(visit.sheet)
    tally = record.tally()
    look = SheetLook(record, tally.result())
    route = _deal_route(visit, may_object)
    rows: list[dict[str, Any]] = [
        {
            "deal": deal,
            "seats": deal_row(record, deal).seats,
            "marks": list(marks_of(result, look)),
            "url": route and visit.url(route, deal.pk),
        }
        for deal, result in zip(record.deals, look.result.deals, strict=True)
    ]
    objections = objections_to(visit.sheet)
    context = {
        "visit": visit,
        "sheet": visit.sheet,
        # A new heading row wherever the players change.
        "blocks": [
            (names, list(block))
            for names, block in groupby(rows, lambda row: [name for name, _ in row["seats"]])
        ],
        "has_room": not tally.played_out,
        "may_object": may_object,
        "numbers": range(1, len(record.deals) + 1),
        "corrections": sheet_corrections(record, public=visit.at_table),
        "objections": [] if visit.at_table else objections.all,
        "sheet_objections": objections,
    }
    return render(request, "organiser/corrections/sheet.html", context)


def _deal_route(visit: Visit, may_object: bool) -> str:
    if visit.may_edit:
        return "table_correct_deal" if visit.at_table else "correct_deal"
    return "table_object_to_deal" if visit.at_table and may_object else ""


def void_sheet(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    form = visit.form(ReasonForm)
    return visit.steps(
        form,
        lambda: actions.void_sheet(sheet=visit.sheet, **form.common(), by=visit.by),
        "organiser/corrections/void_sheet.html",
    )


def replace_player(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    seated = [stint.player for stint in visit.record.stints]
    form = visit.form(ReplaceForm, seated, Roster(), visit.sheet.table is None)

    def action() -> Change:
        player, other = form.cleaned_data["player"], form.cleaned_data["other"]
        arguments = {"sheet": visit.sheet, "player": player, **form.common(), "by": visit.by}
        if other and other != player and actions.sits_nearby(visit.sheet, other):
            return actions.exchange_players(other=other, **arguments)
        return actions.replace_player(other=other or form.cleaned_data["new_name"], **arguments)

    return visit.steps(form, action, "organiser/corrections/replace.html")
