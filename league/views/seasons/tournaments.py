"""The tournament's form: for a new one, for next year's, and for a change."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.match_days.tournaments import add_tournament, change_tournament, copy_tournament
from league.basics.dates import evening_date
from league.forms.seasons.tournaments import NewTournamentForm, TournamentForm
from league.models import Season
from league.queries.match_days.attendance import head_count
from league.queries.match_days.days import latest_day
from league.queries.seasons.rule_sentences import rule_sections
from league.views.base.organising import form_page, refusal_on, sent
from league.views.seasons.changing import effect_to_show, next_name, same_weekday_next_year
from league.web.access import actor, may_add_seasons, require, require_organiser, season_for_organiser

# No sentence speaks of these fields, so what is typed there must not keep the sentences away.
UNSPOKEN = {"name": "-", "date": "2000-01-01", "venue": "", "objection_days": 0, "club_best": 1, "reason": ""}


@form_page
def new_tournament(request: HttpRequest) -> HttpResponse:
    require(request, may_add_seasons(request))
    form = NewTournamentForm(sent(request), date=evening_date())
    if form.is_valid():
        with refusal_on(form):
            return redirect("organise_day", add_tournament(by=actor(request), **_arguments(form)).pk)
    return _page(request, form, title=_("New tournament"))


def next_tournament(request: HttpRequest, season: Season) -> HttpResponse:
    day = latest_day(season)
    form = NewTournamentForm(
        sent(request),
        like=season,
        day=day,
        name=next_name(season.name),
        date=same_weekday_next_year(day.date if day else season.starts_on),
        **_heads(season),
    )
    if form.is_valid():
        with refusal_on(form):
            copy = copy_tournament(season=season, by=actor(request), **_arguments(form))
            return redirect("organise_day", copy.pk)
    return _page(request, form, title=_("Like last year"), season=season, copying=True)


def edit_tournament(request: HttpRequest, season: Season) -> HttpResponse:
    day = latest_day(season)
    date = day.date if day else season.starts_on
    form, effect = TournamentForm(sent(request), like=season, day=day, date=date, **_heads(season)), None
    if form.is_valid():
        with refusal_on(form):
            if not (effect := effect_to_show(request, form, season)):
                reason = form.cleaned_data["reason"]
                day = change_tournament(season=season, reason=reason, by=actor(request), **_arguments(form))
                messages.success(request, _("The settings are saved."))
                return redirect("organise_day", day.pk)
    return _page(request, form, title=_("Change the tournament"), season=season, **effect or {})


@require_safe
def tournament_sentences(request: HttpRequest) -> HttpResponse:
    """The form's choices in words, for the script that shows them while they are made."""
    require_organiser(request)
    slug = request.GET.get("like")
    like = season_for_organiser(request, slug) if slug else None
    return render(
        request, "organiser/seasons/tournament_sentences.html", _sentences(request.GET.dict(), like)
    )


def _heads(season: Season) -> dict[str, int]:
    day = latest_day(season)
    heads = head_count(day) if day else 0
    return {"heads": heads} if heads > 1 else {}


def _arguments(form: TournamentForm) -> dict[str, Any]:
    return {**form.settings(), **form.day_settings(), "stages": form.cleaned_data["stages"]}


def _sentences(values: dict[str, Any], like: Season | None) -> dict[str, Any]:
    form = TournamentForm({**values, **UNSPOKEN}, like=like)
    if not form.is_valid():
        labels = {name: f"{field.label}: " for name, field in form.fields.items()}
        return {"faults": [f"{labels.get(name, '')}{errors[0]}" for name, errors in form.errors.items()]}
    chosen = form.cleaned_data
    sections = rule_sections(chosen["preset"], chosen["options"], player_limits=False)
    return {"outlook": form.outlook(), "rules": chosen["options"], "sections": sections}


def _page(request: HttpRequest, form: TournamentForm, **context: Any) -> HttpResponse:
    said = _sentences({field.name: field.value() for field in form}, form.like)
    return render(request, "organiser/seasons/tournament_form.html", {"form": form, **said, **context})
