"""Drawing a round, and drawing it again."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.match_days.draws import discard_round, draw_next_round, redraw_round
from league.actions.match_days.lots import no_split_sentence
from league.basics.refusals import OutOfStep
from league.forms.match_days.draw import DrawForm, sizes_in_words
from league.queries.base.evening import sheets_before_draw
from league.queries.base.rounds import counted_rounds, drawn_round, next_round_number
from league.queries.match_days.draw_plan import plan_draw
from league.queries.match_days.entrants import why_not_yet
from league.views.base.organising import form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, day_for_organiser, round_for_organiser


@form_page
def draw(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    form = DrawForm(sent(request), plan=plan_draw(day, next_round_number(day)))
    if form.is_valid():
        with refusal_on(form):
            round_ = draw_next_round(
                day=day,
                number=form.cleaned_data["number"],
                wishes=form.wishes(),
                despite_open_sheets=form.cleaned_data["despite_open_sheets"],
                by=actor(request),
            )
            return redirect("organise_round", round_.pk)
    # A double click: the first one has drawn this very round.
    if form.is_bound and (drawn := drawn_round(day, form.cleaned_data.get("number", 0))):
        messages.info(request, _("%(round)s has already been drawn.") % {"round": drawn})
        return redirect("organise_round", drawn.pk)
    return _page(request, form, open_sheets=sheets_before_draw(day))


@form_page
def redraw(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = round_for_organiser(request, round_id)
    form = DrawForm(sent(request), plan=plan_draw(round_.match_day, round_.ordinal or 1))
    if form.is_valid():
        with refusal_on(form):
            try:
                redraw_round(round_=round_, wishes=form.wishes(), by=actor(request))
            except OutOfStep as overtaken:
                messages.warning(request, str(overtaken))
            return redirect("organise_round", round_.pk)
    return _page(request, form, round=round_)


@require_POST
def discard(request: HttpRequest, round_id: int) -> HttpResponse:
    round_ = round_for_organiser(request, round_id)
    with refusal_as_message(request):
        discard_round(round_=round_, by=actor(request))
        messages.success(request, _("The draw of %(round)s is taken back.") % {"round": round_})
        return redirect("draw", round_.match_day_id)
    return redirect("organise_round", round_.pk)


def _page(request: HttpRequest, form: DrawForm, **context: Any) -> HttpResponse:
    plan = form.plan
    context |= {
        "day": plan.day,
        "rounds": counted_rounds(plan.day),
        "form": form,
        "plan": plan,
        "not_yet": why_not_yet(plan.day, plan.stage, plan.number),
        "tables": sizes_in_words(plan.sizes),
        "no_split": "" if plan.sizes else no_split_sentence(plan.heads, plan.room),
    }
    return render(request, "organiser/match_days/draw.html", context)
