"""The season form: for a new season, a copy, and a change."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.seasons import add_season, change_season, copy_season
from league.forms.seasons.options import RulesForm
from league.forms.seasons.season_settings import SeasonForm
from league.models import Season
from league.queries.seasons.rule_sentences import rule_sections, season_sections
from league.views.base.organising import form_page, refusal_on, sent
from league.views.seasons.changing import effect_to_show, next_name, same_date_next_year
from league.views.seasons.tournaments import edit_tournament, next_tournament
from league.web.access import actor, may_add_seasons, require, require_organiser, season_for_organiser

# No sentence speaks of these fields, so what is typed there must not keep the sentences away.
UNSPOKEN = {"name": "-", "starts_on": date(2000, 1, 1), "objection_days": 0, "reason": ""}


@form_page
def new_season(request: HttpRequest) -> HttpResponse:
    require(request, may_add_seasons(request))
    form = SeasonForm(sent(request), name=f"Bezirkswertung {timezone.localdate().year}")
    if form.is_valid():
        with refusal_on(form):
            return redirect("organise_season", add_season(by=actor(request), **form.settings()).slug)
    return _page(request, form, title=_("New season"))


@form_page
def next_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_organiser(request, slug)
    require(request, may_add_seasons(request))
    if season.is_tournament:
        return next_tournament(request, season)
    start = same_date_next_year(season.starts_on)
    form = SeasonForm(sent(request), like=season, name=next_name(season.name), starts_on=start)
    if form.is_valid():
        with refusal_on(form):
            copy = copy_season(season=season, by=actor(request), **form.settings())
            return redirect("organise_season", copy.slug)
    return _page(request, form, title=_("Next season"), season=season, copying=True)


@form_page
def edit_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_organiser(request, slug)
    if season.is_tournament:
        return edit_tournament(request, season)
    form, effect = SeasonForm(sent(request), like=season), None
    if form.is_valid():
        with refusal_on(form):
            if not (effect := effect_to_show(request, form, season)):
                reason = form.cleaned_data["reason"]
                change_season(season=season, reason=reason, by=actor(request), **form.settings())
                messages.success(request, _("The settings are saved."))
                return redirect("organise_season", season.slug)
    return _page(request, form, title=_("Rules and settings"), season=season, **effect or {})


@require_safe
def rule_sentences(request: HttpRequest) -> HttpResponse:
    """The form's choices in words, for the script that shows them while they are made."""
    require_organiser(request)
    return render(request, "organiser/seasons/season_sentences.html", _sections(request.GET.dict()))


def _sections(values: dict[str, Any]) -> dict[str, Any]:
    """The counting is left out while a choice that it depends on is missing or wrong."""
    form, rules = SeasonForm({**values, **UNSPOKEN}), RulesForm(values)
    if form.is_valid():
        return {"sections": season_sections(form.applied_to(Season())), "complete": True}
    chosen = rules.cleaned_data if rules.is_valid() else None
    return {"sections": rule_sections(chosen["preset"], chosen["options"]) if chosen else []}


def _page(request: HttpRequest, form: SeasonForm, **context: Any) -> HttpResponse:
    sections = _sections({field.name: field.value() for field in form})
    return render(request, "organiser/seasons/season_form.html", {"form": form, **sections, **context})
