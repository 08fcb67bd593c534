"""A scorekeeper's own sheets, and starting a new one."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from league.actions.sheets.starting import start_season_sheet, start_sheet
from league.basics.refusals import Refused
from league.forms.names import answer_for
from league.forms.seasons.options import RulesForm
from league.forms.sheets.start import StartForm
from league.models import Sheet
from league.queries.players.roster import Roster
from league.queries.sheets.started import linked_sheets, recent_names, sheets_started_by
from league.web.access import actor, may_start_sheets, require, require_account, seasons_to_play_in
from league.web.throttle import GUEST_SHEETS, Throttled

SHEETS_A_PAGE = 20


@require_safe
@never_cache
def my_sheets(request: HttpRequest) -> HttpResponse:
    require_account(request)
    sheets = linked_sheets(request.user.pk, seasons_to_play_in(request))
    page = Paginator(sheets, SHEETS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "table/my_sheets.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    require(request, may_start_sheets(request))
    # A visitor learns nothing of the league's players, and seats only guests.
    roster = Roster(None if request.user.is_authenticated else [])
    sent = request.POST if request.method == "POST" else None
    last = sheets_started_by(request.user.pk).first()
    season = request.GET.get("season")
    form = StartForm(sent, seasons=seasons_to_play_in(request), roster=roster, initial={"season": season})
    usual_rules: dict[str, Any] = (
        {"preset": last.preset, "options": last.rules} if last and not last.season else {}
    )
    rules_form = RulesForm(sent, prefix="rules", **usual_rules)

    status = 200
    if form.is_valid() and (form.cleaned_data["season"] or rules_form.is_valid()):
        try:
            return redirect(_start(request, form, rules_form).table_url)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, Throttled) else status
    context = {"form": form, "rules_form": rules_form, "picker": _picker(request, form)}
    return render(request, "table/start.html", context, status=status)


def _start(request: HttpRequest, form: StartForm, rules_form: RulesForm) -> Sheet:
    chosen = form.cleaned_data
    table = {name: chosen[name] for name in ("players", "first_dealer")}
    table.update(sheet_id=form.sheet_id(), by=actor(request))
    if chosen["season"]:
        return start_season_sheet(season=chosen["season"], deals=chosen["deals"], **table)
    if not request.user.is_authenticated:
        GUEST_SHEETS.require(request)
    rules = rules_form.cleaned_data
    sheet = start_sheet(preset=rules["preset"], options=rules["options"], **table)
    if not request.user.is_authenticated:
        GUEST_SHEETS.count(request)
    return sheet


def _picker(request: HttpRequest, form: StartForm) -> dict[str, Any]:
    recent = recent_names(request.user.pk)
    names = dict.fromkeys([*recent, *(player.full_name for player in form.roster.players)])
    namesakes = [one for one in form.roster.players if not form.roster.sure_of(one.full_name)]
    return {
        "names": list(names),
        "answers": {one.full_name: answer_for(one.full_name, one) for one in namesakes},
        "seasons": {season.slug: season.options for season in form.seasons},
    }
