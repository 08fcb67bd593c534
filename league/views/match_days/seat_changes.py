"""One table's seats: a substitute, someone who leaves or comes back, and taking any of that back."""

from functools import partial
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.actions.match_days.seat_reverting import take_back_seats
from league.actions.match_days.seat_settling import settle_seats
from league.actions.match_days.seating import leave_table, reinstate, substitute
from league.actions.sheets.deals import Seen
from league.basics.refusals import OutOfStep
from league.forms.match_days.seating import LeavingForm, SeatHolderForm, SubstituteForm
from league.models import Change, Sheet, Stint
from league.queries.match_days.pushed_seats import pushed_on_sheet
from league.queries.match_days.seat_changes import seat_changes, who_may_return
from league.queries.match_days.seating import seating_of
from league.queries.results.log import LogEntry
from league.queries.sheets.record import outline_of
from league.queries.sheets.seats import known_next_deal
from league.views.base.organising import as_id, form_page, refusal_as_message, refusal_on
from league.views.match_days.seat_steps import SeatSteps
from league.views.match_days.seating import roster_for
from league.web.access import actor, sheet_for_corrector


@form_page
def sheet_seating(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    sheet = sheet_for_corrector(request, sheet_id)
    if sheet.table is None:
        raise Http404
    steps, wanted = SeatSteps(request, sheet.table.round, request.path), request.POST.get("do")
    stints, changes = outline_of(sheet).stints, seat_changes(sheet)
    if wanted in ("reinstate", "settle", "take_back"):
        with refusal_as_message(request):
            if wanted == "settle":
                return steps.run(lambda _said: _settle(request, sheet))
            if wanted == "reinstate":
                return steps.run(lambda _said: _reinstate(request, sheet, stints))
            return steps.run(partial(_take_back, request, changes))
        return redirect(request.path)
    roster = roster_for(seating_of(sheet.table.round))
    staying = [stint.player for stint in stints if stint.last_deal is None]
    sent = {wanted: request.POST}
    forms = {
        "substitute": SubstituteForm(
            sent.get("substitute"), prefix="substitute", sheet=sheet, staying=staying, roster=roster
        ),
        "leave": LeavingForm(sent.get("leave"), prefix="leave", sheet=sheet, staying=staying),
    }
    if (form := forms.get(wanted or "")) and form.is_valid() and request.POST.get("step") != "edit":
        with refusal_on(form):
            return steps.run(lambda _said: _change_seat(request, sheet, form), form)
    context = {
        "day": sheet.match_day,
        "sheet": sheet,
        "next_deal": known_next_deal(sheet),
        "stints": stints,
        "may_return": who_may_return(sheet, stints),
        "changes": changes,
        "pushed_changes": pushed_on_sheet(sheet),
        "players": roster.players,
        **forms,
    }
    return render(request, "organiser/match_days/sheet_seating.html", context)


def _seen(request: HttpRequest) -> Seen:
    """The table may play on meanwhile, because the preview names its deal."""
    return Seen(epoch=as_id(request.POST.get("epoch")))


def _reinstate(request: HttpRequest, sheet: Sheet, stints: list[Stint]) -> Change:
    for stint in stints:
        if stint.player_id == as_id(request.POST.get("player")):
            return reinstate(sheet=sheet, player=stint.player, seen=_seen(request), by=actor(request))
    raise OutOfStep


def _settle(request: HttpRequest, sheet: Sheet) -> Change:
    key, number = request.POST.get("pushed", ""), as_id(request.POST.get("from_deal"))
    return settle_seats(sheet=sheet, key=key, from_deal=number, seen=_seen(request), by=actor(request))


def _take_back(request: HttpRequest, changes: list[LogEntry], not_begun: bool) -> Change:
    for entry in changes:
        if entry.change.pk == as_id(request.POST.get("change")):
            return take_back_seats(change=entry.change, not_begun=not_begun, by=actor(request))
    raise OutOfStep


def _change_seat(request: HttpRequest, sheet: Sheet, form: SeatHolderForm) -> Change:
    chosen = form.cleaned_data
    common = {"from_deal": chosen["from_deal"], "goes_home": chosen["goes_home"], "seen": _seen(request)}
    if isinstance(form, SubstituteForm):
        return substitute(
            sheet=sheet, leaving=chosen["leaving"], player=chosen["who"], by=actor(request), **common
        )
    not_begun = chosen.get("not_begun", False)
    return leave_table(
        sheet=sheet, player=chosen["leaving"], not_begun=not_begun, by=actor(request), **common
    )
