"""Importing files in the browser: choose them, look at the preview, confirm."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from league.actions.transfer.destinations import Destination
from league.actions.transfer.plan import Plan, Wishes, plan_import
from league.actions.transfer.run import import_in_steps, import_parts, usual_date
from league.actions.writing import Actor
from league.basics.names import sort_key
from league.basics.refusals import Refused
from league.basics.uploads import drop_upload, keep_upload, kept_upload
from league.files.limits import MAX_BYTES, MEGABYTE
from league.files.parts import Part, SheetPart, TotalsPart, read_files
from league.files.problems import BadFile
from league.files.summaries import summary_of
from league.forms.transfer import DestinationForm, ImportForm
from league.models import Season
from league.queries.seasons.days import days_with_rounds
from league.web.access import actor, may_edit_player, season_for_organiser

PROGRESS_TYPE = "application/x-ndjson"


@require_http_methods(["GET", "HEAD", "POST"])
def import_files(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_organiser(request, slug)
    problems = []
    form = DestinationForm(request.POST if request.method == "POST" else None, season=season)
    if form.is_valid():
        files = [(str(file.name), file.read(MAX_BYTES + 1)) for file in request.FILES.getlist("files")]
        files.sort(key=lambda file: _natural_order(file[0]))
        try:
            if not files:
                raise BadFile(_("Please choose a file."))
            _read(files, season, form.destination())
            if not (upload_id := keep_upload(files, _owner(request, season))):
                raise BadFile(_("The server is busy, or its disk is full. Please choose the files again."))
        except BadFile as error:
            problems = error.problems
        else:
            chosen = {name: value for name, value in asdict(form.destination()).items() if value}
            return redirect(reverse("import_preview", args=[slug], query={"upload": upload_id, **chosen}))
    context = {
        "season": season,
        "form": form,
        "problems": problems,
        "done": request.GET.get("done") == "1",
        "megabytes": MAX_BYTES // MEGABYTE,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "days": days_with_rounds(season),
    }
    return render(
        request, "organiser/transfer/import_files.html", context, status=400 if form.is_bound else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def import_preview(request: HttpRequest, slug: str) -> HttpResponseBase:
    season = season_for_organiser(request, slug)
    upload_id = request.GET.get("upload", "")
    files = kept_upload(upload_id, _owner(request, season))
    if files is None:
        messages.info(
            request, _("These files are imported already, or waited too long. Choose them again to see.")
        )
        return redirect("import_files", slug)
    if "discard" in request.POST:
        drop_upload(upload_id)
        return redirect("import_files", slug)
    destination = Destination(request.GET.get("stage", ""), "play_off" in request.GET)
    try:
        parts = _read(files, season, destination)
    except BadFile as error:  # The season's rules have changed since the upload.
        messages.error(request, str(error))
        return redirect("import_files", slug)

    wishes = Wishes(guess=True, destination=destination, may_edit=partial(may_edit_player, request))
    plan = plan_import(season, parts, wishes)
    title_dates = {date for part in parts for date in part.title_dates}
    form = ImportForm(
        request.POST if request.method == "POST" else None,
        matches=plan.matches,
        needs_date=any(_needs_date(item.part) for item in plan.results),
        initial={"date": title_dates.pop() if len(title_dates) == 1 else usual_date(season, destination)},
    )
    if form.is_valid():
        wishes = replace(wishes, choices=form.choices(), guess=False, date=form.cleaned_data.get("date"))
        if PROGRESS_TYPE in request.headers.get("Accept", ""):
            lines = _progress_lines(season, parts, wishes, actor(request), upload_id)
            return StreamingHttpResponse(
                lines, content_type=PROGRESS_TYPE, headers={"X-Accel-Buffering": "no"}
            )
        try:
            import_parts(season=season, parts=parts, wishes=wishes, by=actor(request))
        except (BadFile, Refused) as error:
            plan = plan_import(season, parts, wishes)
            plan.problems = str(error).splitlines()
        else:
            drop_upload(upload_id)
            return redirect(_done_url(season))
    return _preview(request, season, plan, form)


def _read(files: list[tuple[str, bytes]], season: Season, destination: Destination) -> list[Part]:
    return read_files(files, destination.rules_for_reading(season.rules, tournament=season.is_tournament))


def _preview(request: HttpRequest, season: Season, plan: Plan, form: ImportForm) -> HttpResponse:
    certain = [match for match in plan.matches.values() if not match.candidates]
    context = {
        "season": season,
        "plan": plan,
        "form": form,
        "items": [(item, summary_of(item.part)) for item in plan.items],
        "new": [match.person for match in certain if match.is_new],
        "known": [match.full_name for match in certain if not match.is_new],
        # An answer to a question can mend a problem, so those leave the button there.
        "may_confirm": bool(form.doubts) or (plan.changes_anything and not plan.problems),
    }
    return render(
        request, "organiser/transfer/import_preview.html", context, status=400 if form.is_bound else 200
    )


def _progress_lines(
    season: Season, parts: Sequence[Part], wishes: Wishes, by: Actor, upload_id: str
) -> Iterator[str]:
    """A line for each percent, while the import's transaction is open. `done` comes after its commit."""
    shown = -1
    try:
        with closing(import_in_steps(season=season, parts=parts, wishes=wishes, by=by)) as steps:
            for _plan, done, total in steps:
                if (percent := 100 * done // max(total, 1)) > shown:
                    shown = percent
                    yield json.dumps({"percent": percent}) + "\n"
    except (BadFile, Refused) as error:
        yield json.dumps({"problems": str(error).splitlines()}) + "\n"
    else:
        drop_upload(upload_id)
        yield json.dumps({"done": _done_url(season)}) + "\n"


def _natural_order(name: str) -> str:
    """Runde 2 comes before Runde 10. A browser sends files in no order that the user could choose."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), sort_key(name))


def _needs_date(part: Part) -> bool:
    return isinstance(part, SheetPart) or (isinstance(part, TotalsPart) and part.sitting.date is None)


def _owner(request: HttpRequest, season: Season) -> str:
    return f"{request.user.pk}/{season.pk}"


def _done_url(season: Season) -> str:
    return f"{reverse('import_files', args=[season.slug])}?done=1"
