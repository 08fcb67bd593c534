"""The standings for a frame on a club's own website, and the page with the code for it."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.queries.results.groups import categories_of
from league.views.results.standings import CLUBS, season_ranking
from league.web.access import season_for_reader
from league.web.caching import season_page
from league.web.hosts import reachable_url

LENGTHS = ("3", "10", "20")
SNIPPET = '<iframe src="{}" title="{}" width="100%" height="{}" frameborder="0" loading="lazy"></iframe>'
# Pixels. A club's row lists its players, on a phone one below the other.
FRAME_HEIGHT, ROW_HEIGHT, CLUB_PLAYER_HEIGHT = 230, 50, 33


@xframe_options_exempt
@season_page
def embedded_standings(request: HttpRequest, slug: str) -> HttpResponse:
    top = request.GET.get("top", "")
    length = int(top) if top.isascii() and top.isdigit() and len(top) < 6 else None
    context = season_ranking(request, season_for_reader(request, slug))
    if length:
        context["table"].keep_ranks_up_to(length)
    return render(request, "public/embedded.html", context)


@require_safe
def share_standings(request: HttpRequest, slug: str) -> HttpResponse:
    """Not cached, because the code holds the address under which this reader reached the site."""
    season = season_for_reader(request, slug)
    categories = categories_of(season)
    allowed = {"ranking": [CLUBS, *(str(category.pk) for category in categories)], "top": LENGTHS}
    chosen = {name: request.GET[name] for name, values in allowed.items() if request.GET.get(name) in values}
    path = f"{reverse('embedded_standings', args=[slug])}?{urlencode(chosen)}".removesuffix("?")
    height = _height(season_ranking(request, season), str(chosen.get("top", "")))
    context = {
        "season": season,
        "categories": categories,
        "lengths": LENGTHS,
        "chosen": chosen,
        "path": path,
        "height": height,
        "snippet": format_html(SNIPPET, reachable_url(request, path), season.name, height),
    }
    return render(request, "public/share.html", context)


def _height(ranking: dict[str, Any], top: str) -> int:
    """Of the rows that there are today. Before the first result, of as many as are likely to come."""
    table = ranking["table"]
    if top:
        table.keep_ranks_up_to(int(top))
    rows = len(table.data) or int(top or LENGTHS[-1])
    players = sum(len(club.counted) for club in table.data) if ranking["of_clubs"] else 0
    return FRAME_HEIGHT + ROW_HEIGHT * rows + CLUB_PLAYER_HEIGHT * players
