"""Saving a match day as the file that another site imports."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.queries.results.calendar import progress_of
from league.queries.transfer.day_transfer import day_file
from league.views.transfer.exports import download
from league.web.access import day_for_organiser


@require_safe
def day_transfer(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    (progress,) = (one for one in progress_of(day.season) if one.day == day)
    context = {"day": day, "played": progress.sheets, "unfinished": progress.open_sheets}
    return render(request, "organiser/transfer/day_transfer.html", context)


@require_safe
def day_transfer_file(request: HttpRequest, day_id: int) -> HttpResponse:
    day = day_for_organiser(request, day_id)
    return download(day_file(day), "application/json", "json", _("Match day"), day.date, day.venue)
