"""A season's change log, and reverting one of its entries."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.actions.corrections.reverting import revert_change
from league.forms.corrections.changes import PrivateReasonForm, ReasonForm
from league.queries.base.site import current_revision
from league.queries.corrections.history import revertible_changes, season_changes
from league.queries.corrections.merges import players_of, seasons_played_by
from league.queries.results.log import MOVES, log_entries
from league.views.corrections.correction_steps import Steps, Visit
from league.web import access

PER_PAGE = 50
SELECTIONS = {"": _("Without routine"), "corrections": _("Corrections"), "all": _("Every entry")}


def season_log(request: HttpRequest, slug: str) -> HttpResponse:
    season = access.season_for_organiser(request, slug)
    show = request.GET.get("show", "")
    show = show if show in SELECTIONS else ""
    page = Paginator(season_changes(season, show), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "season": season,
        "page": page,
        "entries": log_entries(page, public=False),
        "show": show,
        "selections": SELECTIONS,
    }
    return render(request, "organiser/corrections/log.html", context)


def revert(request: HttpRequest, change_id: int) -> HttpResponse:
    access.require_account(request)
    change = get_object_or_404(revertible_changes(), pk=change_id)
    if change.sheet and change.season and change.action in MOVES:
        # Whoever started the game may correct it while it is friendly, but not make it count.
        access.require(request, access.organises(request, change.season))
        visit = Visit.of(request, change.sheet.public_id)
        form = visit.form(ReasonForm)
        run = Steps(request, visit.by, visit.overview_url, visit.sheet, [change.season]).run
    elif change.sheet:
        visit = Visit.of(request, change.sheet.public_id)
        form, run = visit.form(ReasonForm), visit.steps
    else:
        form = PrivateReasonForm(request.POST or None, initial={"seen": current_revision().number})
        players = players_of(change)
        access.require(request, all(access.may_merge_player(request, player) for player in players))
        back_url = reverse("merge_players", args=[players[0].pk])
        run = Steps(request, access.actor(request), back_url, None, seasons_played_by(players)).run
    return run(
        form,
        lambda: revert_change(change=change, **form.common(), by=access.actor(request)),
        "organiser/corrections/revert.html",
        entry=log_entries([change], public=False)[0],
    )
