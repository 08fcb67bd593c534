"""The desk: the whole hall at a glance, and what is done for a round or the day."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.match_days import closing
from league.actions.results import holding
from league.models import MatchDay, Round
from league.queries.base.evening import evening_of
from league.queries.match_days.attention import (
    concerns,
    open_objections,
    seatless_now,
    unconfirmed_tables,
)
from league.queries.match_days.pushed_seats import pushed_on_day
from league.queries.match_days.ties import crossings_of, prize_ties
from league.views.base.organising import form_page, refusal_as_message
from league.views.match_days.desk_sheet import paper_tables
from league.web.access import actor, day_for_organiser, round_for_organiser
from league.web.caching import fresh_page


@require_safe
@fresh_page
def desk(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    evening = evening_of(day)
    seatless = seatless_now(evening)
    context = {
        "day": day,
        "evening": evening,
        "concerns": concerns(evening.rounds, paper_tables(request)),
        "paper_tables": paper_tables(request),
        "objections": list(open_objections(day)),
        "pushed_changes": pushed_on_day(day),
        "crossings": crossings_of(evening),
        "prize_ties": prize_ties(evening),
        "unseated": seatless.latecomers,
        "sitting_out": seatless.sitting_out,
    }
    return render(request, "organiser/match_days/desk.html", context)


@form_page
def close_round(request: HttpRequest, day_id: int, round_id: int) -> HttpResponse:
    day, round = _round_of_day(request, day_id, round_id)
    if request.method == "POST":
        with refusal_as_message(request):
            closing.close_round(round=round, anyway="anyway" in request.POST, by=actor(request))
            messages.success(request, _("%(round)s is closed.") % {"round": round})
            return redirect("desk", day.pk)
    unconfirmed = unconfirmed_tables(round)
    return render(
        request,
        "organiser/match_days/close_round.html",
        {"day": day, "round": round, "unconfirmed": unconfirmed, "pushed_changes": pushed_on_day(day)},
    )


@require_POST
def reopen_round(request: HttpRequest, day_id: int, round_id: int) -> HttpResponse:
    day, round = _round_of_day(request, day_id, round_id)
    with refusal_as_message(request):
        closing.reopen_round(round=round, by=actor(request))
        messages.success(request, _("%(round)s is open again.") % {"round": round})
    return redirect("desk", day.pk)


@require_POST
def hold_results(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    with refusal_as_message(request):
        if "release" in request.POST:
            holding.release_results(day=day, by=actor(request))
        else:
            holding.hold_results(day=day, by=actor(request))
    return redirect("projector" if "projector" in request.POST else "desk", day.pk)


def _round_of_day(request: HttpRequest, day_id: int, round_id: int) -> tuple[MatchDay, Round]:
    day, round = day_for_organiser(request, day_id), round_for_organiser(request, round_id)
    if round.match_day != day:
        raise Http404
    return day, round
