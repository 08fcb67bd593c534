from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.match_days.adjustments import give_adjustment, withdraw_adjustment
from league.forms.match_days.adjustments import AdjustmentForm
from league.queries.match_days.days import adjustments_of
from league.views.base.organising import form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, day_for_organiser


@form_page
def adjustments(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    form = AdjustmentForm(day, sent(request))
    if form.is_valid():
        player = form.players[form.cleaned_data["player"]]
        with refusal_on(form):
            give_adjustment(
                day=day,
                player=player,
                halves=form.halves(),
                reason=form.cleaned_data["reason"],
                form_id=str(form.cleaned_data["form_id"]),
                by=actor(request),
            )
            messages.success(request, _("Entered for %(name)s.") % {"name": player})
            return redirect("adjustments", day.pk)
    given = adjustments_of(day)
    return render(
        request, "organiser/match_days/adjustments.html", {"day": day, "form": form, "given": given}
    )


@require_POST
def withdraw(request: HttpRequest, day_id: int, adjustment_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    with refusal_as_message(request):
        withdraw_adjustment(
            adjustment=get_object_or_404(adjustments_of(day), pk=adjustment_id), by=actor(request)
        )
    return redirect("adjustments", day.pk)
