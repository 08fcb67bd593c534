"""Who goes on, and settling ties."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.match_days import going_on
from league.actions.match_days.play_offs import record_lot, start_play_off, take_back_lot
from league.forms.match_days.ties import TieForm
from league.models import MatchDay
from league.queries.base.evening import evening_of
from league.queries.match_days.ties import Tie, crossings_of, final_ties, settlements_of, tie_called
from league.queries.results.stages import players_in
from league.views.base.organising import as_id, form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, day_for_organiser


@form_page
def ties(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    if request.method == "POST":
        with refusal_as_message(request):
            take_back_lot(day=day, round_id=as_id(request.POST.get("lot")), by=actor(request))
        return redirect("ties", day.pk)
    evening = evening_of(day)
    context = {
        "day": day,
        "evening": evening,
        "crossings": crossings_of(evening),
        "ties": final_ties(day),
        "settlements": settlements_of(day),
    }
    return render(request, "organiser/match_days/ties.html", context)


@form_page
def settle_tie(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    evening = evening_of(day)
    tie = tie_called(evening, request.GET.get("tie", ""))
    if tie is None:
        messages.info(
            request, _("These players are not tied, or no longer. Please look at the ranking again.")
        )
        return redirect("ties", day.pk)
    form = TieForm(sent(request), tie=tie, rules=day.season.rules, way=request.GET.get("way", ""))
    if form.is_valid():
        with refusal_on(form):
            return _settle(request, day, tie, form)
    context = {"day": day, "evening": evening, "tie": tie, "form": form}
    return render(request, "organiser/match_days/settle_tie.html", context)


@require_POST
def rule_on_going_on(request: HttpRequest, day_id: int) -> HttpResponse:
    day, posted, by = day_for_organiser(request, day_id), request.POST, actor(request)
    number = as_id(posted.get("stage"))
    with refusal_as_message(request):
        if "gone" in posted:
            going_on.move_up_next(day=day, stage_number=number, gone=as_id(posted["gone"]), by=by)
        else:
            players = list(map(as_id, posted.get("take_back", "").split()))
            going_on.take_back_rulings(day=day, stage_number=number, players=players, by=by)
    return redirect("desk", day.pk)


def _settle(request: HttpRequest, day: MatchDay, tie: Tie, form: TieForm) -> HttpResponse:
    chosen, by = form.cleaned_data, actor(request)
    if chosen["way"] == "play_off":
        sheet = start_play_off(
            day=day,
            players=form.playing(),
            settles=tie.settles,
            stage=tie.stage,
            scoring=chosen["scoring"],
            deals=chosen["deals"],
            by=by,
        )
        return redirect("desk_sheet", sheet.public_id)
    if chosen["way"] == "lot":
        drawn, behind = form.drawn(), form.not_drawn()
        record_lot(day=day, players=drawn, behind=behind, settles=tie.settles, stage=tie.stage, by=by)
        messages.success(request, _("The lot is recorded."))
    elif tie.stage:
        going_on.let_all_through(day=day, stage_number=tie.stage.number, players=players_in(tie.rows), by=by)
    return redirect("desk", day.pk)
