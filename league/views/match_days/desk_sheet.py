"""One sheet on the desk: ending it early, locking and unlocking it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.actions.match_days.closing import lock_sheet, unlock_sheet
from league.actions.sheets.events import Event, record_event
from league.basics.refusals import OutOfStep
from league.forms.match_days.totals import SeenForm
from league.models import MatchDay, Table
from league.queries.base.evening import progress_of
from league.queries.base.rounds import other_sheets_at
from league.queries.match_days.table_cards import card_of_sheet
from league.queries.sheets.record import Record, record_of
from league.views.base.organising import form_page, refusal_as_message
from league.web.access import actor, sheet_at_table
from league.web.hosts import phones_can_reach, reachable_url
from league.web.qr import qr_svg

PAPER_TABLES = "paper_tables"


@form_page
def desk_sheet(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    record, table, day = at_table(request, sheet_id)
    sheet = record.sheet
    if kept_on := request.POST.get("kept_on"):
        others = [pk for pk in paper_tables(request) if pk != table.pk]
        request.session[PAPER_TABLES] = [*others, table.pk] if kept_on == "paper" else others
        return redirect("desk", day.pk)
    if request.method == "POST":
        with refusal_as_message(request):
            _take_step(request, record)
        return redirect("desk_sheet", sheet.public_id)
    context = {
        "day": day,
        "sheet": sheet,
        "stints": record.stints,
        "table": progress_of(sheet, table),
        "other_sheets": other_sheets_at(table, sheet),
        "paper_tables": paper_tables(request),
        "seen": SeenForm(record),
        "card": card_of_sheet(sheet),
        "qr": phones_can_reach(request) and qr_svg(reachable_url(request, sheet.table_url)),
    }
    return render(request, "organiser/match_days/desk_sheet.html", context)


def paper_tables(request: HttpRequest) -> list[int]:
    """Kept in the session, because it changes no result: it only quiets this organiser's desk."""
    return list(request.session.get(PAPER_TABLES, []))


def at_table(request: HttpRequest, sheet_id: UUID) -> tuple[Record, Table, MatchDay]:
    sheet, table = sheet_at_table(request, sheet_id)
    return record_of(sheet), table, table.round.match_day


def _take_step(request: HttpRequest, record: Record) -> None:
    sheet, step, by = record.sheet, request.POST.get("step", ""), actor(request)
    form = SeenForm(record, request.POST)
    if step == "lock":
        lock_sheet(sheet=sheet, by=by)
    elif step == "unlock":
        unlock_sheet(sheet=sheet, reason=request.POST.get("reason", ""), by=by)
    elif step in (Event.END, Event.RESUME) and form.is_valid():
        record_event(sheet=sheet, event=Event(step), seen=form.seen(), by=by)
    else:
        raise OutOfStep
