"""The pages that change one deal. The table link reaches the first two."""

from copy import copy
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from league.actions.sheets import deal_changes
from league.actions.sheets.renumbering import make_room
from league.forms.corrections.changes import MoveForm, NoteForm, ReasonForm
from league.forms.sheets.hands import DealForm, HandsForm, hand_fields
from league.models import Deal
from league.queries.corrections.deal_rows import deal_row, names_by_seat
from league.queries.corrections.objections import objections_to
from league.queries.sheets.deals import seats_in_deal
from league.queries.sheets.record import Record
from league.rules.halves import as_text
from league.views.corrections.correction_steps import Visit

PAGES = "organiser/corrections"


def correct_deal(request: HttpRequest, deal_id: int, **sheet: Any) -> HttpResponse:
    visit = Visit.of(request, **sheet)
    deal = visit.deal(deal_id)
    form = visit.form(DealForm, visit.record, deal)
    return visit.steps(
        form,
        lambda: deal_changes.correct_deal(deal=deal, entry=form.entry, **form.common(), by=visit.by),
        f"{PAGES}/correct.html",
        **_about(visit, deal),
    )


def insert_deal(request: HttpRequest, **sheet: Any) -> HttpResponse:
    visit = Visit.of(request, **sheet)
    record, asked = visit.record, request.GET.get("number", "")
    if asked and not (asked.isascii() and asked.isdigit() and len(asked) < 6 and int(asked) > 0):
        raise Http404
    number, as_previous = int(asked or len(record.deals) + 1), "previous" in request.GET
    seatings = [deal_changes.seating_for_insert(record, number, previous) for previous in (False, True)]
    # The sheet as it will be up to the new deal, to know who is in.
    ahead = Record(record.sheet, list(map(copy, record.stints)), record.deals[: number - 1])
    make_room(ahead, number, seatings[as_previous])
    fields = hand_fields(visit.sheet, names_by_seat(ahead, number), seats_in_deal(ahead, number), None)
    form = visit.form(HandsForm, fields)
    return visit.steps(
        form,
        lambda: deal_changes.insert_deal(
            sheet=visit.sheet,
            number=number,
            entry=form.entry,
            seated_as_previous=as_previous,
            **form.common(),
            by=visit.by,
        ),
        f"{PAGES}/insert.html",
        number=number,
        as_previous=as_previous,
        seating_changes=seatings[0] != seatings[1],
        neighbours=[deal_row(record, deal) for deal in record.deals[max(number - 2, 0) : number]],
        # The number belongs to the form, also when the table has entered another deal since.
        form_url=f"?number={number}{'&previous' * as_previous}",
    )


def move_hand(request: HttpRequest, sheet_id: UUID, deal_id: int) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    deal = visit.deal(deal_id)
    about = _about(visit, deal)
    seats = [
        (seat, f"{name} ({as_text(held.hand.halves)})" if held.hand else name)
        for seat, (name, held) in enumerate(about["row"].seats)
    ]
    form = visit.form(MoveForm, seats)
    return visit.steps(
        form,
        lambda: deal_changes.move_hand(
            deal=deal,
            seat=form.cleaned_data["seat"],
            to_seat=form.cleaned_data["to_seat"],
            **form.common(),
            by=visit.by,
        ),
        f"{PAGES}/move.html",
        **about,
    )


def void_deal(request: HttpRequest, sheet_id: UUID, deal_id: int) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    deal, form = visit.deal(deal_id), visit.form(ReasonForm)
    return visit.steps(
        form,
        lambda: deal_changes.void_deal(deal=deal, **form.common(), by=visit.by),
        f"{PAGES}/void_deal.html",
        **_about(visit, deal),
    )


def note_deal(request: HttpRequest, sheet_id: UUID, deal_id: int) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    deal, form = visit.deal(deal_id), visit.form(NoteForm)
    return visit.steps(
        form,
        lambda: deal_changes.note_deal(deal=deal, **form.common(), by=visit.by),
        f"{PAGES}/note.html",
        **_about(visit, deal),
    )


def _about(visit: Visit, deal: Deal) -> dict[str, Any]:
    waiting = [] if visit.at_table else objections_to(visit.sheet).unanswered
    objections = [objection for objection in waiting if objection.deal == deal]
    return {"deal": deal, "row": deal_row(visit.record, deal), "objections": objections}
