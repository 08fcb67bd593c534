"""Moving a sheet into a season, or out of one."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from league.actions.corrections.moving import move_into_season, move_out_of_season
from league.forms.corrections.changes import ReasonForm
from league.forms.corrections.moving import IntoSeasonForm
from league.models import Change
from league.queries.sheets.counting import why_it_cannot_count
from league.views.corrections.correction_steps import Steps, Visit
from league.web import access


def into_season(request: HttpRequest, key: str) -> HttpResponse:
    """A friendly game is private, so the organiser needs its table link."""
    access.require_organiser(request)
    visit, by = Visit.of(request, key=key), access.actor(request)
    sheet = visit.sheet
    obstacles = {season: why_it_cannot_count(visit.record, season) for season in access.open_seasons(request)}
    seasons = [season for season, why in obstacles.items() if not why]
    context = {
        "sheet": sheet,
        "back_url": visit.overview_url,
        "obstacles": list(filter(None, obstacles.values())),
    }
    if sheet.season or sheet.voided or not seasons:
        return render(request, "organiser/corrections/no_season.html", context)
    form = visit.form(IntoSeasonForm, visit.record, seasons)

    def action() -> Change:
        season, day = form.destination
        return move_into_season(sheet=sheet, season=season, day=day, meant=form.meant, **form.common(), by=by)

    shown = [form.destination[0]] if form.is_valid() else []
    steps = Steps(request, by, reverse("sheet_corrections", args=[sheet.public_id]), sheet, shown)
    return steps.run(form, action, "organiser/corrections/into_season.html", **context)


def out_of_season(request: HttpRequest, sheet_id: UUID) -> HttpResponse:
    visit = Visit.of(request, sheet_id)
    form = visit.form(ReasonForm)
    return visit.steps(
        form,
        lambda: move_out_of_season(sheet=visit.sheet, **form.common(), by=visit.by),
        "organiser/corrections/out_of_season.html",
    )
