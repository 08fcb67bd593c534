"""Typing in a sheet that was kept on paper: deal by deal, or as totals only."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.match_days import totals
from league.actions.match_days.paper_deals import PaperRefused, enter_deals
from league.basics.refusals import Refused
from league.forms.match_days.paper_deals import PaperDealsForm
from league.forms.match_days.totals import TotalsForm
from league.views.base.organising import form_page, refusal_as_message, sent
from league.views.match_days.desk_sheet import at_table
from league.views.match_days.slips import slips_url
from league.web.access import actor


@form_page
def paper_deals(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    record, _table, day = at_table(request, sheet_id)
    sheet = record.sheet
    if sheet.finished:
        messages.warning(request, _("This sheet is finished and takes no more deals."))
        return redirect("desk_sheet", sheet.public_id)
    form = PaperDealsForm(record, sent(request))
    if form.is_valid():
        try:
            enter_deals(sheet=sheet, entries=form.entries(), seen=form.seen(), by=actor(request))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, PaperRefused):
                form.show_faults(refusal)
        else:
            messages.success(request, _("The deals are saved. Please compare the totals with the paper."))
            return redirect("desk_sheet", sheet.public_id)
    if form.is_bound:
        form.catch_up()
    return render(
        request, "organiser/match_days/paper_deals.html", {"day": day, "sheet": sheet, "form": form}
    )


@form_page
def paper_totals(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    record, table, day = at_table(request, sheet_id)
    form = TotalsForm(record, sent(request))
    if form.is_valid():
        try:
            totals.enter_totals(
                sheet=record.sheet,
                totals=form.totals(),
                on_top=form.cleaned_data.get("covers") == "rest",
                reason=form.cleaned_data.get("reason", ""),
                seen=form.seen(),
                by=actor(request),
            )
        except totals.TotalsRefused as refusal:
            for player_id, fault in refusal.faults.items():
                form.add_error(f"points_{player_id}", fault)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            form.catch_up()
        else:
            if "slips" in request.GET:
                return redirect(slips_url(table, saved=True))
            messages.success(request, _("The totals of %(table)s are saved.") % {"table": table})
            return redirect("desk", day.pk)
    return render(
        request, "organiser/match_days/paper_totals.html", {"day": day, "sheet": record.sheet, "form": form}
    )


@require_POST
def withdraw_totals(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    sheet = at_table(request, sheet_id)[0].sheet
    with refusal_as_message(request):
        totals.withdraw_totals(sheet=sheet, reason=request.POST.get("reason", ""), by=actor(request))
        messages.success(request, _("The totals are withdrawn."))
    return redirect("desk_sheet", sheet.public_id)
