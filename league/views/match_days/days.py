"""A match day's own page, which leads through the evening, and its form."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.actions.match_days.days import add_match_day, change_match_day, remove_match_day
from league.basics.dates import evening_date
from league.forms.match_days.days import MatchDayForm
from league.models import MatchDay, Round
from league.queries.match_days.attendance import planned_games
from league.views.base.organising import form_page, refusal_as_message, refusal_on, sent
from league.web.access import actor, day_for_organiser, season_for_organiser

CARRIED_OVER = ("venue", "round_count", "deals_per_round", "table_count")


@require_safe
@never_cache
def day_page(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    counting = Q(tables__sheets__voided=False)
    playing = counting & Q(tables__sheets__finished=False, tables__sheets__locked=False)
    counts = {
        "table_count": Count("tables", distinct=True),
        "playing": Count("tables__sheets", filter=playing),
    }
    rounds = list(day.rounds.annotate(**counts).order_by("number"))
    drawn = [round_ for round_ in rounds if round_.seating != Round.Seating.FREE]
    first_to_come = rounds[-1].number + 1 if rounds else 1
    # An evening that was played without a draw, or imported, has nothing left to lead through.
    over = bool(rounds) and not drawn and day.date < evening_date()
    to_come = range(first_to_come, first_to_come + (0 if over else day.round_count - len(drawn)))
    heads = day.attendances.filter(present=True).count()
    if drawn and not drawn[-1].closed:
        step = "play"
    elif drawn and not to_come:
        step = "prizes"
    else:
        step = "draw" if drawn else "check_in"
    context = {
        "day": day,
        "heads": heads,
        "rounds": rounds,
        "current_round": drawn[-1] if step == "play" else None,
        "to_come": to_come,
        "step": "" if over or day.season.closed else step,
        "over_limit": planned_games(day) > day.season.game_limit,
    }
    return render(request, "organiser/match_days/day.html", context)


@form_page
def new_day(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_organiser(request, slug)
    last = season.match_days.last()
    form = MatchDayForm(sent(request), season=season, initial={**_values(last), "date": evening_date()})
    twin = None
    if form.is_valid():
        twin = season.match_days.filter(date=form.cleaned_data["date"]).last()
        if twin is None or request.POST.get("beside") == str(twin.pk):
            with refusal_on(form):
                day = add_match_day(season=season, by=actor(request), **form.cleaned_data)
                return redirect("organise_day", day.pk)
    return render(
        request, "organiser/match_days/day_form.html", {"season": season, "form": form, "twin": twin}
    )


@form_page
def edit_day(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    form = MatchDayForm(sent(request), season=day.season, initial={**_values(day), "date": day.date})
    if form.is_valid():
        with refusal_on(form):
            change_match_day(day=day, by=actor(request), **form.cleaned_data)
            return redirect("organise_day", day.pk)
    return render(
        request, "organiser/match_days/day_form.html", {"season": day.season, "day": day, "form": form}
    )


@require_POST
def remove_day(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    with refusal_as_message(request):
        remove_match_day(day=day, by=actor(request))
        messages.success(request, _("The match day %(day)s is removed.") % {"day": day})
    return redirect("organise_season", day.season.slug)


def _values(day: MatchDay | None) -> dict[str, Any]:
    return {name: getattr(day, name) for name in CARRIED_OVER} if day else {}
