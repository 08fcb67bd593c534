"""A season's change log, and reverting one of its entries."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.actions.corrections.reverting import revert_change
from league.basics.change_kinds import ChangeKind
from league.forms.corrections.changes import PrivateReasonForm, ReasonForm
from league.models import Change, Player
from league.queries.corrections.history import CORRECTIONS
from league.queries.results.log import MERGES, REVERTIBLE, changes_of_season, for_display, log_entries
from league.queries.results.log_details import ids_under
from league.views.corrections.correction_steps import Steps, Visit
from league.views.corrections.merging import seasons_of
from league.web import access

PER_PAGE = 50
ROUTINE = (
    ChangeKind.START_SHEET,
    ChangeKind.RECORD_DEAL,
    ChangeKind.UNDO_DEAL,
    ChangeKind.TABLE_CONFIRM,
    ChangeKind.CHECK_IN,
    ChangeKind.CHECK_OUT,
    ChangeKind.MARK_ATTENDANCE,
)
SELECTIONS = {"": _("Without routine"), "corrections": _("Corrections"), "all": _("Every entry")}


def season_log(request: HttpRequest, slug: str) -> HttpResponse:
    season = access.season_for_organiser(request, slug)
    changes, show = changes_of_season(season), request.GET.get("show", "")
    if show == "corrections":
        changes = changes.filter(action__in=[*CORRECTIONS, *MERGES])
    elif show != "all":
        changes, show = changes.exclude(action__in=ROUTINE), ""
    page = Paginator(for_display(changes), PER_PAGE).get_page(request.GET.get("page"))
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
    change = get_object_or_404(for_display(Change.objects.filter(action__in=REVERTIBLE)), pk=change_id)
    if change.sheet:
        visit = Visit.of(request, change.sheet.public_id)
        form, run = visit.form(ReasonForm), visit.steps
    else:
        players = list(Player.objects.filter(pk__in=ids_under(["player"], [change.before, change.after])))
        access.require(request, all(access.may_merge_player(request, player) for player in players))
        seasons = seasons_of(players)
        kept = next((player for player in players if not player.merged_into_id), players[0])
        form = PrivateReasonForm(request.POST or None, initial={"seen": 0})
        run = Steps(
            request, access.actor(request), reverse("merge_players", args=[kept.pk]), None, seasons
        ).run
    return run(
        form,
        lambda: revert_change(change=change, **form.common(), by=access.actor(request)),
        "organiser/corrections/revert.html",
        entry=log_entries([change], public=False)[0],
    )
