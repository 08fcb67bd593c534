"""A sheet for reading, and each of its deals with the cards."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.actions.corrections.objections import objection_deadline, why_no_objection
from league.queries.base.visibility import is_public
from league.queries.corrections.history import public_objections, sheet_corrections
from league.queries.corrections.objections import objections_to
from league.queries.results.sheet_grid import grid_of
from league.queries.seasons.rule_sentences import rule_sections
from league.queries.sheets.record import record_of
from league.web.access import deal_for_objector, may_correct, sheet_for_reader
from league.web.caching import cached_page


@cached_page
def sheet_page(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    context = _sheet_context(request, sheet_id)
    context["sheet_objections"] = objections_to(context["sheet"])
    context["shows_cards"] = "cards" in request.GET
    context["sections"] = rule_sections(context["sheet"].preset, context["options"])
    return render(request, "public/sheet.html", context)


@cached_page
def deal_page(request: HttpRequest, sheet_id: UUID, deal_id: int) -> HttpResponse:
    deal = deal_for_objector(request, sheet_id, deal_id)
    is_gone = deal.number is None or (deal.sheet.voided and not may_correct(request, deal.sheet))
    if is_gone and deal.objections.exists():
        return redirect("object_to_deal", sheet_id, deal_id)
    context = _sheet_context(request, sheet_id)
    rows = context["grid"].rows
    index = next((index for index, row in enumerate(rows) if row.deal.pk == deal_id), None)
    if index is None:
        raise Http404
    context |= {
        "row": rows[index],
        "nobody_paid": not any(cell.paid for cell in rows[index].cells),
        "earlier": rows[index - 1].deal if index else None,
        "later": rows[index + 1].deal if index + 1 < len(rows) else None,
        "changes": context["corrections"].by_deal.get(deal_id),
        "objections": public_objections(rows[index].deal),
    }
    return render(request, "public/deal.html", context)


def _sheet_context(request: HttpRequest, sheet_id: UUID) -> dict[str, Any]:
    sheet = sheet_for_reader(request, sheet_id)
    record = record_of(sheet)
    return {
        "sheet": sheet,
        "season": sheet.season,
        "day": sheet.match_day,
        "options": sheet.rules,
        "is_public": is_public(sheet),
        "grid": grid_of(record),
        "corrections": sheet_corrections(record, public=True),
        "may_correct": may_correct(request, sheet),
        "objections_until": None if why_no_objection(sheet) else objection_deadline(sheet),
    }
