"""Objecting to a deal, from the public sheet or the table link, and answering."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.corrections import objections
from league.actions.writing import Actor
from league.basics.refusals import Refused
from league.forms.corrections.changes import AnswerForm, ObjectionForm
from league.models import Deal
from league.queries.corrections.deal_rows import deal_row
from league.queries.corrections.history import public_objections, sheet_corrections
from league.queries.corrections.objections import deals_with_a_page_for_objections
from league.queries.sheets.record import record_of
from league.views.corrections.correction_steps import Visit
from league.web import access
from league.web.throttle import OBJECTIONS, Throttled


def object_from_sheet(request: HttpRequest, sheet_id: UUID, deal_id: int) -> HttpResponse:
    deal = access.deal_for_objector(request, sheet_id, deal_id)
    sheet = deal.sheet
    back_url = (sheet.season if sheet.voided and sheet.season else sheet).get_absolute_url()
    return _object(request, deal, access.actor(request), back_url, public=True)


def object_from_table(request: HttpRequest, key: str, deal_id: int) -> HttpResponse:
    visit = Visit.of(request, key=key)
    deal = get_object_or_404(deals_with_a_page_for_objections(), sheet=visit.sheet, pk=deal_id)
    return _object(request, deal, visit.by, visit.overview_url, public=False)


def _object(request: HttpRequest, deal: Deal, by: Actor, back_url: str, *, public: bool) -> HttpResponse:
    sheet = deal.sheet
    form, status = ObjectionForm(request.POST or None), 200
    if form.is_valid():
        try:
            OBJECTIONS.require(request)
            objections.raise_objection(deal=deal, note=form.cleaned_data["note"], by=by)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, Throttled) else 200
        else:
            OBJECTIONS.count(request)
            messages.success(
                request, _("The objection is with the organisers. Their answer will appear here.")
            )
            return redirect(request.path)
    context = {
        "sheet": sheet,
        "deal": deal,
        "row": None if sheet.voided else deal_row(record_of(sheet), deal, public=public),
        "form": form,
        "back_url": back_url,
        "closed": objections.why_no_objection_to(deal),
        "deadline": objections.objection_deadline(sheet),
        "objections": public_objections(deal),
    }
    return render(request, "public/objection.html", context, status=status)


def answer(request: HttpRequest, objection_id: int) -> HttpResponse:
    objection = access.objection_for_corrector(request, objection_id)
    visit, deal = Visit.of(request, objection.deal.sheet.public_id), objection.deal
    day = visit.sheet.match_day
    form = AnswerForm(request.POST or None)
    if form.is_valid():
        try:
            objections.answer_objection(
                objection=objection, answer=form.cleaned_data["answer"], by=access.actor(request)
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The objection is answered."))
            return redirect(reverse("desk", args=[day.pk]) if day else visit.overview_url)
    context = {
        "visit": visit,
        "sheet": visit.sheet,
        "back_url": visit.overview_url,
        "objection": objection,
        "deal": deal,
        "row": deal_row(visit.record, deal),
        "entries": sheet_corrections(visit.record, public=False).by_deal.get(deal.pk),
        "form": form,
    }
    return render(request, "organiser/corrections/answer.html", context)
