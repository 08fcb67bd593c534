"""Importing files in the browser: choose them, look at the preview, confirm."""

import datetime
import hashlib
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
from league.basics.uploads import Files, drop_upload, keep_upload, kept_upload
from league.files.dates import read_date
from league.files.limits import MAX_BYTES, MEGABYTE
from league.files.parts import Part, TotalsPart
from league.files.problems import BadFile
from league.files.reading import Reading
from league.files.summaries import summary_of
from league.forms.list_choices import ROLE_LABELS, USE_LABELS, ListGrid, chosen_in
from league.forms.transfer import DestinationForm, ImportForm
from league.models import Season
from league.queries.seasons.days import days_with_rounds
from league.queries.transfer.past_imports import newest_imports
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
        if pasted := request.POST.get("pasted", "").rstrip():
            files.append((_("Pasted cells"), pasted.encode("utf-8-sig", "replace")))
        try:
            if not files:
                raise BadFile(_("Please choose a file."))
            if (reading := _read(request, files, season, form.destination())).is_hopeless:
                raise BadFile(*reading.problems)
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
        "imports": newest_imports(season),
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
    reading = _read(request, files, season, destination)
    if reading.is_hopeless:  # The season's rules have changed since the upload.
        messages.error(request, "\n".join(reading.problems))
        return redirect("import_files", slug)

    parts = [] if reading.problems else reading.parts
    may_edit = partial(may_edit_player, request)
    date = _typed_date(request) or _proposed_date(season, parts, destination)
    wishes = Wishes(
        guess=True, date=date, destination=destination, listings=reading.listings, may_edit=may_edit
    )
    plan = plan_import(season, parts, wishes)
    plan.problems += reading.problems
    # Only what has been seen is imported. Without scripts, a changed choice first leads to its preview.
    is_seen = "refresh" not in request.POST and request.POST.get("seen") in (None, _fingerprint(plan))
    if request.method != "POST" or not is_seen or reading.problems:
        answers = {
            name: value for name, value in request.POST.items() if name.startswith(("name-", "same_day"))
        }
        return _preview(
            request, season, reading, plan, ImportForm(plan=plan, initial={**answers, "date": date})
        )
    form = ImportForm(request.POST, plan=plan)
    if form.is_valid():
        same_day = form.cleaned_data.get("same_day") == "yes"
        wishes = replace(wishes, choices=form.choices(), guess=False, same_day=same_day)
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
    return _preview(request, season, reading, plan, form)


def _read(request: HttpRequest, files: Files, season: Season, destination: Destination) -> Reading:
    rules = destination.rules_for_reading(season.rules, tournament=season.is_tournament)
    return Reading(rules, choose=partial(chosen_in, request.POST)).read(files)


def _typed_date(request: HttpRequest) -> datetime.date | None:
    return read_date(request.POST.get("date", "")[:40])


def _proposed_date(season: Season, parts: Sequence[Part], destination: Destination) -> datetime.date | None:
    """A league's totals are seldom tonight's, so without a date in the file the organiser is asked."""
    if len(dates := {date for part in parts for date in part.title_dates}) == 1:
        return dates.pop()
    has_totals = any(isinstance(part, TotalsPart) and part.sitting.date is None for part in parts)
    return None if has_totals and not season.is_tournament else usual_date(season, destination)


def _fingerprint(plan: Plan) -> str:
    shown = [(item.part.people, getattr(item.part, "lines", ()), bool(item.skipped)) for item in plan.items]
    return hashlib.sha256(ascii(shown).encode()).hexdigest()


def _preview(
    request: HttpRequest, season: Season, reading: Reading, plan: Plan, form: ImportForm
) -> HttpResponse:
    certain = [match for match in plan.matches.values() if not match.candidates]
    taken = sum(listing.is_taken for listing in reading.listings)
    context = {
        "season": season,
        "plan": plan,
        "form": form,
        "seen": _fingerprint(plan),
        "has_changed": "seen" in request.POST and "refresh" not in request.POST and not form.is_bound,
        "grids": [ListGrid(listing, max(taken, 1)) for listing in reading.listings],
        "roles": ROLE_LABELS,
        "uses": USE_LABELS,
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


def _owner(request: HttpRequest, season: Season) -> str:
    return f"{request.user.pk}/{season.pk}"


def _done_url(season: Season) -> str:
    return f"{reverse('import_files', args=[season.slug])}?done=1"
