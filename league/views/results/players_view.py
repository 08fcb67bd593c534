"""“That is me”: the phone remembers who its owner is, so the pages stay the same for everyone."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from league.basics.names import sort_key
from league.queries.match_days.players_view import players_view
from league.web.access import season_for_reader
from league.web.caching import season_page
from league.web.counts import shared_contest


@season_page
def choose_me(request: HttpRequest, slug: str) -> HttpResponse:
    season = season_for_reader(request, slug)
    players = players_view(shared_contest(request, season), request.GET.get("hall", ""))["players"]
    names = sorted(((pk, one["name"]) for pk, one in players.items()), key=lambda pair: sort_key(pair[1]))
    return render(request, "public/choose_me.html", {"season": season, "names": names})


@season_page
def everyones_view(request: HttpRequest, slug: str) -> HttpResponse:
    contest = shared_contest(request, season_for_reader(request, slug))
    return JsonResponse(players_view(contest, request.GET.get("hall", "")))
