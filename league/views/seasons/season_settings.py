"""The season form: for a new season, a copy, and a change."""

import re
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.seasons import add_season, change_season, copy_season, require_same_kind
from league.forms.seasons.options import RulesForm
from league.forms.seasons.season_settings import SeasonForm
from league.models import Season
from league.queries.results.season_effect import effect_of, scores_differently
from league.queries.seasons.days import has_sheets
from league.queries.seasons.rule_sentences import rule_sections, season_sections
from league.views.base.organising import form_page, refusal_on, sent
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
    form = SeasonForm(sent(request), like=season, name=next_name(season.name), starts_on=_next_start(season))
    if form.is_valid():
        with refusal_on(form):
            copy = copy_season(season=season, by=actor(request), **form.settings())
            return redirect("organise_season", copy.slug)
    return _page(request, form, title=_("Next season"), season=season, copying=True)


@form_page
def edit_season(request: HttpRequest, slug: str) -> HttpResponse:
    """Once there are sheets, a change of scoring is saved only after its effect was shown."""
    season = season_for_organiser(request, slug)
    form, title = SeasonForm(sent(request), like=season), _("Rules and settings")
    if form.is_valid():
        with refusal_on(form):
            changed = form.applied_to(season)
            require_same_kind(season, changed.rules)
            running = not season.closed and has_sheets(season)
            if (
                running
                and scores_differently(season, changed)
                and request.POST.get("shown") != form.digest(season)
            ):
                effect = effect_of(season, changed)
                return _page(
                    request, form, title=title, season=season, effect=effect, shown=form.digest(season)
                )
            change_season(
                season=season, reason=form.cleaned_data["reason"], by=actor(request), **form.settings()
            )
            messages.success(request, _("The settings are saved."))
            return redirect("organise_season", season.slug)
    return _page(request, form, title=title, season=season)


@require_safe
def rule_sentences(request: HttpRequest) -> HttpResponse:
    """The form's choices in words, for the script that shows them while they are made."""
    require_organiser(request)
    return render(request, "organiser/seasons/season_sentences.html", _sections(request.GET.dict()))


def next_name(name: str) -> str:
    """`Cup 2025/26` becomes `Cup 2026/27`."""

    def raised(number: re.Match[str]) -> str:
        return str(int(number[0]) + 1).zfill(len(number[0]))[-len(number[0]) :]

    return re.sub(r"\b(?:19|20)\d\d(?:[/–-]\d{2,4})?\b", lambda years: re.sub(r"\d+", raised, years[0]), name)


def _next_start(season: Season) -> date:
    start = season.starts_on
    return start.replace(year=start.year + 1, day=min(start.day, 28) if start.month == 2 else start.day)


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
