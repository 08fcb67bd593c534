"""The league's players, as an organiser keeps them."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.actions.players.details import change_player, register_player
from league.forms.players import PlayerForm
from league.models import Membership, Player, Season
from league.queries.players.members import (
    PlayerListing,
    listed_players,
    memberships_of,
    running_seasons,
    searched,
    season_members,
)
from league.queries.players.roster import Roster
from league.views.base.organising import club_names, form_page, refusal_on, sent
from league.web.access import (
    actor,
    is_admin,
    may_merge_player,
    organised_seasons,
    player_for_organiser,
    require_organiser,
    season_for_organiser,
)

PLAYERS_A_PAGE = 100


@require_safe
@never_cache
def all_players(request: HttpRequest) -> HttpResponse:
    require_organiser(request)
    return _listing(request, listed_players(None if is_admin(request) else organised_seasons(request)))


@require_safe
@never_cache
def season_players(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_organiser(request, slug)
    return _listing(request, season_members(season), season=season)


@form_page
def new_player(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    require_organiser(request)
    season = season_for_organiser(request, slug) if slug else None
    form = PlayerForm(sent(request), roster=Roster())
    if form.is_valid():
        with refusal_on(form):
            player = register_player(details=form.details(), season=season, by=actor(request))
            messages.success(request, _("%(name)s is saved.") % {"name": player})
            return redirect(request.path) if "another" in request.POST else _back(season)
    return render(
        request, "organiser/players/player_form.html", {"form": form, "season": season, "clubs": club_names()}
    )


@form_page
def edit_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = player_for_organiser(request, player_id)
    if player.merged_into_id:
        return redirect("organise_player", player.merged_into_id)
    seasons = organised_seasons(request)
    memberships = memberships_of(player, seasons)
    changeable, in_charge = (
        [one for one in memberships if not one.season.closed],
        may_merge_player(request, player),
    )
    form = PlayerForm(
        sent(request),
        roster=Roster(),
        player=player,
        memberships=changeable,
        may_rename=in_charge,
        initial=_initial(player, changeable, newest=seasons.first()),
    )
    if form.is_valid():
        with refusal_on(form):
            chosen = form.cleaned_data.get("seasons", [])
            player = change_player(player=player, details=form.details(), seasons=chosen, by=actor(request))
            messages.success(request, _("%(name)s is saved.") % {"name": player})
            back = next(
                (one.season for one in memberships if one.season.slug == request.GET.get("season")), None
            )
            return _back(back)
    context = {
        "player": player,
        "form": form,
        "memberships": memberships,
        "may_merge": in_charge,
        "clubs": club_names(),
    }
    return render(request, "organiser/players/player_form.html", context)


def _initial(player: Player, memberships: Sequence[Membership], *, newest: Season | None) -> dict[str, Any]:
    return {
        "name": player.name,
        "checked": player.name,
        "addition": player.addition,
        "club": str(player.club or ""),
        "categories": [category.pk for category in player.categories.all()],
        "seasons": running_seasons(player, memberships, newest=newest),
    }


def _listing(request: HttpRequest, rows: PlayerListing, *, season: Season | None = None) -> HttpResponse:
    query = request.GET.get("q", "")[:100]
    page = Paginator(searched(rows, query), PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "organiser/players/players.html", {"page": page, "query": query, "season": season})


def _back(season: Season | None) -> HttpResponse:
    return redirect("season_players", season.slug) if season else redirect("organise_players")
