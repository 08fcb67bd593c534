"""What the hall sees on the wall. The organiser opens it, but it shows only what the public may see."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.forms.match_days.printing import USUAL_PRIZES, PrizeForm
from league.models import MatchDay
from league.queries.base.evening import RoundProgress, evening_of
from league.queries.base.visibility import shows_results
from league.queries.match_days.attention import open_objections
from league.queries.match_days.hall_seats import seat_list
from league.queries.match_days.hall_tables import Tile, final_table, finalists, tiles_of
from league.queries.match_days.players_view import hall_key
from league.queries.results.standings import day_standings, with_rank
from league.views.base.paging import even_pages_of, pages_of
from league.views.match_days.printing import prize_context
from league.web.access import day_for_organiser
from league.web.caching import fresh_page
from league.web.hosts import phones_can_reach, reachable_url
from league.web.qr import qr_svg

# What fits at a size that the back of a room can read.
SEATS_A_SLIDE = 24
TABLES_A_SLIDE = 24
TABLES_WITH_NAMES_A_SLIDE = 9
LARGE_TABLES_A_SLIDE = 4
MOST_NAMES_IN_A_SMALL_TILE = 5
RANKS_A_SLIDE = 20
CLUBS_A_SLIDE = 8


@require_safe
@fresh_page
def projector(request: HttpRequest, day_id: int) -> HttpResponse:
    """While the whole hall is looking for its seats, the seating is all that is shown."""
    day = day_for_organiser(request, day_id)
    evening = evening_of(day)
    rounds, current = evening.counted, evening.seats_to_show
    finding_seats = current is not None and not (current.begun or current.round.closed)
    seating_matters = current is not None and not (current.done or current.round.closed)
    running = [one for one in rounds if one.begun and not (one.round.closed or (finding_seats and one.done))]
    ranking = [] if finding_seats and not running else day_standings(day, public=True)
    code_page = reachable_url(request, reverse("table_code")) if phones_can_reach(request) else ""
    my_page = f"{reverse('choose_me', args=[day.season.slug])}?hall={hall_key(day)}"
    context: dict[str, Any] = {
        "day": day,
        "current": current,
        "has_rounds": bool(rounds),
        "seating": even_pages_of(seat_list(current), SEATS_A_SLIDE) if current and seating_matters else [],
        "progress": [(one, *_tiles(day, one)) for one in running],
        "ranking": pages_of(with_rank(ranking), RANKS_A_SLIDE),
        "code_page": code_page,
        "my_page_code": qr_svg(reachable_url(request, my_page)) if code_page and day.season.published else "",
    }
    if table := final_table(evening):
        # The hall is watching one table, so no other slide comes between until it is done.
        context |= {"final": table, "finalists": finalists(table), "seating": [], "progress": []}
        if not (table.done or table.parent.round.closed):
            context["ranking"] = []
    return render(request, "organiser/match_days/projector.html", context)


def _tiles(day: MatchDay, one: RoundProgress) -> tuple[str, list[Sequence[Tile]]]:
    """The layout, and each slide's tiles. They go by the seats, so that no slide changes its tables."""
    tiles = tiles_of(day, one)
    if not (shows_results(day, public=True) and day.season.rules.has_tokens):
        return "", even_pages_of(tiles, TABLES_A_SLIDE)
    if max(len(table.stints) for table in one.tables) > MOST_NAMES_IN_A_SMALL_TILE:
        return "with-names large", even_pages_of(tiles, LARGE_TABLES_A_SLIDE)
    return "with-names", even_pages_of(tiles, TABLES_WITH_NAMES_A_SLIDE)


@require_safe
def prize_giving(request: HttpRequest, day_id: int) -> HttpResponse:
    context = prize_context(request, day_id)
    last = context["winners"].last_prize_rank or USUAL_PRIZES
    form = PrizeForm(day=context["day"], initial={"prizes": last})
    context |= {"form": form, "objections": open_objections(context["day"]).exists()}
    return render(request, "organiser/match_days/prize_giving.html", context)


@require_safe
def prize_list(request: HttpRequest, day_id: int) -> HttpResponse:
    """The whole ceremony is in the page, so that it needs no network until the results are released."""
    context = prize_context(request, day_id)
    winners = context["winners"]
    context["ranks"] = winners.rank_reveals(context["prizes"])
    context["club_bests"] = even_pages_of(list(winners.club_bests.items()), CLUBS_A_SLIDE)
    context["clubs"] = pages_of(winners.clubs, CLUBS_A_SLIDE)
    return render(request, "organiser/match_days/prize_list.html", context)
