"""Merging two entries of one player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.corrections import merging
from league.forms.corrections.changes import MergeForm
from league.models import Change
from league.queries.base.site import current_revision
from league.queries.corrections.merges import merges_of, seasons_played_by
from league.queries.players.roster import Roster
from league.queries.results.log import log_entries
from league.views.corrections.correction_steps import Steps
from league.web import access


def merge_players(request: HttpRequest, player_id: int) -> HttpResponse:
    seen = current_revision().number
    player = access.player_for_organiser(request, player_id)
    access.require(request, access.may_merge_player(request, player))
    if player.merged_into_id:
        return redirect("merge_players", player.merged_into_id)
    roster = Roster()
    others = [other for other in roster.players if other != player]
    similar = [other for other in roster.similar_to(player.full_name) if other != player]
    initial = {
        "seen": seen,
        "other": request.GET.get("other"),
    }
    form = MergeForm(request.POST or None, player, [*similar, *others], initial=initial)
    if form.is_valid() and not access.may_merge_player(request, form.cleaned_data["other"]):
        form.add_error(
            "other", _("This would change a season that you do not organise. Please ask an admin.")
        )
    pair = [player, form.cleaned_data["other"]] if form.is_valid() else []
    seasons, by = seasons_played_by(pair), access.actor(request)

    def action() -> Change:
        into, duplicate = pair if form.cleaned_data["keep"] == "this" else reversed(pair)
        return merging.merge_players(duplicate=duplicate, into=into, clubs=form.clubs, **form.common(), by=by)

    return Steps(request, by, reverse("organise_player", args=[player.pk]), None, seasons).run(
        form,
        action,
        "organiser/corrections/merge.html",
        player=player,
        entries=log_entries(merges_of(player), public=False),
    )
