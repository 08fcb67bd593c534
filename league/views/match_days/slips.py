"""Typing in a round's slips, one after the other."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.match_days.slips import (
    SlipDiffers,
    SlipRefused,
    enter_places,
    enter_points,
    withdraw_slip,
)
from league.actions.match_days.totals import TotalsRefused
from league.basics.refusals import Refused
from league.forms.match_days.slips import POINTS, SlipForm
from league.models import Table
from league.queries.base.evening import evening_of, round_progress
from league.queries.match_days.slips import (
    round_awaiting_slips,
    rounds_with_slips,
    slips_of,
    tables_with_slips,
)
from league.views.base.organising import as_id, form_page, refusal_as_message
from league.web.access import actor, day_for_organiser


@form_page
def slips(request: HttpRequest, day_id: int) -> HttpResponse:
    """The page holds every table of the round, so that no key is lost while one is fetched."""
    day = day_for_organiser(request, day_id)
    evening = evening_of(day)
    rounds, asked = rounds_with_slips(evening), as_id(request.GET.get("round"))
    chosen = next((one for one in rounds if one.round.pk == asked), None) or round_awaiting_slips(evening)
    every = slips_of(round_progress(chosen.round)) if chosen else []
    forms = {slip.table.number: SlipForm(slip) for slip in every}
    shown = forms.get(as_id(request.GET.get("table")))
    if request.method == "POST":
        # By its id, since a new draw has the same numbers and other players.
        slip = next((one for one in every if one.table.pk == as_id(request.POST.get("table_id"))), None)
        if slip is None:
            messages.error(request, _("This table is no longer in the round. Nothing was saved."))
            return redirect("slips", day.pk)
        if "withdraw" in request.POST:
            with refusal_as_message(request):
                withdraw_slip(table=slip.table, by=actor(request))
                messages.success(request, _("The slip of %(table)s is taken back.") % {"table": slip.table})
            return redirect(slips_url(slip.table))
        shown = forms[slip.table.number] = SlipForm(slip, request.POST.dict())
        if _save(request, shown):
            return redirect(slips_url(slip.table, saved=True))
    saved = None if shown else forms.get(as_id(request.GET.get("saved")))
    context = {
        "day": day,
        "rounds": rounds,
        "chosen": chosen,
        "forms": forms.values(),
        "shown": shown,
        "unknown_table": "table" in request.GET and not shown,
        "saved": saved and saved.slip,
        "typed_in": tables_with_slips(every),
    }
    return render(request, "organiser/match_days/slips.html", context)


def slips_url(table: Table, *, saved: bool = False) -> str:
    query = {"round": table.round_id} | ({"saved": table.number} if saved else {})
    return reverse("slips", args=[table.round.match_day_id], query=query)


def _save(request: HttpRequest, form: SlipForm) -> bool:
    slip, replace = form.slip, "replace" in request.POST
    try:
        if slip.takes_places:
            places = form.places()
            if not form.errors:
                enter_places(table=slip.table, places=places, replace=replace, by=actor(request))
        elif slip.takes_points:
            halves = form.halves()
            if not form.errors:
                enter_points(table=slip.table, halves=halves, replace=replace, by=actor(request))
        else:
            form.errors.append(_("Results have come in from this table meanwhile. Nothing was saved."))
    except TotalsRefused as refusal:
        for player_id, fault in refusal.faults.items():
            cell = form.cells[POINTS, player_id]
            form.refuse(cell, f"{cell.player}: {fault}")
    except Refused as refusal:
        form.errors.append(str(refusal))
        form.asks_to_replace = isinstance(refusal, SlipDiffers)
        for key in refusal.cells if isinstance(refusal, SlipRefused) else ():
            if key in form.cells:
                form.cells[key].is_wrong = True
    return not form.errors
